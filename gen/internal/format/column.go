package format

import (
	"strconv"

	"example.com/answertable/gen/internal/table"
)

// A column is the shape of a [table.Column] in a packed file: the parts that hold
// its values, and the columns inside it. Its type decides which of them it has.
type column struct {
	typ    *table.Type
	number int // among all the columns of the file
	// For comments: it holds what for each unit.
	what, unit string

	words, null, length, start, text *part

	elem   *column
	fields []*column
	// inOnePiece marks an array of bytes that is copied, or pointed at, as a whole.
	inOnePiece bool
}

// A part is one sequence of integers, and one line of a header.
type part struct {
	level
	kind table.Kind
}

// columns numbers all the columns and parts of one file.
type columns struct {
	count int
	parts []*part
	// wholeArrays is set if arrays of bytes should each stay in one piece.
	wholeArrays bool
	// inArrays is set if small parts should be arrays of integers in the source, and hex if
	// unsigned answers should be in hex there.
	inArrays, hex bool
}

// add returns the column for a type. path names it, as in "answer.Moves", and unit is what
// it has a value for, as in "entry".
func (all *columns) add(t *table.Type, path, unit string) *column {
	c := &column{typ: t, number: all.count, inOnePiece: all.wholeArrays && t.IsByteArray()}
	c.what = inWords(path)
	c.unit = unit
	all.count++
	addPart := func(suffix string, kind table.Kind, what string) *part {
		at := level{part: len(all.parts), path: path + suffix, what: what, unit: unit, span: 1, inArrays: all.inArrays}
		all.parts = append(all.parts, &part{level: at, kind: kind})
		return all.parts[at.part]
	}
	switch {
	case t.Kind.IsFloat():
		c.words = addPart("", t.Kind, "the bits of "+c.what)
		c.words.hex = true
	case t.Kind.IsWord():
		c.words = addPart("", t.Kind, c.what)
		c.words.hex = all.hex
	case t.Kind == table.String:
		c.length = addPart("/len", table.Uint32, "the length of "+c.what)
		c.start = addPart("/start", table.Uint32, "the start of "+c.what+" in its text")
		c.text = addPart("/text", table.Uint8, "the text of "+c.what+" for every "+unit+", end to end")
	case t.Kind == table.Slice:
		c.null = addPart("/nil", table.Bool, "whether "+c.what+" is nil")
		c.length = addPart("/len", table.Uint32, "the length of "+c.what)
		c.start = addPart("/start", table.Uint32, "the number of the first element of "+c.what)
	}
	if t.Elem != nil {
		c.elem = all.add(t.Elem, path+"[]", "element")
	}
	if c.inOnePiece { // which a string can give, and an array cannot
		c.elem.words.inArrays = false
	}
	for _, field := range t.Fields {
		c.fields = append(c.fields, all.add(field.Type, path+"."+field.Name, unit))
	}
	return c
}

// inWords is a path as it stands in a sentence.
func inWords(path string) string {
	switch path {
	case answerPath:
		return "the answer"
	case answerPath + "[]":
		return "the value"
	}
	return path
}

// answerPath names the column of the answers.
const answerPath = "answer"

// keyPath names the column of a stored input.
func keyPath(input int) string { return "key" + strconv.Itoa(input) }
