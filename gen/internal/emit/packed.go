package emit

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// A packedReader declares a function for each column, which builds value i from
// the columns inside it.
type packedReader struct {
	*file
	root    *table.Column
	parts   []table.Part
	partNo  map[*table.Ints]int
	valueNo map[*table.Column]int
}

func newPackedReader(f *file, root *table.Column) *packedReader {
	r := &packedReader{f, root, root.Parts(), map[*table.Ints]int{}, map[*table.Column]int{}}
	for i, part := range r.parts {
		r.partNo[part.Ints] = i
	}
	root.Walk(func(c *table.Column, _ string) { r.valueNo[c] = len(r.valueNo) })
	return r
}

func (r *packedReader) answer() jen.Code { return r.value(r.root, r.entry()) }

func (r *packedReader) length() jen.Code { return r.lengthOf(r.root, r.entry()) }

func (r *packedReader) element(j jen.Code) jen.Code {
	return r.declareOnce("at", func(name jen.Code) jen.Code {
		i, j := jen.Id(r.i), jen.Id(r.j)
		return jen.Func().Add(name).Params(jen.List(i, j).Int()).Add(r.spell(r.Answer.Elem)).Block(
			jen.If(jen.Uint().Call(j).Op(">=").Uint().Call(r.lengthOf(r.root, i))).Block(
				jen.Panic(jen.Op(quote(r.Name+": element index out of range")))),
			jen.Return(r.value(r.root.Elem, r.startOf(r.root, i).Op("+").Add(j))))
	}).Call(r.entry(), j)
}

// value reads value number index of a column.
func (r *packedReader) value(c *table.Column, index jen.Code) *jen.Statement {
	if c.Type.Kind.IsWord() {
		return r.word(&c.Words, c.Type, index)
	}
	if c.Type.IsHollow() { // a loop over an empty array can crash the compiler
		return r.spell(c.Type).Values()
	}
	return r.declareOnce("value"+strconv.Itoa(r.valueNo[c]), func(name jen.Code) jen.Code {
		return jen.Func().Add(name).Params(jen.Id(r.i).Int()).Add(r.spell(c.Type)).Block(r.build(c)...)
	}).Call(index)
}

func (r *packedReader) build(c *table.Column) []jen.Code {
	t, i, j, v := c.Type, jen.Id(r.i), jen.Id(r.j), jen.Id(r.v)
	fill := func(start jen.Code) jen.Code {
		return jen.For(j.Clone().Op(":=").Range().Add(v)).Block(
			v.Clone().Index(j).Op("=").Add(r.value(c.Elem, jen.Add(start).Op("+").Add(j))))
	}
	switch t.Kind {
	case table.String:
		text := r.data(&c.Text).Index(j, j.Clone().Op("+").Add(r.lengthOf(c, i)))
		return []jen.Code{j.Clone().Op(":=").Add(r.startOf(c, i)), jen.Return(r.convert(t, table.String, text))}
	case table.Array:
		return []jen.Code{jen.Var().Add(v, r.spell(t)), fill(r.startOf(c, i)), jen.Return(v)}
	case table.Slice:
		return []jen.Code{
			jen.If(r.word(&c.Nil, &table.Type{Kind: table.Bool}, i)).Block(jen.Return(jen.Nil())),
			v.Clone().Op(":=").Make(r.spell(t), r.lengthOf(c, i)),
			i.Clone().Op("=").Add(r.startOf(c, i)),
			fill(i),
			jen.Return(v),
		}
	default:
		fields := make([]jen.Code, len(c.Fields))
		for n, field := range c.Fields {
			fields[n] = jen.Id(t.Fields[n].Name).Op(":").Add(r.value(field, i))
		}
		return []jen.Code{jen.Return(r.spell(t).Custom(onePerLine, fields...))}
	}
}

func (r *packedReader) lengthOf(c *table.Column, index jen.Code) *jen.Statement {
	if c.Type.Kind == table.Array {
		return jen.Lit(c.Type.Len)
	}
	return r.word(&c.Len, &table.Type{Kind: table.Int}, index)
}

func (r *packedReader) startOf(c *table.Column, index *jen.Statement) *jen.Statement {
	if c.Type.Kind == table.Array {
		return index.Clone().Op("*").Lit(c.Type.Len)
	}
	return r.word(&c.Start, &table.Type{Kind: table.Int}, index)
}
