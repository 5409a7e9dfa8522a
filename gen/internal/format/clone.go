package format

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// clone returns value with every slice in it copied.
func (f *file) clone(t *table.Type, value *jen.Statement) *jen.Statement {
	if !t.HasSlices() {
		return value
	}
	return f.declareFor(t, "clone", func(name jen.Code) jen.Code {
		return jen.Func().Add(name).Params(jen.Id(f.v).Add(f.spell(t))).Add(f.spell(t)).BlockFunc(func(g *jen.Group) {
			replace := func(t *table.Type, part *jen.Statement) jen.Code {
				return part.Clone().Op("=").Add(f.clone(t, part))
			}
			if t.Kind == table.Slice { // keeps nil and empty apart
				g.Id(f.v).Op("=").Append(jen.Id(f.v).Index(jen.Empty(), jen.Lit(0), jen.Lit(0)), jen.Id(f.v).Op("..."))
			}
			if t.Elem != nil && t.Elem.HasSlices() {
				g.For(jen.Id(f.i).Op(":=").Range().Id(f.v)).Block(replace(t.Elem, jen.Id(f.v).Index(jen.Id(f.i))))
			}
			for _, field := range t.Fields {
				if field.Type.HasSlices() {
					g.Add(replace(field.Type, jen.Id(f.v).Dot(field.Name)))
				}
			}
			g.Return(jen.Id(f.v))
		})
	}).Call(value)
}
