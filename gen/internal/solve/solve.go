// Package solve turns user code into answers. It builds and supervises the
// driver, the program that calls a table's solver and verifier on every input.
package solve

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"example.com/answertable/gen/internal/parallel"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/signature"
	"example.com/answertable/gen/internal/table"
)

// Options control how solvers are run.
type Options struct {
	Jobs    int           // workers for a parallel table
	Timeout time.Duration // for one entry; 0 for none
	// ReadCache and WriteCache apply to the tables that ask for a cache.
	ReadCache, WriteCache bool

	Printed io.Writer // gets what solvers print
	// Progress is called many times a second while a table is being solved.
	Progress func(table string, done, total int)
	Warn     func(message string)
	Clock    *Clock
}

// A Runner solves the tables of one module.
type Runner struct {
	Options
	tool     *gotool.Tool
	graph    gotool.Graph
	tables   []*signature.Checked
	stubs    gotool.Overlay
	programs map[task]*program
	circles  []*program // for first passes

	wanted []*signature.Checked
	ahead  map[*signature.Checked]outcome // of tables that were read along with another
}

type outcome struct {
	Solution
	err error
}

// New prepares to solve any of tables. stubs must replace or hide every generated
// file, so that no old answer can reach a solver.
func New(tool *gotool.Tool, graph gotool.Graph, tables []*signature.Checked, stubs gotool.Overlay, o Options) *Runner {
	r := &Runner{Options: o, tool: tool, graph: graph, tables: tables, stubs: stubs}
	r.programs = ordinaryPrograms(tables)
	r.ahead = map[*signature.Checked]outcome{}
	return r
}

// Files are the generated files of one version of a table.
type Files struct{ gotool.Overlay }

// A Pass tells what the lookups in one run of a solver read. A lookup of any
// other table ends the run with a [*Lookup].
type Pass struct {
	Finished map[*signature.Checked]*Files

	// The rest is for tables that need each other, or themselves.
	Number      int                           // from 1
	OnDemand    []*signature.Checked          // in pass 1, lookups of these call their solvers
	Provisional map[*signature.Checked]*Files // later, they read the pass before
	Unverified  bool
}

// A Lookup is why a run stopped: its table needs one that is not solved yet.
type Lookup struct {
	Table *signature.Checked
	By    string // the code that made it, such as "the solver m.f, at T(n=3)"
}

func (l *Lookup) Error() string { return l.By + " looks up " + l.Table.Name }

// A Solution is a solved table.
type Solution struct {
	*table.Table
	Cached int // entries that were not solved again

	keysTake estimate // after a listing
}

// Prepare builds the first programs of the tables that are going to be solved, several at once.
func (r *Runner) Prepare(ctx context.Context, tables []*signature.Checked) error {
	stop := r.Clock.Start()
	defer stop()
	r.wanted = tables
	var programs []*program
	for _, t := range tasksOf(tables...) {
		if p := r.programs[t]; !slices.Contains(programs, p) {
			programs = append(programs, p)
		}
	}
	errs := make([]error, len(programs))
	parallel.For(len(programs), func(i int) { errs[i] = r.build(ctx, programs[i], nil) })
	return cmp.Or(errs...)
}

// Solve runs one pass over a table. If it has to list the keys, that takes a process of
// its own.
func (r *Runner) Solve(ctx context.Context, t *signature.Checked, pass Pass) (Solution, error) {
	if result, ok := r.ahead[t]; ok {
		return result.Solution, result.err
	}
	solution := Solution{Table: &table.Table{Schema: t.Schema, Domain: t.KnownDomain()}}
	for _, step := range tasksOf(t) {
		var err error
		if solution, err = r.do(ctx, step, solution, pass); err != nil {
			return Solution{}, err
		}
	}
	return solution, nil
}

// do runs one task, after what is known so far. For a listing, the solution has a domain
// and no answers.
func (r *Runner) do(ctx context.Context, t task, known Solution, pass Pass) (Solution, error) {
	j := job{Runner: r, program: r.programs[t], table: t, pass: pass}
	j.domain = known.Domain
	j.keysTake = known.keysTake
	if pass.Number == 0 && t.Origin.IsFrozen() {
		j.others = r.sharingWith(t, pass)
	}
	if pass.OnDemand == nil {
		return j.runToTheEnd(ctx)
	}
	j.program = r.circleProgram(t, pass.OnDemand, true)
	solution, err := j.runToTheEnd(ctx)
	// Calling a solver during initialisation can close an initialisation cycle, or
	// crash. Lookups then give the zero value until main starts.
	if errors.Is(err, ErrCompile) || errors.Is(err, ErrStartUp) {
		j.program = r.circleProgram(t, pass.OnDemand, false)
		return j.runToTheEnd(ctx)
	}
	return solution, err
}

// sharingWith lists the other tables that come from the same search as a frozen one, and are yet to be read.
func (r *Runner) sharingWith(t task, pass Pass) (others []task) {
	for _, other := range tasksOf(r.wanted...) {
		_, isRead := r.ahead[other.Checked]
		isWaiting := other != t && !isRead && pass.Finished[other.Checked] == nil
		if isWaiting && r.programs[other] == r.programs[t] && other.work() == t.work() {
			others = append(others, other)
		}
	}
	return others
}
