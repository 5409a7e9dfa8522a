package generate

import (
	"fmt"
	"maps"
	"path/filepath"

	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/solve"
	"example.com/answertable/gen/internal/table"
)

// stubs puts a stub in place of every table's file, chosen or not.
func (p *batch) stubs() (gotool.Overlay, error) {
	overlay := maps.Clone(p.blank)
	for _, t := range p.Tables {
		stub, err := format.Stub(p.formatOptions(t))
		if err != nil {
			return nil, err
		}
		overlay[goFilePath(t.Config, t.Name)] = stub
	}
	return overlay, nil
}

// write turns a solved table into its files, which have no stamp yet.
func (p *batch) write(t *planning.Plan, solved *table.Table) (*format.Written, error) {
	written, err := format.Write(solved, p.formatOptions(t))
	if err != nil {
		return nil, fmt.Errorf("table %s: %w", t.Name, err)
	}
	return written, nil
}

func newGenerated(t *planning.Plan, solution solve.Solution, written *format.Written) *Generated {
	return &Generated{
		Solution:      solution,
		Written:       written,
		API:           t.API,
		Unicode:       t.Unicode,
		MayTakeParams: t.Origin == table.FrozenList && t.Settings.Params == nil && t.Answer.Kind.IsList(),
		MayEmbed:      written.Layout != table.Embedded && !t.NeedsRows() && t.Settings.Optimize != table.Speed,
	}
}

// files is what it takes to build a table into a solver's program.
func files(t *planning.Plan, g *Generated) *solve.Files {
	overlay := gotool.Overlay{}
	for _, file := range g.Files {
		overlay[filepath.Join(t.Config.Output, file.Name)] = file.Content
	}
	return &solve.Files{Overlay: overlay}
}

func (p *batch) formatOptions(t *planning.Plan) format.Options {
	return format.Options{
		API:      t.API,
		Layout:   t.Layout,
		Optimize: t.Settings.Optimize,
		Doc:      t.Settings.Doc,
		Code:     t.NameInFile(t.Code().Package, t.Code().Name),
		Header:   t.Config.Header,
		Build:    t.Build,
		Language: t.Output.Module.Language(),
		Guards:   t.Guards,
		Package:  t.Output.Name,
		Config:   p.claims[t.Config].dir.Config,
		Declared: p.Declared[t.Output],
	}
}
