package generate

import (
	"fmt"
	"maps"

	"example.com/answertable/gen/internal/emit"
	"example.com/answertable/gen/internal/layout"
	"example.com/answertable/gen/internal/solve"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/signature"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// stubs puts a stub in place of every table's file, chosen or not.
func (p *plan) stubs() (gotool.Overlay, error) {
	overlay := maps.Clone(p.blank)
	for _, t := range p.Tables {
		stub, err := emit.Stub(p.emitPackage(t), accessor(t), t.Schema)
		if err != nil {
			return nil, err
		}
		overlay[sourcePath(t.Config, t.Name)] = stub
	}
	return overlay, nil
}

func (p *plan) emit(t *signature.Table, solution solve.Solution) (*Generated, error) {
	g := &Generated{Table: solution.Table, Cached: solution.Cached}
	g.Name = naming.File(t.Name)
	err := layout.Apply(g.Table, t.Settings.Layout)
	if err == nil {
		g.Source, g.overflows, err = emit.File(p.emitPackage(t), accessor(t), g.Table)
	}
	if err != nil {
		return nil, fmt.Errorf("table %s: %w", t.Name, err)
	}
	return g, nil
}

func files(t *signature.Table, g *Generated) *solve.Files {
	return &solve.Files{Overlay: gotool.Overlay{sourcePath(t.Config, t.Name): g.Source}}
}

func (p *plan) emitPackage(t *signature.Table) emit.Package {
	return emit.Package{Name: t.Output.Name, Config: p.claims[t.Config].dir.Config, Declared: p.Declared[t.Output]}
}

func accessor(t *signature.Table) emit.Accessor {
	solver := table.Name{Ident: t.Solver.Name}
	if from := t.Solver.Package; from != t.Output {
		solver.Path, solver.Qualifier = from.ImportPath, from.Name
	}
	return emit.Accessor{Outside: t.Settings.Outside, Doc: t.Settings.Doc, Solver: solver}
}
