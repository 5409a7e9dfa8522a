package signature

import (
	"go/token"
	"go/types"

	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/table"
)

// guardsFor returns the constants that a table reaches and that its file can guard: those
// of the user's module that are the same in every build, and that it can name without a new
// dependency.
func (c *checker) guardsFor(t *Table, r reach) []table.Guard {
	dependencies := c.dependenciesOf(t)
	var guards []table.Guard
	for _, d := range r.sorted() {
		if d.kind != token.CONST || d.isLeftOut || d.name == "_" || !dependencies[d.in] || !c.canGuard(d) {
			continue
		}
		object, ok := c.load(d.in).Scope().Lookup(d.name).(*types.Const)
		if !ok {
			continue
		}
		guards = append(guards, table.Guard{Name: t.NameInFile(d.in, d.name), Value: object.Val()})
	}
	return guards
}

// canGuard reports whether every build lets the output package name a constant, and gives
// it the same value.
func (c *checker) canGuard(d *declaration) bool {
	canName := d.in == c.output || token.IsExported(d.name) && CanImport(c.output, d.in) == nil
	return c.isInModule(d.in) && canName && c.portabilityOf(d) == portable
}

func (c *checker) isInModule(p *gotool.Package) bool {
	return p != nil && p.Module != nil && p.Module.Path == c.output.Module.Path
}

// dependenciesOf returns the user's packages that every build with the table's file has.
func (c *checker) dependenciesOf(t *Table) map[*gotool.Package]bool {
	roots := []*gotool.Package{c.output}
	for _, named := range t.NamedTypes() {
		roots = append(roots, c.graph[named.Name.Path])
	}
	if t.Outside == table.OutsideSolver {
		roots = append(roots, t.Solver.Package)
	}
	return c.linkedFrom(roots, func(f *goFile) bool { return c.portabilityOfFile(f) == portable })
}
