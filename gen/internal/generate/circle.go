package generate

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/solve"
)

const maxPasses = 5

// settle solves a circle. The first pass calls solvers on demand, which the real
// program never does. So each later one has the tables of the pass before built
// in, until they come out as they went in.
func (s *scheduler) settle(ctx context.Context, g group) (versions, error) {
	last, err := s.pass(ctx, g, solve.Pass{Number: 1, OnDemand: g.members, Unverified: true})
	if err != nil {
		return nil, err
	}
	for number := 2; ; number++ {
		next, err := s.passAfter(ctx, g, number, last)
		if err != nil {
			return nil, err
		}
		change := firstChange(g, last, next)
		if change == "" {
			return next, nil
		}
		if number == maxPasses {
			return nil, fmt.Errorf("%s still changes in pass %d, because of a circular lookup: %s; "+
				"make the answers depend on their inputs alone, or call the solver there in place of the table",
				change, number, g.circle.Error())
		}
		last = next
	}
}

// passAfter solves a circle with the last pass's tables built in. Verifiers must not
// judge provisional answers, so they run in a repeat of a pass that changed nothing.
func (s *scheduler) passAfter(ctx context.Context, g group, number int, last versions) (versions, error) {
	hasVerifiers := slices.ContainsFunc(g.members, func(t *planning.Plan) bool { return t.Verify != nil })
	pass := solve.Pass{Number: number, Provisional: map[*planning.Plan]*solve.Files{}, Unverified: hasVerifiers}
	for t, version := range last {
		pass.Provisional[t] = files(t, version)
	}
	next, err := s.pass(ctx, g, pass)
	if err != nil || !hasVerifiers || firstChange(g, last, next) != "" {
		return next, err
	}
	pass.Unverified = false
	return s.pass(ctx, g, pass)
}

// firstChange names a table and an entry that differ, or is empty.
func firstChange(g group, before, after versions) string {
	for _, t := range g.members {
		if bytes.Equal(before[t].Files[0].Content, after[t].Files[0].Content) {
			continue
		}
		d := diff.Compare(t.Name, before[t].Table, after[t].Table)
		for _, status := range diff.Statuses {
			for entry := range d.Entries(status) {
				return fmt.Sprintf("table %s: %s", t.Name, entry.Table.Call(entry.Number))
			}
		}
	}
	return ""
}
