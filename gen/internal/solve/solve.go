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

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/parallel"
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
	tables   []*planning.Plan
	stubs    gotool.Overlay
	programs map[task]*program
	circles  []*program            // for first passes
	narrow   map[*program]*program // the 32-bit twin of each

	wanted []*planning.Plan
	ahead  map[*planning.Plan]outcome // of tables that were read along with another
}

type outcome struct {
	Solution
	err error
}

// New prepares to solve any of tables. stubs must replace or hide every generated
// file, so that no old answer can reach a solver.
func New(tool *gotool.Tool, graph gotool.Graph, tables []*planning.Plan, stubs gotool.Overlay, o Options) *Runner {
	r := &Runner{Options: o, tool: tool, graph: graph, tables: tables, stubs: stubs}
	isRefused := func(t *planning.Plan) bool { return t.Refusal != nil }
	r.programs = ordinaryPrograms(slices.DeleteFunc(slices.Clone(tables), isRefused))
	r.narrow = map[*program]*program{}
	r.ahead = map[*planning.Plan]outcome{}
	return r
}

// Files are the generated files of one version of a table.
type Files struct{ gotool.Overlay }

// A Pass tells what the lookups in one run of a solver read. A lookup of any
// other table ends the run with a [*Lookup].
type Pass struct {
	Finished map[*planning.Plan]*Files

	// The rest is for tables that need each other, or themselves.
	Number      int                       // from 1
	OnDemand    []*planning.Plan          // in pass 1, lookups of these call their solvers
	Provisional map[*planning.Plan]*Files // later, they read the pass before
	Unverified  bool
}

// A Lookup is why a run stopped: its table needs one that is not solved yet.
type Lookup struct {
	Table *planning.Plan
	By    string // the code that made it, such as "the solver m.f, at T(n=3)"
}

func (l *Lookup) Error() string { return l.By + " looks up " + l.Table.Name }

func isLookup(err error) bool {
	var lookup *Lookup
	return errors.As(err, &lookup)
}

// A Solution is a solved table.
type Solution struct {
	*table.Table
	Cached int // entries that were not solved again

	keysTake estimate // after a listing
}

// Prepare builds the first programs of the tables that are going to be solved, several at once.
func (r *Runner) Prepare(ctx context.Context, tables []*planning.Plan) error {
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

// Solve runs one pass over a table. If it has to list the keys, that takes a process of its own.
func (r *Runner) Solve(ctx context.Context, t *planning.Plan, pass Pass) (Solution, error) {
	if result, ok := r.ahead[t]; ok {
		return result.Solution, result.err
	}
	answering := task{Plan: t}
	switch t.Origin {
	case table.Ranges:
		return r.runInPass(ctx, answering, pass, solveEntries(answering, t.Ranges, estimate{}))
	case table.ListedKeys:
		listing := task{Plan: t, listing: true}
		keys, err := r.runInPass(ctx, listing, pass, listKeys(listing))
		if err != nil {
			return Solution{}, err
		}
		return r.runInPass(ctx, answering, pass, solveEntries(answering, keys.Domain, keys.keysTake))
	}
	return r.runInPass(ctx, answering, pass, freeze(answering))
}
