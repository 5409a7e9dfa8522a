package format

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// A packed table's code has a function for each column, which builds value i from
// the columns inside it.

func (p *packed) key(f *file, input int, entry *jen.Statement) jen.Code {
	return p.value(f, p.keys[input], entry)
}

func (p *packed) answer(f *file, entry *jen.Statement) jen.Code { return p.value(f, p.answers, entry) }

func (p *packed) length(f *file, entry *jen.Statement) jen.Code {
	return p.lengthOf(f, p.answers, entry)
}

// element has no helper of its own, which would cost At its inlining.
func (p *packed) element(f *file, at location, j *jen.Statement) (code []jen.Code) {
	entry := at.entry.term()
	if !at.isName && p.answers.typ.Kind == table.Slice { // which needs it twice
		entry = jen.Id(f.entry)
		code = append(code, entry.Clone().Op(":=").Add(at.entry.code))
	}
	return append(code,
		jen.If(jen.Uint().Call(j).Op(">=").Uint().Call(p.lengthOf(f, p.answers, entry))).Block(
			jen.Panic(jen.Op(quote(f.Name+": element index out of range")))),
		jen.Return(p.value(f, p.answers.elem, p.startOf(f, p.answers, entry).Op("+").Add(j))))
}

// ref writes:
//
//	func _T_ref(i int) *[128]byte { i = i * 128; return (*[128]byte)(data[i : i+128 : i+128]) }
func (p *packed) ref(f *file, entry *jen.Statement) jen.Code {
	pointer := jen.Op("*").Add(f.spell(f.Answer))
	return f.declareOnce("ref", func(name jen.Code) jen.Code {
		return jen.Func().Add(name).Params(jen.Id(f.i).Int()).Add(pointer).BlockFunc(func(g *jen.Group) {
			from, to := p.piece(f, g, p.answers, operand{code: jen.Id(f.i), spare: true})
			g.Return(jen.Parens(pointer).Call(p.bytesAt(f, p.answers.elem.words.role(), from, to, to)))
		})
	}).Call(entry)
}

// piece tells where array i of bytes is in its data.
func (p *packed) piece(f *file, g *jen.Group, c *column, i operand) (from, to *jen.Statement) {
	l, bytes := &loader{file: f, body: g}, c.elem.words
	i = l.let(i, p.startOf(f, c, i.term()))
	if shared, ok := bytes.encoding.(*blocks); ok {
		i = shared.position(l, bytes.level, i)
	}
	return i.term(), i.term().Op("+").Lit(c.typ.Len)
}

// word reads integer number index of a part, as a t.
func (p *packed) word(f *file, part *part, t *table.Type, index jen.Code) *jen.Statement {
	return f.declareOnce("read"+strconv.Itoa(part.column), func(name jen.Code) jen.Code {
		return jen.Func().Add(name).Params(jen.Id(f.i).Int()).Add(f.spell(t)).BlockFunc(func(g *jen.Group) {
			l := &loader{file: f, body: g, style: p.style}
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
		function := jen.Func().Add(name).Params(jen.Id(f.i).Int())
		if c.inOnePiece {
			return function.Params(jen.Id(f.v).Add(f.spell(c.typ))).BlockFunc(func(g *jen.Group) {
				p.copyBytes(f, g, c, operand{code: jen.Id(f.i), spare: true}, jen.Id(f.v))
			})
		}
		return function.Add(f.spell(c.typ)).Block(p.build(f, c)...)
	}).Call(index)
}

func (p *packed) copyBytes(f *file, g *jen.Group, c *column, i operand, v *jen.Statement) {
	from, _ := p.piece(f, g, c, i)
	// A constant length lets the compiler copy without a call.
	bytes := p.bytesAt(f, c.elem.words.role(), from, nil).Index(jen.Empty(), jen.Lit(c.typ.Len))
	if f.declared["copy"] || slices.Contains(f.params, "copy") {
		g.Id("_").Op("=").Append(v.Clone().Op("[:0]"), bytes.Op("..."))
	} else {
		g.Copy(v.Clone().Op("[:]"), bytes)
	}
	g.Return(v)
}

func (p *packed) build(f *file, c *column) []jen.Code {
	t, i, j, v := c.typ, jen.Id(f.i), jen.Id(f.j), jen.Id(f.v)
	fill := func(start jen.Code) jen.Code {
		return jen.For(j.Clone().Op(":=").Range().Add(v)).Block(
			v.Clone().Index(j).Op("=").Add(p.value(f, c.elem, jen.Add(start).Op("+").Add(j))))
	}
	switch t.Kind {
	case table.String:
		text := p.bytesAt(f, c.text.role(), j, j.Clone().Op("+").Add(p.lengthOf(f, c, i)))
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
		return p.buildStruct(f, c)
	}
}

// The compiler takes more than linear time over one long function, and over many
// selectors on one wide struct.
const fieldsPerFunction = 64

// buildStruct reads a wide struct's fields into small ones first.
func (p *packed) buildStruct(f *file, c *column) (code []jen.Code) {
	var fields []jen.Code
	for start := 0; start < len(c.fields); start += fieldsPerFunction {
		some := &table.Type{Kind: table.Struct}
		var reads []jen.Code
		for n := start; n < min(start+fieldsPerFunction, len(c.fields)); n++ {
			field := table.Field{Name: c.typ.Fields[n].Name, Type: c.typ.Fields[n].Type}
			some.Fields, reads = append(some.Fields, field), append(reads, jen.Id(field.Name).Op(":").Add(p.value(f, c.fields[n], jen.Id(f.i))))
		}
		if len(c.fields) <= fieldsPerFunction {
			fields = reads
			break
		}
		role := "fields" + strconv.Itoa(c.number) + "x" + strconv.Itoa(len(code))
		local := jen.Id(naming.Helper(f.Name, role+"v"))
		code = append(code, local.Clone().Op(":=").Add(f.declareOnce(role, func(name jen.Code) jen.Code {
			return jen.Func().Add(name).Params(jen.Id(f.i).Int()).Add(f.alias(some)).Block(jen.Return(f.alias(some).Custom(onePerLine, reads...)))
		})).Call(jen.Id(f.i)))
		for _, field := range some.Fields {
			fields = append(fields, jen.Id(field.Name).Op(":").Add(local).Dot(field.Name))
		}
	}
	return append(code, jen.Return(f.spell(c.typ).Custom(onePerLine, fields...)))
}

var onePerLine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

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
