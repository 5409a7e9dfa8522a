package format

import (
	"fmt"
	"strconv"

	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// A tree is a [table.Values] as a packed file has it: the columns that hold the values, and
// a tree for their elements or for each of their fields. The type decides which there are.
type tree struct {
	typ    *table.Type
	number int // among all the trees of the file
	// For comments: it holds what for each unit.
	what, unit string

	words, null, length, start, text *column

	elem   *tree
	fields []*tree
	// inOnePiece marks an array of bytes that is copied, or pointed at, as a whole.
	inOnePiece bool
}

// A column is one list of integers, and one line of a header.
type column struct {
	encoding.Place
	kind table.Kind
}

// A forest numbers all the trees and columns of one file.
type forest struct {
	count   int
	columns []*column
	keys    int // the number of trees that a key takes
	// inPieces is set if arrays of bytes should each stay in one piece.
	inPieces bool
	// inArrays is set if small columns should be arrays of integers in the Go file, and hex
	// if unsigned answers should be in hex there.
	inArrays, hex bool
}

// add returns the tree for a type. path names it, as in "answer.Moves", and unit is what
// it has a value for, as in "entry".
func (f *forest) add(typ *table.Type, path, unit string) *tree {
	t := &tree{typ: typ, number: f.count, inOnePiece: f.inPieces && typ.IsByteArray()}
	t.what = f.inProse(path)
	t.unit = unit
	f.count++
	addColumn := func(suffix string, kind table.Kind, what string) *column {
		at := encoding.Place{Number: len(f.columns), Path: path + suffix, What: what, Unit: unit, InArrays: f.inArrays}
		f.columns = append(f.columns, &column{Place: at, kind: kind})
		return f.columns[at.Number]
	}
	switch {
	case typ.Kind.IsFloat():
		t.words = addColumn("", typ.Kind, "the bits of "+t.what)
		t.words.Hex = true
	case typ.Kind.IsWord():
		t.words = addColumn("", typ.Kind, t.what)
		t.words.Hex = f.hex
	case typ.Kind == table.String:
		t.length = addColumn("/len", table.Uint32, "the length of "+t.what)
		t.start = addColumn("/start", table.Uint32, "the start of "+t.what+" in its text")
		t.text = addColumn("/text", table.Uint8, "the text of "+t.what+" for every "+unit+", end to end")
	case typ.Kind == table.Slice:
		t.null = addColumn("/nil", table.Bool, "whether "+t.what+" is nil")
		t.length = addColumn("/len", table.Uint32, "the length of "+t.what)
		t.start = addColumn("/start", table.Uint32, "the number of the first element of "+t.what)
	}
	if typ.Elem != nil {
		t.elem = f.add(typ.Elem, path+"[]", "element")
	}
	if t.inOnePiece { // which a string can give, and an array cannot
		t.elem.words.InArrays = false
	}
	for _, field := range typ.Fields {
		t.fields = append(t.fields, f.add(field.Type, path+"."+field.Name, unit))
	}
	return t
}

// addRows returns the column that tells which of the distinct answers each unit has.
func (f *forest) addRows(unit string) *column {
	const what = "the number of a distinct answer"
	at := encoding.Place{Number: len(f.columns), Path: "row", What: what, Unit: unit, InArrays: f.inArrays}
	f.columns = append(f.columns, &column{Place: at, kind: table.Uint32})
	return f.columns[at.Number]
}

// addGuide returns the tree of a guide, which is one column.
func (f *forest) addGuide(g lookup.Guide) *tree {
	t := f.add(&table.Type{Kind: g.Kind}, g.Path, g.Unit)
	t.words.What = g.What
	return t
}

// inProse is a path as it stands in a sentence.
func (f *forest) inProse(path string) string {
	switch path {
	case answerPath:
		return "the answer"
	case answerPath + "[]":
		return "the value"
	}
	for input := range f.keys {
		if path == keyPath(input) && f.keys == 1 {
			return "the key"
		}
		if path == keyPath(input) {
			return fmt.Sprintf("part %d of the key", input+1)
		}
	}
	return path
}

// answerPath names the tree of the answers.
const answerPath = "answer"

// keyPath names the tree of a stored input.
func keyPath(input int) string { return "key" + strconv.Itoa(input) }
