package planning

import (
	"go/token"
	"go/types"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/table"
)

// guardsFor returns the constants that a table reaches and that its file can guard: those
// of the user's module that are the same in every build, and that it can name without a new
// dependency.
func (c *planner) guardsFor(t *Plan, r *reach.Reach) []table.Guard {
	dependencies := c.dependenciesOf(t)
	var guards []table.Guard
	for _, d := range r.Declarations {
		if d.Kind != token.CONST || d.IsLeftOut || !dependencies[d.In] || !c.CanGuard(t.Output, d) {
			continue
		}
		object, ok := c.Load(d.In).Scope().Lookup(d.Ident).(*types.Const)
		if !ok {
			continue
		}
		guards = append(guards, table.Guard{Name: t.NameInFile(d.In, d.Ident), Value: object.Val()})
	}
	return guards
}

// dependenciesOf returns the user's packages that every build with the table's file has.
func (c *planner) dependenciesOf(t *Plan) map[*gotool.Package]bool {
	roots := []*gotool.Package{t.Output}
	for _, named := range t.NamedTypes() {
		roots = append(roots, c.Graph[named.Name.Path])
	}
	if t.Outside == table.OutsideSolver {
		roots = append(roots, t.Solver.Package)
	}
	return c.LinkedThrough(c.IsInEveryBuild, roots...)
}
