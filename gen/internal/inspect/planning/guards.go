package planning

import (
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/table"
)

// guardsFor returns the constants that the code of a table names, and of those that it looks up, if its file can
// guard them: they are the user's, the same in every build, and need no new dependency.
func (c *planner) guardsFor(t *Plan, subject *reach.Subject) []table.Guard {
	var constants []*usercode.Declaration
	for _, member := range c.finder.WithLookups(subject) {
		for _, r := range c.finder.Of(member) {
			for _, u := range r.Units {
				if u.Decl.Kind == token.CONST && !u.Decl.IsLeftOut {
					constants = append(constants, u.Decl)
				}
			}
		}
	}
	slices.SortFunc(constants, usercode.Compare)

	dependencies := c.dependenciesOf(t)
	var guards []table.Guard
	for _, d := range slices.Compact(constants) {
		if !dependencies[d.In] || !c.CanGuard(t.Output, d) {
			continue
		}
		if object, ok := c.Load(d.In).Scope().Lookup(d.Ident).(*types.Const); ok {
			guards = append(guards, table.Guard{Name: t.NameInFile(d.In, d.Ident), Value: object.Val()})
		}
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
