// Package solve builds and supervises the driver, the program that calls a
// table's solver and verifier on every input.
package solve

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/answertable/gen/internal/layout"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/signature"
)

// Options control how solvers are run.
type Options struct {
	Dir     string        // their working directory
	Jobs    int           // workers for a parallel table
	Timeout time.Duration // for one entry; 0 for none
	Printed io.Writer     // gets what they print
	// Progress is called many times a second while a table is being solved.
	Progress func(table string, done, total int)
}

// A Solver solves a set of tables with as few driver builds as imports allow.
type Solver struct {
	tool     *gotool.Tool
	output   *gotool.Package
	overlay  gotool.Overlay
	options  Options
	programs []*program
}

// A program is one driver. It is built when a table first needs it.
type program struct {
	tables     []*signature.Table
	executable string
}

// New prepares to solve tables. overlay must stand in for the generated files
// and hold the [Hooks].
func New(tool *gotool.Tool, output *gotool.Package, overlay gotool.Overlay, tables []*signature.Table, options Options) *Solver {
	s := &Solver{tool: tool, output: output, overlay: overlay, options: options}
	for _, t := range tables {
		i := slices.IndexFunc(s.programs, func(p *program) bool { return signature.Host(append(p.funcs(), t.Funcs()...)) != nil })
		if i < 0 {
			i, s.programs = len(s.programs), append(s.programs, &program{})
		}
		s.programs[i].tables = append(s.programs[i].tables, t)
	}
	return s
}

func (p *program) funcs() []signature.Func {
	var funcs []signature.Func
	for _, t := range p.tables {
		funcs = append(funcs, t.Funcs()...)
	}
	return funcs
}

// Solve adds to dir's spool the answers that it lacks; known is how many it has.
// On failure the spool keeps the answers that were solved and verified.
func (s *Solver) Solve(ctx context.Context, t *signature.Table, dir driver.Dir, known int) error {
	p := s.programs[slices.IndexFunc(s.programs, func(p *program) bool { return slices.Contains(p.tables, t) })]
	if p.executable == "" {
		if err := s.build(ctx, p); err != nil {
			return err
		}
	}
	if err := dir.Post(s.job(t, slices.Index(p.tables, t))); err != nil {
		return err
	}
	return (&supervisor{Options: s.options, table: t, dir: dir, known: known}).run(ctx, p.executable)
}

func (s *Solver) job(t *signature.Table, number int) driver.Job {
	limit := layout.Limit(t.Config.Layout)
	job := driver.Job{Table: int64(number), Arity: int64(len(t.Schema.Inputs)), Workers: 1, MaxBytes: limit.Bytes, MaxValues: limit.Values}
	if t.Config.Parallel {
		job.Workers, job.Parallel = int64(min(s.options.Jobs, t.Schema.Inputs.Entries())), true
	}
	for i, in := range t.Schema.Inputs {
		job.Min[i], job.Count[i] = in.Min, uint64(in.Count())
	}
	return job
}

func (s *Solver) build(ctx context.Context, p *program) error {
	overlay := maps.Clone(s.overlay)
	dir, err := addProgram(overlay, p, s.output)
	if err != nil {
		return err
	}
	executable, err := s.tool.Build(ctx, overlay, dir)
	if err != nil {
		names := make([]string, len(p.tables))
		for i, t := range p.tables {
			names[i] = t.Schema.Name
		}
		return fmt.Errorf("cannot solve %s, because the code does not compile:\n%w", strings.Join(names, ", "), err)
	}
	p.executable = executable
	return nil
}
