package generate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/solve"
	"example.com/answertable/gen/internal/table"
)

// A scheduler solves tables in the order in which they need each other, which
// only running them can tell.
type scheduler struct {
	*batch
	runner    *solve.Runner
	generated map[tableID]*Generated // in any module
	finished  map[*planning.Plan]*solve.Files
	efforts   map[*planning.Plan]Effort
	usedCache bool

	options  Options
	verdicts map[*planning.Plan]error // of those that fromFiles was asked for
}

func newScheduler(r *run, p *batch, runner *solve.Runner) *scheduler {
	s := &scheduler{
		batch:     p,
		runner:    runner,
		generated: r.generated,
		options:   r.Options,
		verdicts:  map[*planning.Plan]error{},
		finished:  map[*planning.Plan]*solve.Files{},
		efforts:   map[*planning.Plan]Effort{},
	}
	for _, t := range p.Tables {
		if g := r.generated[idOf(t)]; g != nil {
			s.accept(t, g)
		}
	}
	return s
}

// accept takes a version of a table as the final one.
func (s *scheduler) accept(t *planning.Plan, g *Generated) {
	s.generated[idOf(t)] = g
	s.finished[t] = files(t, g)
	s.usedCache = s.usedCache || t.Settings.Cache
}

// trust accepts a table from its own files, if it may. It reads those only once. It is the first step
// towards any table, so it also stops at one that is refused.
func (s *scheduler) trust(ctx context.Context, t *planning.Plan) error {
	if verdict, isKnown := s.verdicts[t]; isKnown || s.finished[t] != nil {
		return verdict
	}
	if t.Refusal != nil {
		return t.Refusal
	}
	started := time.Now()
	s.verdicts[t] = nil // for a table that it looks up, whose start-up may look it up in turn
	g, err := s.fromFiles(ctx, t)
	s.verdicts[t] = err
	if g != nil && s.finished[t] == nil {
		g.Elapsed = time.Since(started)
		s.accept(t, g)
	}
	return err
}

// require finishes a table, from its own files if it may.
func (s *scheduler) require(ctx context.Context, t *planning.Plan) error {
	if err := s.trust(ctx, t); err != nil {
		return err
	}
	return s.finish(ctx, t)
}

// A group is tables that are solved together: a single one, or a circle of those
// that need each other.
type group struct {
	members []*planning.Plan
	circle  *solve.Lookup // the lookup that closed it; nil if there is none
}

// finish solves a table, and first all that it looks up. Each group on the stack
// waits for the one above it, so a lookup further down closes a circle.
func (s *scheduler) finish(ctx context.Context, t *planning.Plan) error {
	stack := []group{{members: []*planning.Plan{t}}}
	for s.finished[t] == nil {
		solved, err := s.solveGroup(ctx, stack[len(stack)-1])
		var lookup *solve.Lookup
		if errors.As(err, &lookup) {
			if err := s.trust(ctx, lookup.Table); err != nil {
				return err
			}
			if s.finished[lookup.Table] == nil {
				stack = follow(stack, lookup)
			}
			continue
		}
		if err != nil {
			return err
		}
		for member, g := range solved {
			g.Effort = s.efforts[member]
			s.accept(member, g)
		}
		for _, member := range stack[len(stack)-1].members {
			if err := s.checkNarrow(ctx, member); err != nil {
				return err
			}
		}
		stack = stack[:len(stack)-1]
	}
	return nil
}

// follow returns the stack after a lookup by the group on top. The table that was
// looked up goes on top, unless it is waiting already: then it and all above it
// become one circle.
func follow(stack []group, lookup *solve.Lookup) []group {
	waiting := slices.IndexFunc(stack, func(g group) bool { return slices.Contains(g.members, lookup.Table) })
	if waiting < 0 {
		return append(stack, group{members: []*planning.Plan{lookup.Table}})
	}
	merged := group{circle: lookup}
	for _, g := range stack[waiting:] {
		merged.members = append(merged.members, g.members...)
	}
	// The result must not depend on which member was asked for first.
	slices.SortFunc(merged.members, func(a, b *planning.Plan) int { return strings.Compare(a.ID(), b.ID()) })
	return append(stack[:waiting], merged)
}

// versions holds one pass's result for each member of a group.
type versions map[*planning.Plan]*Generated

func (s *scheduler) solveGroup(ctx context.Context, g group) (versions, error) {
	if g.circle == nil {
		return s.pass(ctx, g, solve.Pass{})
	}
	solved, err := s.settle(ctx, g)
	if errors.Is(err, solve.ErrStartUp) {
		return nil, fmt.Errorf("%w\nnote: %s, and such a circular lookup gets a provisional answer, which may be "+
			"zero; look it up on first use, as with sync.OnceValue, or move the table's code to a package of its own",
			err, g.circle.Error())
	}
	return solved, err
}

// pass solves and emits each member of a group once.
func (s *scheduler) pass(ctx context.Context, g group, pass solve.Pass) (versions, error) {
	pass.Finished = s.finished
	solved := versions{}
	for _, t := range g.members {
		version, err := s.version(ctx, t, pass)
		if errors.Is(err, table.ErrNeedsPacking) && t.NeedsRows() {
			return nil, fmt.Errorf("%w, and remove %s, which needs rows", err, t.WhyRows())
		}
		if err != nil {
			return nil, err
		}
		solved[t] = version
	}
	return solved, nil
}

// version solves and emits one table. Its time counts even if a lookup stops it. The first
// table also bears the compiling that was done ahead for all of them.
func (s *scheduler) version(ctx context.Context, t *planning.Plan, pass solve.Pass) (*Generated, error) {
	ahead := s.runner.Clock.Take()
	started := time.Now()
	defer func() {
		effort := s.efforts[t]
		effort.Elapsed += ahead + time.Since(started)
		effort.Compiling += ahead + s.runner.Clock.Take()
		effort.Passes = pass.Number
		s.efforts[t] = effort
	}()
	solution, err := s.runner.Solve(ctx, t, pass)
	if err != nil {
		return nil, err
	}
	written, err := s.write(t, solution.Table)
	if err != nil {
		return nil, err
	}
	return newGenerated(t, solution, written), nil
}

// checkNarrow refuses a solved table whose answers follow the width of a word. One that needs a 64-bit int has a guard
// for that.
func (s *scheduler) checkNarrow(ctx context.Context, t *planning.Plan) error {
	g := s.generated[idOf(t)]
	if t.Word == "" || g.Overflows != nil {
		return nil
	}
	started := time.Now()
	why, err := s.runner.CheckNarrow(ctx, t, g.Table, solve.Pass{Finished: s.finished})
	g.Elapsed += time.Since(started)
	g.Compiling += s.runner.Clock.Take()
	if why != "" {
		g.Remarks = append(g.Remarks, "not checked as a 32-bit program: "+why)
	}
	return err
}
