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
}

// add returns the column for a type. path names it, as in "answer.Moves".
func (all *columns) add(t *table.Type, path string) *column {
	c := &column{typ: t, number: all.count, inOnePiece: all.wholeArrays && t.IsByteArray()}
	all.count++
	switch {
	case t.Kind.IsWord():
		c.words = all.addPart(path, t.Kind)
	case t.Kind == table.String:
		c.length = all.addPart(path+"/len", table.Uint32)
		c.start = all.addPart(path+"/start", table.Uint32)
		c.text = all.addPart(path+"/text", table.Uint8)
	case t.Kind == table.Slice:
		c.null = all.addPart(path+"/nil", table.Bool)
		c.length = all.addPart(path+"/len", table.Uint32)
		c.start = all.addPart(path+"/start", table.Uint32)
	}
	if t.Elem != nil {
		c.elem = all.add(t.Elem, path+"[]")
	}
	for _, field := range t.Fields {
		c.fields = append(c.fields, all.add(field.Type, path+"."+field.Name))
	}
	return c
}

func (all *columns) addPart(path string, kind table.Kind) *part {
	p := &part{level: level{part: len(all.parts), path: path}, kind: kind}
	all.parts = append(all.parts, p)
	return p
}

// answerPath names the column of the answers.
const answerPath = "answer"

// keyPath names the column of a stored input.
func keyPath(input int) string { return "key" + strconv.Itoa(input) }
