package signature

import (
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/reach"
	"example.com/answertable/gen/internal/solve/usercode"
	"example.com/answertable/gen/internal/table"
)

// guardsFor returns the constants that a table reaches and that its file can guard: those
// of the user's module that are the same in every build, and that it can name without a new
// dependency.
func (c *checker) guardsFor(t *Checked, r *reach.Reach) []table.Guard {
	dependencies := c.dependenciesOf(t)
	var guards []table.Guard
	for _, d := range r.Declarations {
		if d.Kind != token.CONST || d.IsLeftOut || !dependencies[d.In] || !c.canGuard(d) {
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

// canGuard reports whether every build lets the output package name a constant, and gives
// it the same value.
func (c *checker) canGuard(d *usercode.Declaration) bool {
	canName := d.In == c.output || token.IsExported(d.Ident) && CanImport(c.output, d.In) == nil
	return c.isInModule(d.In) && canName && c.judge.IsPortable(d)
}

func (c *checker) isInModule(p *gotool.Package) bool {
	return p != nil && p.Module != nil && p.Module.Path == c.output.Module.Path
}

// dependenciesOf returns the user's packages that every build with the table's file has.
func (c *checker) dependenciesOf(t *Checked) map[*gotool.Package]bool {
	roots := []*gotool.Package{c.output}
	for _, named := range t.NamedTypes() {
		roots = append(roots, c.Graph[named.Name.Path])
	}
	if t.Outside == table.OutsideSolver {
		roots = append(roots, t.Solver.Package)
	}
	return c.LinkedThrough(c.IsInEveryBuild, roots...)
}

// shapeToGuard returns what a named type is made of, given its model. It is nil for a type of another
// module, for one that differs between builds, and for one that generated code cannot spell out.
func (c *checker) shapeToGuard(t types.Type, model *table.Type) *table.Type {
	named := types.Unalias(t).(*types.Named).Obj()
	if named.Pkg() == nil || !c.isInModule(c.Graph[named.Pkg().Path()]) {
		return nil
	}
	d := c.InSolversBuild(usercode.Name{In: c.Graph[named.Pkg().Path()], Ident: named.Name()})
	if d == nil || !c.judge.IsPortable(d) {
		return nil
	}
	shape := *model
	fields, isStruct := t.Underlying().(*types.Struct)
	if !isStruct {
		return &shape
	}
	if hasBlankFields := fields.NumFields() != len(model.Fields); hasBlankFields {
		return nil
	}
	shape.Fields = slices.Clone(model.Fields)
	for i, field := range shape.Fields {
		shape.Fields[i].Embedded = fields.Field(i).Embedded()
		if shape.Fields[i].Embedded && field.Name != field.Type.EmbeddedName() {
			return nil
		}
	}
	return &shape
}
