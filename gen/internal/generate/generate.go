// Package generate turns configs into the contents of their files, solving each
// table after those that it looks up. It writes nothing in the user's module, so
// generate and check differ only in what they do with its result.
package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/solve"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/signature"
	"example.com/answertable/gen/internal/table"
)

// Options control a run.
type Options struct {
	Tables []string // none means all
	solve.Options
}

// A Result is what one config's output directory should hold.
type Result struct {
	Dir     outdir.Dir
	Tables  []*Generated
	Orphans []string // files that no table needs; where tables were named, only their own
	// UsesCache tells that a table which was solved on the way has a cache.
	UsesCache bool
}

// Generated is one table and its files.
type Generated struct {
	solve.Solution
	*format.Written
	API     table.API
	Elapsed time.Duration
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

// Run solves, verifies and emits the config's tables.
func Run(ctx context.Context, cfg *config.Config, options Options) (*Result, error) {
	own, problems := claim(cfg)
	if len(cfg.Tables) == 0 || own == nil {
		if err := slices.Concat(cfg.Problems, problems).Err(); err != nil {
			return nil, err
		}
		if len(options.Tables) > 0 {
			return nil, cfg.CheckTable(options.Tables[0])
		}
		options.Warn("the config has no [tables.Name] section")
		return &Result{Dir: own.dir, Orphans: own.orphans}, nil
	}
	tool, err := gotool.New(ctx, cfg.Output)
	if err != nil {
		return nil, cmp.Or(slices.Concat(cfg.Problems, problems).Err(), err)
	}
	defer tool.Scratch.Remove()
	p, err := newPlan(ctx, tool, []*config.Config{cfg})
	if err != nil {
		if mismatch := tool.Mismatch(); mismatch != "" {
			err = fmt.Errorf("%w\nnote: %s", err, mismatch)
		}
		return nil, err
	}
	result, err := p.run(ctx, cfg, options)
	if errors.Is(err, solve.ErrCompile) && p.otherMistakes != nil {
		// Not wrapped: the config's own problems are told apart by their type.
		err = fmt.Errorf("%w\nnote: tables of other configs were left out, for these mistakes:\n%s", err, p.otherMistakes.Error())
	}
	return result, cmp.Or(ctx.Err(), err)
}

func (p *plan) run(ctx context.Context, cfg *config.Config, options Options) (*Result, error) {
	for _, name := range options.Tables {
		if err := cfg.CheckTable(name); err != nil {
			return nil, err
		}
	}
	selected := slices.DeleteFunc(slices.Clone(p.Tables), func(t *signature.Table) bool {
		return t.Config != cfg || len(options.Tables) > 0 && !slices.Contains(options.Tables, t.Name)
	})
	stubs, err := p.stubs()
	if err != nil {
		return nil, err
	}
	s := newScheduler(p, solve.New(p.tool, p.Tables, stubs, options.Options))
	if err := s.runner.Prepare(ctx, selected); err != nil {
		return nil, err
	}
	result := &Result{Dir: p.claims[cfg].dir, Orphans: p.orphans(cfg, options.Tables)}
	for _, t := range selected {
		if err := s.finish(ctx, t); err != nil {
			return nil, err
		}
		result.Tables = append(result.Tables, s.generated[t])
		for _, overflow := range s.generated[t].Overflows {
			options.Warn(fmt.Sprintf("table %s: %s reaches %s, which does not fit %s on a 32-bit target, so such builds will fail; use a 64-bit type to support them",
				t.Name, overflow.Where, overflow.Kind.Format(overflow.Word), overflow.Kind))
		}
	}
	for t := range s.generated {
		result.UsesCache = result.UsesCache || t.Settings.Cache
	}
	return result, nil
}
