package generate

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/emit"
	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/solve"
	"example.com/answertable/gen/internal/solve/cache"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/signature"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// A plan is a config that has passed every check that needs no solving.
type plan struct {
	cache.Code
	cfg     *config.Config
	dir     outdir.Dir
	orphans []string
	tool    *gotool.Tool
}

func newPlan(ctx context.Context, cfg *config.Config, work string) (*plan, error) {
	p := &plan{cfg: cfg}
	err := p.claimFiles()
	if err == nil && len(cfg.Tables) > 0 {
		err = p.checkTables(ctx, work)
	}
	// A mistake in the config comes first, as it may be what went wrong later.
	if problems := cfg.Problems.Err(); problems != nil {
		err = problems
	}
	if err != nil && p.tool != nil && p.tool.Mismatch() != "" {
		err = fmt.Errorf("%w\nnote: %s", err, p.tool.Mismatch())
	}
	return p, err
}

func (p *plan) claimFiles() (err error) {
	if p.dir, err = outdir.Open(p.cfg.Output, p.cfg.Path); err != nil {
		return err
	}
	if p.orphans, err = p.dir.Owned(); err != nil {
		p.cfg.Problems.Addf(p.cfg.OutputAt, "cannot read the output directory: %v; set output to a directory", err)
		return err
	}
	for _, t := range p.cfg.Tables {
		name := naming.File(t.Name)
		if err := p.dir.Claim(name); err != nil {
			p.cfg.Problems.Addf(t.At, "table %s: %v", t.Name, err)
		}
		p.orphans = slices.DeleteFunc(p.orphans, func(owned string) bool { return owned == name })
	}
	return nil
}

func (p *plan) checkTables(ctx context.Context, work string) (err error) {
	if p.Output = signature.ReadOutput(p.cfg, p.orphans); p.Output == nil {
		return nil
	}
	if p.tool, err = gotool.New(ctx, p.cfg.Output, work); err != nil {
		return err
	}
	p.Env = p.tool.Env
	if p.Graph, err = p.tool.List(ctx, p.Output.Overlay, signature.Patterns(p.cfg)); err != nil {
		return err
	}
	p.Tables, err = signature.Check(p.cfg, p.Output, p.Graph)
	return err
}

// choose returns the named tables in the config's order, or all if none is named.
func (p *plan) choose(names []string) ([]*signature.Table, error) {
	for _, name := range names {
		if err := p.cfg.CheckTable(name); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(p.Tables), func(t *signature.Table) bool {
		return len(names) > 0 && !slices.Contains(names, t.Schema.Name)
	}), nil
}

// overlay puts a stub in place of every generated file, chosen or not, so that
// no old answer can reach a solver.
func (p *plan) overlay() (gotool.Overlay, error) {
	overlay, err := solve.Hooks(p.Tables)
	if err != nil {
		return nil, err
	}
	maps.Copy(overlay, p.Output.Overlay) // hides the orphans
	for _, t := range p.Tables {
		solver := t.Solver.Name
		if t.Solver.Package != p.Output.Package {
			solver = solve.Exported(t.Solver)
		}
		stub, err := emit.Stub(p.emitPackage(), p.accessor(t, solver), t.Schema, p.Output.CanCall(t.Solver, true))
		if err != nil {
			return nil, err
		}
		overlay[filepath.Join(p.dir.Path, naming.File(t.Schema.Name))] = stub
	}
	return overlay, nil
}

func (p *plan) emitPackage() emit.Package {
	return emit.Package{Name: p.Output.Name, Config: p.dir.Config, Declared: p.Output.Declared}
}

// accessor describes t to package emit, with its solver under the given name.
func (p *plan) accessor(t *signature.Table, solver string) emit.Accessor {
	name := table.Name{Ident: solver}
	if from := t.Solver.Package; from != p.Output.Package {
		name.Path, name.Qualifier = from.ImportPath, from.Name
	}
	return emit.Accessor{Outside: t.Config.Outside, Doc: t.Config.Doc, Solver: name, Fallible: t.Fallible}
}
