package format

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// packed is the layout of columns. Its code has a function for each column, which
// builds value i from the columns inside it.
type packed struct {
	columns
	store
	answers *column
	keys    []*column
	size    int
}

func newPacked(e entries) (layout, error) {
	p, filler := new(packed), packer{table.MaxPackedBytes}
	p.answers = p.add(e.answers.Type, "answer")
	filler.pack(p.answers, e.answers)
	for i, keys := range e.keys {
		p.keys = append(p.keys, p.add(keys.Type, keyPath(i)))
		filler.pack(p.keys[i], keys)
	}
	if filler.bytesLeft < 0 {
		return nil, errTooLargePacked
	}
	var blobs []blob
	for _, part := range p.parts {
		blobs = append(blobs, part.blobs(part.level)...)
	}
	blobs = append(blobs, e.blobs...)
	for i, b := range blobs {
		if p.size += len(b.data); e.keys != nil {
			blobs[i].style = dense
		}
	}
	p.store = literals(blobs)
	return p, nil
}

func (*packed) name() table.Layout { return table.Packed }

func (p *packed) bytes() int { return p.size }

func (p *packed) key(f *file, input int, entry *jen.Statement) jen.Code {
	return p.value(f, p.keys[input], entry)
}

func (p *packed) answer(f *file, entry *jen.Statement) jen.Code { return p.value(f, p.answers, entry) }

func (p *packed) length(f *file, entry *jen.Statement) jen.Code {
	return p.lengthOf(f, p.answers, entry)
}

func (p *packed) element(f *file, entry, j *jen.Statement) []jen.Code {
	return []jen.Code{jen.Return(f.declareOnce("at", func(name jen.Code) jen.Code {
		i, j := jen.Id(f.i), jen.Id(f.j)
		return jen.Func().Add(name).Params(jen.List(i, j).Int()).Add(f.spell(f.Answer.Elem)).Block(
			jen.If(jen.Uint().Call(j).Op(">=").Uint().Call(p.lengthOf(f, p.answers, i))).Block(
				jen.Panic(jen.Op(quote(f.Name+": element index out of range")))),
			jen.Return(p.value(f, p.answers.elem, p.startOf(f, p.answers, i).Op("+").Add(j))))
	}).Call(entry, j))}
}

// word reads integer number index of a part, as a t.
func (p *packed) word(f *file, part *part, t *table.Type, index jen.Code) *jen.Statement {
	return f.declareOnce("read"+strconv.Itoa(part.column), func(name jen.Code) jen.Code {
		return jen.Func().Add(name).Params(jen.Id(f.i).Int()).Add(f.spell(t)).BlockFunc(func(g *jen.Group) {
			l := &loader{file: f, body: g, compact: len(f.Inputs) > 1 || p.keys != nil}
			value := l.as(t, part.load(l, part.level, operand{code: jen.Id(f.i), spare: true}))
			g.Return(value)
		})
	}).Call(index)
}

// value reads value number index of a column.
func (p *packed) value(f *file, c *column, index jen.Code) *jen.Statement {
	if c.typ.Kind.IsWord() {
		return p.word(f, c.words, c.typ, index)
	}
	if c.typ.IsHollow() { // a loop over an empty array can crash the compiler
		return f.spell(c.typ).Values()
	}
	return f.declareOnce("value"+strconv.Itoa(c.number), func(name jen.Code) jen.Code {
		return jen.Func().Add(name).Params(jen.Id(f.i).Int()).Add(f.spell(c.typ)).Block(p.build(f, c)...)
	}).Call(index)
}

var onePerLine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

func (p *packed) build(f *file, c *column) []jen.Code {
	t, i, j, v := c.typ, jen.Id(f.i), jen.Id(f.j), jen.Id(f.v)
	fill := func(start jen.Code) jen.Code {
		return jen.For(j.Clone().Op(":=").Range().Add(v)).Block(
			v.Clone().Index(j).Op("=").Add(p.value(f, c.elem, jen.Add(start).Op("+").Add(j))))
	}
	switch t.Kind {
	case table.String:
		text := p.store.bytesAt(f, c.text.role(), j, j.Clone().Op("+").Add(p.lengthOf(f, c, i)))
		return []jen.Code{j.Clone().Op(":=").Add(p.startOf(f, c, i)), jen.Return(f.convert(t, table.String, text))}
	case table.Array:
		return []jen.Code{jen.Var().Add(v, f.spell(t)), fill(p.startOf(f, c, i)), jen.Return(v)}
	case table.Slice:
		return []jen.Code{
			jen.If(p.word(f, c.null, &table.Type{Kind: table.Bool}, i)).Block(jen.Return(jen.Nil())),
			v.Clone().Op(":=").Make(f.spell(t), p.lengthOf(f, c, i)),
			i.Clone().Op("=").Add(p.startOf(f, c, i)),
			fill(i),
			jen.Return(v),
		}
	default:
		fields := make([]jen.Code, len(c.fields))
		for n, field := range c.fields {
			fields[n] = jen.Id(t.Fields[n].Name).Op(":").Add(p.value(f, field, i))
		}
		return []jen.Code{jen.Return(f.spell(t).Custom(onePerLine, fields...))}
	}
}

func (p *packed) lengthOf(f *file, c *column, index jen.Code) *jen.Statement {
	if c.typ.Kind == table.Array {
		return jen.Lit(c.typ.Len)
	}
	return p.word(f, c.length, &table.Type{Kind: table.Int}, index)
}

func (p *packed) startOf(f *file, c *column, index *jen.Statement) *jen.Statement {
	if c.typ.Kind == table.Array {
		return index.Clone().Op("*").Lit(c.typ.Len)
	}
	return p.word(f, c.start, &table.Type{Kind: table.Int}, index)
}
