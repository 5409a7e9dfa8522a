package generate

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/signature"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// A plan is the chosen configs of one module, with every other config whose tables
// their solvers could look up. It has passed every check that needs no solving.
type plan struct {
	signature.Result
	tool   *gotool.Tool
	graph  gotool.Graph
	claims map[*config.Config]*claims
	// blank empties or hides every generated file, so that neither old answers nor
	// conflict markers matter.
	blank gotool.Overlay
	// otherMistakes are in configs that were not chosen. They matter only if the
	// code needs a table that they spoil.
	otherMistakes error
}

// claims are the files that a config has, or is going to have.
type claims struct {
	dir     outdir.Dir
	tables  []*config.Table // whose files it may write
	orphans []string
}

// claim returns nil if the output directory is of no use.
func claim(cfg *config.Config) (c *claims, problems config.Problems) {
	c = new(claims)
	var err error
	if c.dir, err = outdir.Open(cfg.Output, cfg.Path); err == nil {
		c.orphans, err = c.dir.Owned()
	}
	if err != nil {
		problems.Addf(cfg.OutputAt, "cannot read the output directory: %v; set output to a directory", err)
		return nil, problems
	}
	for _, t := range cfg.Tables {
		names := []string{naming.File(t.Name)}
		if t.Layout == table.Embedded {
			names = append(names, naming.DataFile(t.Name))
		}
		if err := cmp.Or(c.dir.Claim(names[0]), c.dir.Claim(names[len(names)-1])); err != nil {
			problems.Addf(t.At, "table %s: %v", t.Name, err)
			continue
		}
		c.tables = append(c.tables, t)
		c.orphans = slices.DeleteFunc(c.orphans, func(owned string) bool { return slices.Contains(names, owned) })
	}
	return c, problems
}

// newPlan widens the set of configs until it has all that the code reaches.
func newPlan(ctx context.Context, tool *gotool.Tool, chosen []*config.Config) (*plan, error) {
	others := newNeighbours(chosen)
	if _, err := others.include(tool.Root, outputs(chosen), nil); err != nil {
		return nil, err
	}
	for {
		p := &plan{tool: tool, claims: map[*config.Config]*claims{}, blank: maps.Clone(others.hidden)}
		configs, code, problems := p.claimAll(chosen, others.included)
		var graph gotool.Graph
		var err error
		if len(configs) > 0 {
			graph, err = tool.List(ctx, p.blank, signature.Patterns(configs))
		}
		grew := false
		if err == nil {
			grew, err = others.include(tool.Root, nil, graph)
		}
		if grew {
			continue
		}
		if err == nil {
			p.graph = graph
			p.Result, err = code.Check(configs, graph)
		}
		problems = append(problems, p.Problems...)
		var own config.Problems
		for _, cfg := range chosen {
			own = append(own, problems.In(cfg)...)
		}
		p.otherMistakes = errors.Join(append(others.unreadable, problems.Err())...)
		return p, cmp.Or(own.Err(), err) // a mistake in the config may be what went wrong later
	}
}

// claimAll fills in p.claims and p.blank. It returns the configs that are worth
// checking, with the chosen ones last, so that a collision is reported there.
func (p *plan) claimAll(chosen, others []*config.Config) (configs []*config.Config, code *signature.Code, problems config.Problems) {
	generated, owners := map[string]bool{}, map[string]*config.Config{}
	for path := range p.blank {
		generated[path] = true
	}
	for _, cfg := range slices.Concat(chosen, others) {
		c, refused := claim(cfg)
		if problems = slices.Concat(problems, cfg.Problems, refused); c == nil {
			continue
		}
		for _, name := range c.orphans {
			path := filepath.Join(cfg.Output, name)
			generated[path], p.blank[path] = true, nil
		}
		c.tables = slices.DeleteFunc(c.tables, func(t *config.Table) bool {
			path := sourcePath(cfg, t.Name)
			if owner := owners[path]; owner != nil {
				problems.Addf(t.At, "table %s: its file is also that of a table in %s; rename one", t.Name, gotool.ShortPath(owner.Path))
				return true
			}
			generated[path], owners[path] = true, cfg
			return false
		})
		if !slices.Contains(chosen, cfg) {
			cfg = cfg.With(c.tables)
		}
		configs, p.claims[cfg] = append(configs, cfg), c
	}
	code = signature.NewCode(p.tool, generated)
	all := slices.Clone(configs)
	configs = slices.DeleteFunc(configs, func(cfg *config.Config) bool {
		name, refused := code.PackageName(cfg, all)
		problems = append(problems, refused...)
		for _, t := range p.claims[cfg].tables {
			p.blank[sourcePath(cfg, t.Name)] = []byte("package " + cmp.Or(name, "unnamed") + "\n")
		}
		return name == "" || len(cfg.Tables) == 0
	})
	slices.Reverse(configs)
	return configs, code, problems
}

// orphans leaves out the files that another config is about to take over.
// Where tables are named, it keeps only the data files that those leave behind.
func (p *plan) orphans(cfg *config.Config, named []string) []string {
	return slices.DeleteFunc(slices.Clone(p.claims[cfg].orphans), func(name string) bool {
		isTaken := slices.ContainsFunc(p.Tables, func(t *signature.Table) bool {
			return t.Config != cfg && t.Config.Output == cfg.Output && (name == naming.File(t.Name) || name == naming.DataFile(t.Name))
		})
		return isTaken || len(named) > 0 && !slices.ContainsFunc(named, func(table string) bool { return name == naming.DataFile(table) })
	})
}

func sourcePath(cfg *config.Config, table string) string {
	return filepath.Join(cfg.Output, naming.File(table))
}

func outputs(configs []*config.Config) []string {
	dirs := make([]string, len(configs))
	for i, cfg := range configs {
		dirs[i] = cfg.Output
	}
	return dirs
}
