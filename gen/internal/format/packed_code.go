package format

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// A packed table's code has a function for each tree of strings, arrays, slices or
// structs, which builds value i from its columns and from the trees inside it.
// A number is read in place, unless that takes several statements.

func (p *packed) Key(w codeWriter, input int, entry gocode.Operand) code {
	return p.value(w, p.keys[input], entry)
}

// rowOf is the number of an entry's answer, among those that are stored.
func (p *packed) rowOf(w codeWriter, entry gocode.Operand) gocode.Operand {
	if p.rows == nil {
		return entry
	}
	return gocode.Primary(p.word(w, p.rows.column, &table.Type{Kind: table.Int}, entry))
}

func (p *packed) answer(w codeWriter, entry gocode.Operand) code {
	return p.value(w, p.answers, p.rowOf(w, entry))
}

func (p *packed) length(w codeWriter, entry gocode.Operand) code {
	return p.lengthOf(w, p.answers, entry)
}

// returnElement has no helper of its own, which would cost At its inlining.
const returnElement = `
$keepEntry
if uint($i) >= $length {
	panic($message)
}
return $element`

func (p *packed) returnElement(w codeWriter, entry gocode.Operand, i code) code {
	entry = p.rowOf(w, entry)
	var keepEntry code
	length := gocode.Int(p.answers.typ.Len)
	if p.answers.typ.Kind == table.Slice {
		if !entry.IsShort { // it is needed twice
			kept := w.Local("entry")
			keepEntry = gocode.Join(":=", kept, entry.Code)
			entry = gocode.Variable(kept)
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
func (p *packed) unsignedLength(w codeWriter, entry gocode.Operand) code {
	unsigned := &table.Type{Kind: table.Uint}
	if p.hasPlaces {
		return gocode.Call(w.Type(unsigned), w.FromTable(lengthsTable, entry).Index())
	}
	if length := p.wordInPlace(w, p.answers.length, unsigned, entry); length != nil {
		return length
	}
	return w.Convert(unsigned, table.Int, p.length(w, entry))
}

// value reads value number index of a tree.
func (p *packed) value(w codeWriter, t *tree, index gocode.Operand) code {
	if t.typ.Kind.IsWord() {
		return p.word(w, t.words, t.typ, index)
	}
	if t.typ.IsEmpty() { // a loop over an empty array can crash the compiler
		return w.Zero(t.typ)
	}
	suffix := "value" + strconv.Itoa(t.number)
	function := w.HelperFunc(suffix, func(w codeWriter, name code) code {
		return w.Documented(suffix, "returns "+t.what+" for "+t.unit+" i", p.valueFunc(w, t, name))
	})
	return gocode.Call(function, index.Code)
}

func (p *packed) valueFunc(w codeWriter, t *tree, name code) code {
	switch {
	case t.inOnePiece:
		return p.bytesFunc(w, t, name)
	case t.typ.Kind == table.String:
		return p.stringFunc(w, t, name)
	case t.typ.Kind == table.Array:
		return p.arrayFunc(w, t, name)
	case t.typ.Kind == table.Slice:
		return p.sliceFunc(w, t, name)
	default:
		return p.structFunc(w, t, name)
	}
}

const readFunc = `
func $name(i int) $T {
	$bounds
	$steps
	return $value
}`

// stateBounds changes no result. It tells the compiler the length of a data file and the range of i, from which that
// proves nearly every load to lie within the file.
const stateBounds = `
$check
i &= $mask // With the test above, this spares the loads their bounds checks.`

// With fewer loads than this, stating the bounds costs a lookup more than it saves.
const minLoadsForBounds = 6

// boundsOf opens the function that reads a column. It is nil where that would gain nothing.
func (p *packed) boundsOf(w codeWriter, e encoding.Encoding) code {
	if p.layout != table.Embedded || e.Loads() < minLoadsForBounds {
		return nil
	}
	mask := 1<<bits.Len(uint(e.Len()-1)) - 1
	return w.Fill(stateBounds, holes{"check": p.check(w), "mask": gocode.Int(mask)})
}

// word reads integer number index of a column, as a t. That must be the same type each time,
// since a column has one function.
func (p *packed) word(w codeWriter, col *column, t *table.Type, index gocode.Operand) code {
	if value := p.wordInPlace(w, col, t, index); value != nil {
		return value
	}
	suffix := "read" + strconv.Itoa(col.Number)
	function := w.HelperFunc(suffix, func(w codeWriter, name code) code {
		e := p.encodings[col]
		load := w.Loader()
		value := load.As(t, e.Load(load, col.Place, gocode.Variable(w.Local("i"))))
		parts := holes{
			"name":   name,
			"T":      w.Type(t),
			"bounds": p.boundsOf(w, e),
			"steps":  load.Statements(),
			"value":  value,
		}
		return w.Documented(suffix, "returns "+col.What+" for "+col.Unit+" i", w.Fill(readFunc, parts))
	})
	return gocode.Call(function, index.Code)
}

// wordInPlace is word without a function, or nil if the load takes several statements.
func (p *packed) wordInPlace(w codeWriter, col *column, t *table.Type, index gocode.Operand) code {
	load := w.Loader()
	stored := p.encodings[col].Load(load, col.Place, index)
	if load.Statements() != nil {
		return nil
	}
	return load.As(t, stored)
}

// lengthOf is the length of string, array or slice number i.
func (p *packed) lengthOf(w codeWriter, t *tree, i gocode.Operand) code {
	if t.typ.Kind == table.Array {
		return gocode.Int(t.typ.Len)
	}
	if p.hasPlaces && t == p.answers {
		return w.FromTable(lengthsTable, i).Code
	}
	return p.word(w, t.length, &table.Type{Kind: table.Int}, i)
}

// startOf is where the bytes or elements of string, array or slice number i start.
func (p *packed) startOf(w codeWriter, t *tree, i gocode.Operand) code {
	if t.typ.Kind == table.Array {
		return i.With("*", t.typ.Len).Code
	}
	if p.hasPlaces && t == p.answers {
		return w.FromTable(startsTable, i).Code
	}
	return p.word(w, t.start, &table.Type{Kind: table.Int}, i)
}

// elementOf is where element j of array or slice number i is.
func (p *packed) elementOf(w codeWriter, t *tree, i gocode.Operand, j code) gocode.Operand {
	return gocode.Arithmetic(gocode.Join("+", p.startOf(w, t, i), j))
}

const stringFunc = `
func $name(i int) $T {
	j := $start
	return $text
}`

func (p *packed) stringFunc(w codeWriter, t *tree, name code) code {
	i := gocode.Variable(w.Local("i"))
	j := w.Local("j")
	text := p.BytesAt(w, t.text.Suffix(), j, gocode.Join("+", j, p.lengthOf(w, t, i)))
	return w.Fill(stringFunc, holes{
		"name":  name,
		"T":     w.Type(t.typ),
		"start": p.startOf(w, t, i),
		"text":  w.Convert(t.typ, table.String, text),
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

func (p *packed) arrayFunc(w codeWriter, t *tree, name code) code {
	index := p.elementOf(w, t, gocode.Variable(w.Local("i")), w.Local("j"))
	return w.Fill(arrayFunc, holes{"name": name, "T": w.Type(t.typ), "element": p.value(w, t.elem, index)})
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

func (p *packed) sliceFunc(w codeWriter, t *tree, name code) code {
	i := gocode.Variable(w.Local("i"))
	return w.Fill(sliceFunc, holes{
		"name":    name,
		"T":       w.Type(t.typ),
		"isNil":   p.word(w, t.null, &table.Type{Kind: table.Bool}, i),
		"length":  p.lengthOf(w, t, i),
		"start":   p.startOf(w, t, i),
		"element": p.value(w, t.elem, gocode.Arithmetic(gocode.Join("+", i.Code, w.Local("j")))),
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

func (p *packed) structFunc(w codeWriter, t *tree, name code) code {
	if len(t.fields) > fieldsPerFunction {
		return p.wideStructFunc(w, t, name)
	}
	fields := p.fieldValues(w, t.typ.Fields, t.fields)
	return w.Fill(structFunc, holes{"name": name, "T": w.Type(t.typ), "readGroups": nil, "fields": fields})
}

// fieldValues reads value i of each field, as the lines of a struct literal.
func (p *packed) fieldValues(w codeWriter, fields []table.Field, columns []*tree) code {
	lines := make([]code, len(fields))
	for n, field := range fields {
		value := p.value(w, columns[n], gocode.Variable(w.Local("i")))
		lines[n] = w.Fill(structField, holes{"field": gocode.Name(field.Name), "value": value})
	}
	return gocode.Lines(lines...)
}

// wideStructFunc reads the fields in groups, each into a small struct of its own.
func (p *packed) wideStructFunc(w codeWriter, t *tree, name code) code {
	var readGroups, fields []code
	for columns := range slices.Chunk(t.fields, fieldsPerFunction) {
		group := &table.Type{Kind: table.Struct}
		for _, field := range t.typ.Fields[len(fields):][:len(columns)] {
			group.Fields = append(group.Fields, table.Field{Name: field.Name, Type: field.Type})
		}
		suffix := fmt.Sprintf("fields%dx%d", t.number, len(readGroups))
		read := w.HelperFunc(suffix, func(w codeWriter, name code) code {
			values := p.fieldValues(w, group.Fields, columns)
			return w.Fill(structFunc, holes{"name": name, "T": w.Alias(group), "readGroups": nil, "fields": values})
		})
		local := w.Helper(suffix + "v")
		readGroups = append(readGroups, gocode.Join(":=", local, gocode.Call(read, w.Local("i"))))
		for _, field := range group.Fields {
			value := jen.Add(local).Dot(field.Name)
			fields = append(fields, w.Fill(structField, holes{"field": gocode.Name(field.Name), "value": value}))
		}
	}
	return w.Fill(structFunc, holes{
		"name":       name,
		"T":          w.Type(t.typ),
		"readGroups": gocode.Lines(readGroups...),
		"fields":     gocode.Lines(fields...),
	})
}
