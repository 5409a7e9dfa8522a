// Package generate turns configs into the contents of their files, solving each
// table after those that it looks up. It writes nothing in the user's module, so
// generate and check differ only in what they do with its result.
package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/solve"
	"example.com/answertable/gen/internal/table"
)

// Options control a run.
type Options struct {
	Tables []string // of a lone config; none means all
	Quick  bool     // a table with a cache and a stamp is never solved
	solve.Options
}

// A Result is what one config's output directory should hold.
type Result struct {
	Dir       outdir.Dir
	Tables    []*Generated
	Orphans   []string // files that no table needs; where tables were named, only their own
	Strays    []string // files of a config that cannot be found; none where tables were named
	LeftAlone []LeftAlone
	Stale     []*Stale // in a quick run; these are not among the tables
	// UsesCache tells that a table which was solved on the way has a cache.
	UsesCache bool

	warnings []string
}

// Generated is one table and its files.
type Generated struct {
	solve.Solution
	*format.Written
	API table.API

	// MayTakeParams is for a frozen list of lists without params.
	MayTakeParams bool
	// MayEmbed is for a table that is not embedded, but could be, and does not ask for speed.
	MayEmbed bool

	// IsLostInGit tells that a clone would lack the data file, or have it damaged. A warning says why.
	IsLostInGit bool

	Effort
	Unicode string // the toolchain's version of it, if the table uses package unicode

	stamp string // empty until it is known
}

// Effort is what it took to solve a table.
type Effort struct {
	Elapsed   time.Duration
	Compiling time.Duration // the part of that in which the user's code was compiled
	Passes    int           // over a circle; 0 for a table that is in none
}

// Changes returns every file to write or remove.
func (r *Result) Changes() []format.File {
	var files []format.File
	for _, t := range r.Tables {
		files = append(files, t.Files...)
	}
	for _, orphan := range r.Orphans {
		files = append(files, format.File{Name: orphan})
	}
	return files
}

// A run is what the modules of one command share.
type run struct {
	Options
	generated map[tableID]*Generated
	results   map[*config.Config]*Result
}

// A tableID tells a table from all others, in any module.
type tableID struct{ config, name string }

func idOf(t *planning.Plan) tableID { return tableID{t.Config.Path, t.Name} }

// Run solves, verifies and emits the tables of configs, and has a result for each.
func Run(ctx context.Context, configs []*config.Config, options Options) ([]*Result, error) {
	r := &run{Options: options, generated: map[tableID]*Generated{}, results: map[*config.Config]*Result{}}
	var modules []*module
	byDir := map[string]*module{}
	for _, cfg := range configs {
		own, problems := claim(cfg)
		mistakes := slices.Concat(cfg.Problems, problems).Err()
		if own == nil || len(cfg.Tables) == 0 && mistakes != nil {
			return nil, mistakes
		}
		if len(cfg.Tables) == 0 && len(options.Tables) == 0 {
			options.Warn("the config has no [tables.Name] section: " + config.ShortPath(cfg.Path))
			r.results[cfg] = &Result{Dir: own.dir, Orphans: own.orphans, Strays: own.strays}
			continue
		}
		dir := gotool.ModuleDir(cfg.Output)
		if byDir[dir] == nil {
			tool, err := gotool.New(ctx, cfg.Output)
			if err != nil {
				return nil, cmp.Or(mistakes, err)
			}
			defer tool.Scratch.Remove()
			byDir[dir] = &module{tool: tool}
			modules = append(modules, byDir[dir])
		}
		byDir[dir].configs = append(byDir[dir].configs, cfg)
	}
	if err := r.generateAll(ctx, modules); err != nil {
		return nil, err
	}
	results := make([]*Result, len(configs))
	for i, cfg := range configs {
		results[i] = r.results[cfg]
		for _, warning := range slices.Concat(cfg.Warnings, results[i].warnings) {
			options.Warn(warning)
		}
	}
	return results, nil
}

// generate plans and solves one module, with the fresh files of others. It adds a note to
// an error whose cause may lie elsewhere.
func (r *run) generate(ctx context.Context, m *module, fresh gotool.Overlay) error {
	stop := r.Clock.Start()
	p, err := newBatch(ctx, m.tool, m.configs, fresh)
	stop()
	if err != nil {
		if mismatch := m.tool.Mismatch(); mismatch != "" && !errors.Is(err, usercode.ErrUnreadable) {
			return fmt.Errorf("%w\nnote: %s", err, mismatch)
		}
		return err
	}
	err = r.solve(ctx, p, m.configs)
	if !errors.Is(err, solve.ErrCompile) {
		return err
	}
	err = p.explainLookup(err)
	if p.otherMistakes != nil {
		// Not wrapped: the config's own problems are told apart by their type.
		return fmt.Errorf("%w\nnote: tables of other configs were left out, for these mistakes:\n%s",
			err, p.otherMistakes.Error())
	}
	return err
}

// solve fills in the results of configs.
func (r *run) solve(ctx context.Context, p *batch, configs []*config.Config) error {
	for _, name := range r.Tables {
		if err := configs[0].CheckTable(name); err != nil {
			return err
		}
	}
	var selected []*planning.Plan
	for _, cfg := range configs {
		result := &Result{Dir: p.claims[cfg].dir, Orphans: p.orphans(cfg, r.Tables)}
		if len(r.Tables) == 0 {
			result.Strays = p.claims[cfg].strays
		}
		if err := p.addLeftAlone(result, cfg, r.Tables); err != nil {
			return err
		}
		r.results[cfg] = result
		selected = append(selected, p.tablesOf(cfg, r.Tables)...)
	}
	if err := refusalsOf(selected).Err(); err != nil {
		return err
	}
	if err := checkKeptImports(selected, r.replacedFiles(configs, selected)); err != nil {
		return err
	}
	stubs, err := p.stubs()
	if err != nil {
		return err
	}
	runner := solve.New(p.tool, p.graph, p.Tables, stubs, r.Options.Options)
	s := newScheduler(r, p, runner)
	isSettled := func(t *planning.Plan) bool { return s.trust(ctx, t) != nil || s.finished[t] != nil }
	if err := runner.Prepare(ctx, slices.DeleteFunc(slices.Clone(selected), isSettled)); err != nil {
		return err
	}
	for _, t := range selected {
		err := s.require(ctx, t)
		var g *Generated
		if err == nil {
			g, err = s.stamped(ctx, t)
		}
		result := r.results[t.Config]
		var stale *Stale
		switch {
		case errors.As(err, &stale):
			result.addStale(t, stale)
		case err != nil:
			return err
		default:
			result.add(t, g)
			result.UsesCache = s.usedCache && !r.Quick
		}
	}
	return nil
}

func (r *Result) add(t *planning.Plan, g *Generated) {
	r.Tables = append(r.Tables, g)
	ofGit := gitWarnings(t, g)
	g.IsLostInGit = ofGit != nil
	for _, warning := range append(warningsFor(t, g), ofGit...) {
		r.warnings = append(r.warnings, "table "+t.Name+": "+warning)
	}
}

// addStale takes the table itself, or one that it looks up.
func (r *Result) addStale(t *planning.Plan, stale *Stale) {
	if stale.Table != t.Name {
		verdict := fmt.Errorf("not checked; table %s looks up %s, which is stale", t.Name, stale.Table)
		stale = &Stale{Table: t.Name, Verdict: verdict}
	}
	r.Stale = append(r.Stale, stale)
}

// replacedFiles lists the Go files that the run writes or removes for some configs.
func (r *run) replacedFiles(configs []*config.Config, selected []*planning.Plan) []string {
	var paths []string
	for _, t := range selected {
		paths = append(paths, goFilePath(t.Config, t.Name))
	}
	for _, cfg := range configs {
		for _, orphan := range r.results[cfg].Orphans {
			paths = append(paths, filepath.Join(cfg.Output, orphan))
		}
	}
	return paths
}
