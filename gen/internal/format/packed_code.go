package format

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// A packed table's code has a function for each column of strings, arrays, slices or
// structs, which builds value i from the column's parts and from the columns inside it.
// A number is read in place, unless that takes several statements.

func (p *packed) key(w codeWriter, input int, entry operand) code {
	return p.value(w, p.keys[input], entry)
}

func (p *packed) answer(w codeWriter, entry operand) code { return p.value(w, p.answers, entry) }

func (p *packed) length(w codeWriter, entry operand) code { return p.lengthOf(w, p.answers, entry) }

// returnElement has no helper of its own, which would cost At its inlining.
const returnElement = `
$keepEntry
if uint($i) >= $length {
	panic($message)
}
return $element`

func (p *packed) returnElement(w codeWriter, entry operand, i code) code {
	var keepEntry code
	length := gocode.Int(p.answers.typ.Len)
	if p.answers.typ.Kind == table.Slice {
		if !entry.isShort { // it is needed twice
			keepEntry = w.Fill(`entry := $number`, holes{"number": entry.code})
			entry = variable(w.Local("entry"))
		}
		length = p.unsignedLength(w, entry)
	}
	return w.Fill(returnElement, holes{
		"keepEntry": keepEntry,
		"i":         i,
		"length":    length,
		"message":   gocode.String(w.Name + ": element index out of range"),
		"element":   p.value(w, p.answers.elem, p.elementOf(w, p.answers, entry, i)),
	})
}

// unsignedLength is the length of an entry's slice, as a uint.
func (p *packed) unsignedLength(w codeWriter, entry operand) code {
	unsigned := &table.Type{Kind: table.Uint}
	if length := p.wordInPlace(w, p.answers.length, unsigned, entry); length != nil {
		return length
	}
	return w.Convert(unsigned, table.Int, p.length(w, entry))
}

// value reads value number index of a column.
func (p *packed) value(w codeWriter, c *column, index operand) code {
	if c.typ.Kind.IsWord() {
		return p.word(w, c.words, c.typ, index)
	}
	if c.typ.IsHollow() { // a loop over an empty array can crash the compiler
		return w.Zero(c.typ)
	}
	role := "value" + strconv.Itoa(c.number)
	function := w.helperFunc(role, func(w codeWriter, name code) code {
		return w.documented(role, "returns "+c.what+" for "+c.unit+" i", p.valueFunc(w, c, name))
	})
	return gocode.Call(function, index.code)
}

func (p *packed) valueFunc(w codeWriter, c *column, name code) code {
	switch {
	case c.inOnePiece:
		return p.bytesFunc(w, c, name)
	case c.typ.Kind == table.String:
		return p.stringFunc(w, c, name)
	case c.typ.Kind == table.Array:
		return p.arrayFunc(w, c, name)
	case c.typ.Kind == table.Slice:
		return p.sliceFunc(w, c, name)
	default:
		return p.structFunc(w, c, name)
	}
}

const readFunc = `
func $name(i int) $T {
	$steps
	return $value
}`

// word reads integer number index of a part, as a t. That must be the same type each time,
// since a part has one function.
func (p *packed) word(w codeWriter, part *part, t *table.Type, index operand) code {
	if value := p.wordInPlace(w, part, t, index); value != nil {
		return value
	}
	role := "read" + strconv.Itoa(part.part)
	function := w.helperFunc(role, func(w codeWriter, name code) code {
		load := &loadWriter{codeWriter: w}
		value := w.as(t, p.encodings[part].load(load, part.level, variable(w.Local("i"))))
		parts := holes{"name": name, "T": w.Type(t), "steps": load.statements(), "value": value}
		return w.documented(role, "returns "+part.what+" for "+part.unit+" i", w.Fill(readFunc, parts))
	})
	return gocode.Call(function, index.code)
}

// wordInPlace is word without a function, or nil if the load takes several statements.
func (p *packed) wordInPlace(w codeWriter, part *part, t *table.Type, index operand) code {
	load := &loadWriter{codeWriter: w}
	stored := p.encodings[part].load(load, part.level, index)
	if load.steps != nil {
		return nil
	}
	return w.as(t, stored)
}

// lengthOf is the length of string, array or slice number i.
func (p *packed) lengthOf(w codeWriter, c *column, i operand) code {
	if c.typ.Kind == table.Array {
		return gocode.Int(c.typ.Len)
	}
	return p.word(w, c.length, &table.Type{Kind: table.Int}, i)
}

// startOf is where the bytes or elements of string, array or slice number i start.
func (p *packed) startOf(w codeWriter, c *column, i operand) code {
	if c.typ.Kind == table.Array {
		return i.with("*", c.typ.Len).code
	}
	return p.word(w, c.start, &table.Type{Kind: table.Int}, i)
}

// elementOf is where element j of array or slice number i is.
func (p *packed) elementOf(w codeWriter, c *column, i operand, j code) operand {
	return arithmetic(gocode.Join("+", p.startOf(w, c, i), j))
}

const stringFunc = `
func $name(i int) $T {
	j := $start
	return $text
}`

func (p *packed) stringFunc(w codeWriter, c *column, name code) code {
	i := variable(w.Local("i"))
	j := w.Local("j")
	text := p.bytesAt(w, c.text.role(), j, gocode.Join("+", j, p.lengthOf(w, c, i)))
	return w.Fill(stringFunc, holes{
		"name":  name,
		"T":     w.Type(c.typ),
		"start": p.startOf(w, c, i),
		"text":  w.Convert(c.typ, table.String, text),
	})
}

const arrayFunc = `
func $name(i int) $T {
	var v $T
	for j := range v {
		v[j] = $element
	}
	return v
}`

func (p *packed) arrayFunc(w codeWriter, c *column, name code) code {
	index := p.elementOf(w, c, variable(w.Local("i")), w.Local("j"))
	return w.Fill(arrayFunc, holes{"name": name, "T": w.Type(c.typ), "element": p.value(w, c.elem, index)})
}

const sliceFunc = `
func $name(i int) $T {
	if $isNil {
		return nil
	}
	v := make($T, $length)
	i = $start
	for j := range v {
		v[j] = $element
	}
	return v
}`

func (p *packed) sliceFunc(w codeWriter, c *column, name code) code {
	i := variable(w.Local("i"))
	return w.Fill(sliceFunc, holes{
		"name":    name,
		"T":       w.Type(c.typ),
		"isNil":   p.word(w, c.null, &table.Type{Kind: table.Bool}, i),
		"length":  p.lengthOf(w, c, i),
		"start":   p.startOf(w, c, i),
		"element": p.value(w, c.elem, arithmetic(w.Fill(`i + j`, nil))),
	})
}

const structFunc = `
func $name(i int) $T {
	$readGroups
	return $T{
		$fields
	}
}`

const structField = `$field: $value,`

// The compiler takes more than linear time over one long function, and over many
// selectors on one wide struct.
const fieldsPerFunction = 64

func (p *packed) structFunc(w codeWriter, c *column, name code) code {
	if len(c.fields) > fieldsPerFunction {
		return p.wideStructFunc(w, c, name)
	}
	fields := p.fieldValues(w, c.typ.Fields, c.fields)
	return w.Fill(structFunc, holes{"name": name, "T": w.Type(c.typ), "readGroups": nil, "fields": fields})
}

// fieldValues reads value i of each field, as the lines of a struct literal.
func (p *packed) fieldValues(w codeWriter, fields []table.Field, columns []*column) code {
	lines := make([]code, len(fields))
	for n, field := range fields {
		value := p.value(w, columns[n], variable(w.Local("i")))
		lines[n] = w.Fill(structField, holes{"field": gocode.Name(field.Name), "value": value})
	}
	return gocode.Lines(lines...)
}

// wideStructFunc reads the fields in groups, each into a small struct of its own.
func (p *packed) wideStructFunc(w codeWriter, c *column, name code) code {
	var readGroups, fields []code
	for columns := range slices.Chunk(c.fields, fieldsPerFunction) {
		group := &table.Type{Kind: table.Struct}
		for _, field := range c.typ.Fields[len(fields):][:len(columns)] {
			group.Fields = append(group.Fields, table.Field{Name: field.Name, Type: field.Type})
		}
		role := fmt.Sprintf("fields%dx%d", c.number, len(readGroups))
		read := w.helperFunc(role, func(w codeWriter, name code) code {
			values := p.fieldValues(w, group.Fields, columns)
			return w.Fill(structFunc, holes{"name": name, "T": w.Alias(group), "readGroups": nil, "fields": values})
		})
		local := w.Helper(role + "v")
		readGroups = append(readGroups, w.Fill(`$group := $read(i)`, holes{"group": local, "read": read}))
		for _, field := range group.Fields {
			value := jen.Add(local).Dot(field.Name)
			fields = append(fields, w.Fill(structField, holes{"field": gocode.Name(field.Name), "value": value}))
		}
	}
	return w.Fill(structFunc, holes{
		"name":       name,
		"T":          w.Type(c.typ),
		"readGroups": gocode.Lines(readGroups...),
		"fields":     gocode.Lines(fields...),
	})
}
