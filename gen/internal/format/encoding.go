package format

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// An encoding is a way to store a sequence of integers. One may hold another.
type encoding interface {
	table.Sequence
	loads() int
	// describe returns its words on the column's header line.
	describe(h *headerWriter, at level) string
	blobs(at level) []blob
	// load is the code for integer i.
	load(l *loader, at level, i operand) loaded
}

// readEncoding reads and checks a sequence of count integers of a kind.
func (a *attributes) readEncoding(at level, count int, kind table.Kind) (encoding, error) {
	switch {
	case at.depth == 0 && a.has("minus"):
		return a.readDifference(at, count, kind)
	case at.depth == 0 && a.has("keep"):
		return a.readTail(at, count, kind)
	}
	data, err := a.readFlat(at, kind)
	if err != nil {
		return nil, err
	}
	if a.has("block") {
		return a.readBlocks(at, count, data)
	}
	return data, data.hold(count)
}

func sizeOf(e encoding) (bytes int) {
	for _, b := range e.blobs(level{}) {
		bytes += len(b.data)
	}
	return bytes
}

// A level names the blobs of one encoding in a column. Its index is one deeper.
type level struct {
	column int
	path   string // such as "answer.Name/len"
	depth  int
}

func (at level) deeper() level { return level{at.column, at.path, at.depth + 1} }

// role is "data0", "index0", "index0b" and so on.
func (at level) role() string {
	switch number := strconv.Itoa(at.column); at.depth {
	case 0:
		return "data" + number
	case 1:
		return "index" + number
	default:
		return "index" + number + string(rune('a'+at.depth-1))
	}
}

// attributes are the "name=value" words of a header line that is being read.
type attributes struct {
	words []string
	blob  blobReader
}

func (a *attributes) has(name string) bool {
	return len(a.words) > 0 && strings.HasPrefix(a.words[0], name+"=")
}

// take returns "" unless the next word has that name.
func (a *attributes) take(name string) (value string) {
	if a.has(name) {
		value, a.words = a.words[0][len(name)+1:], a.words[1:]
	}
	return value
}

// number allows 30 bits, which keeps a sum of two within an int on any target.
func (a *attributes) number(name string) (int, error) {
	n, err := strconv.ParseUint(a.take(name), 10, 30)
	if err != nil {
		return 0, fmt.Errorf("its %s is missing or malformed", name)
	}
	return int(n), nil
}

// A loader writes the body of a function that reads one integer.
type loader struct {
	*file
	body  *jen.Group
	style loadStyle
	lets  int
}

// A loadStyle tells which widths are read through encoding/binary, which costs the
// inliner less than shifts do. Those merge into a load that is up to a cycle quicker.
type loadStyle int

const (
	quick   loadStyle = iota // 64 bits
	compact                  // 32 too
	tight                    // 16 too, and in the fewest words
)

// An operand is an int in generated code.
type operand struct {
	code     *jen.Statement
	compound bool // needs parentheses in arithmetic
	spare    bool // a variable that nothing reads afterwards
}

func (o operand) term() *jen.Statement {
	if o.compound {
		return jen.Parens(o.code)
	}
	return o.code.Clone()
}

// let keeps a value in a variable: in old, if that is spare.
func (l *loader) let(old operand, value jen.Code) operand {
	if old.spare {
		l.body.Add(old.code).Op("=").Add(value)
		return old
	}
	l.lets++
	name := jen.Id(l.fresh("i"+strconv.Itoa(l.lets), l.params...))
	l.body.Add(name).Op(":=").Add(value)
	return operand{code: name, spare: true}
}

// A loaded integer is an expression of a predeclared type, with a base to add.
type loaded struct {
	code *jen.Statement
	kind table.Kind
	base uint64
}

// as adds the base to a loaded integer and gives it its type.
func (l *loader) as(t *table.Type, stored loaded) *jen.Statement {
	if t.Kind == table.Bool { // one bit always spans a bool, so it has no base
		return l.convert(t, table.Bool, stored.code.Op("!=").Lit(0))
	}
	integer := t
	if t.Kind.IsFloat() {
		integer = &table.Type{Kind: t.Kind.Stored()}
	}
	value := l.convert(integer, stored.kind, stored.code)
	if stored.base != 0 {
		value.Op("+").Op(integer.Kind.Format(stored.base))
	}
	if t.Kind.IsFloat() {
		fromBits := l.standard("math", "Float"+strconv.Itoa(t.Kind.Bits())+"frombits")
		return l.convert(t, t.Kind, fromBits.Call(value))
	}
	return value
}
