package signature

import (
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/table"
)

// CanGuard reports whether every build lets an output package name a constant, and gives
// it the same value.
func (m *Module) CanGuard(output *gotool.Package, d *usercode.Declaration) bool {
	canName := d.In == output || token.IsExported(d.Ident) && CanImport(output, d.In) == nil
	return d.In.IsBeside(output) && canName && m.Values.IsPortable(d)
}

func (c *checker) isInModule(p *gotool.Package) bool {
	return p != nil && p.IsBeside(c.output)
}

// shapeToGuard returns what a named type is made of, given its model. It is nil for a type of another
// module, for one that differs between builds, and for one that generated code cannot spell out.
func (c *checker) shapeToGuard(t types.Type, model *table.Type) *table.Type {
	named := types.Unalias(t).(*types.Named).Obj()
	if named.Pkg() == nil || !c.isInModule(c.Graph[named.Pkg().Path()]) {
		return nil
	}
	d := c.InSolversBuild(usercode.Name{In: c.Graph[named.Pkg().Path()], Ident: named.Name()})
	if d == nil || !c.Values.IsPortable(d) {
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
