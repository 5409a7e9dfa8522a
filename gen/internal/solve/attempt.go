package solve

import (
	"context"
	"errors"
	"os"
)

// An attempt is one try at a task, with one build of a program. A lookup of a table that the build lacks ends it.
type attempt struct {
	*Runner
	program *program
	pass    Pass
	dir     string // holds the files of its processes
}

// A run is the way in which an attempt does one kind of task.
type run func(ctx context.Context, a *attempt) (Solution, error)

// runInPass picks the program for a task, and runs it to the end.
func (r *Runner) runInPass(ctx context.Context, t task, pass Pass, do run) (Solution, error) {
	if pass.OnDemand == nil {
		return r.runToTheEnd(ctx, r.programs[t], pass, do)
	}
	solution, err := r.runToTheEnd(ctx, r.circleProgram(t, pass.OnDemand, true), pass, do)
	// Calling a solver during initialisation can close an initialisation cycle, or
	// crash. Lookups then give the zero value until main starts.
	if errors.Is(err, ErrCompile) || errors.Is(err, ErrStartUp) {
		return r.runToTheEnd(ctx, r.circleProgram(t, pass.OnDemand, false), pass, do)
	}
	return solution, err
}

// runToTheEnd builds and runs a program until no finished table is missing from it. One is built in only once
// it is looked up, so that tables which need none share a build.
func (r *Runner) runToTheEnd(ctx context.Context, p *program, pass Pass, do run) (Solution, error) {
	for {
		stop := r.Clock.Start()
		err := r.build(ctx, p, p.builtInFor(pass))
		stop()
		if err != nil {
			return Solution{}, err
		}

		solution, err := r.try(ctx, p, pass, do)
		if errors.Is(err, errEarlyLookup) {
			p.setImportsDriver(true)
			continue
		}
		var lookup *Lookup
		if !errors.As(err, &lookup) {
			return solution, err
		}
		p.setImportsDriver(p.onDemand != nil)
		p.needs[lookup.Table] = true
		if pass.Finished[lookup.Table] == nil {
			return Solution{}, lookup
		}
	}
}

// try makes one attempt, and removes its files.
func (r *Runner) try(ctx context.Context, p *program, pass Pass, do run) (Solution, error) {
	dir, err := os.MkdirTemp(r.tool.Scratch.Path, "attempt")
	if err != nil {
		return Solution{}, r.tool.Explain(err)
	}
	defer os.RemoveAll(dir)
	solution, err := do(ctx, &attempt{Runner: r, program: p, pass: pass, dir: dir})
	if err != nil { // a full disk can be seen only while the files fill it
		return Solution{}, r.tool.Explain(err)
	}
	return solution, nil
}
