package format

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// An encoding is a way to store a sequence of integers. One may hold another.
type encoding interface {
	table.Sequence
	// loads is the number of loads that it takes to reach one integer.
	loads() int
	// describe returns its words on the part's header line, and tells h which format
	// they need.
	describe(h *headerWriter, at level) string
	blobs(at level) []blob
	// load is the code for integer i.
	load(w *loadWriter, at level, i operand) loaded
}

// A wholeEncoding is one whose data may hold arrays of bytes as they are, each in one
// piece. Only such an encoding is chosen for arrays that are copied or pointed at.
type wholeEncoding interface {
	encoding
	// keepsWhole reports whether it does so for arrays of a length.
	keepsWhole(length int) bool
	// position is where integer i is in its first blob.
	position(w *loadWriter, at level, i operand) operand
}

// readEncoding reads and checks a sequence of count integers of a kind.
func (a *attributeReader) readEncoding(at level, count int, kind table.Kind) (encoding, error) {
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
	return data.withCount(count)
}

// sizeOf is the number of bytes in an encoding's blobs.
func sizeOf(e encoding) int { return totalBytes(e.blobs(level{})) }

// A level is the place of one encoding in a part. Its index is one deeper.
type level struct {
	part  int    // its number among those of the file
	path  string // such as "answer.Name/len"
	depth int

	// For comments: each value is what, for span of the part's units.
	what, unit string
	span       int

	inArrays, hex bool // as for columns
}

// each tells what a value is for, as in "entry" or "128 entries".
func (at level) each() string {
	if at.span == 1 {
		return at.unit
	}
	plural := map[string]string{"entry": "entries", "slot": "slots", "element": "elements"}
	return strconv.Itoa(at.span) + " " + plural[at.unit]
}

func (at level) deeper() level {
	at.depth++
	at.hex = false
	return at
}

// role is "data0", "index0", "index0b" and so on.
func (at level) role() string {
	number := strconv.Itoa(at.part)
	switch at.depth {
	case 0:
		return "data" + number
	case 1:
		return "index" + number
	default:
		return "index" + number + string(rune('a'+at.depth-1))
	}
}

// An attributeReader reads the "name=value" words of a part's header line.
type attributeReader struct {
	words []string // that are left
	blobs blobReader
}

// has reports whether the next word has a name.
func (a *attributeReader) has(name string) bool {
	return len(a.words) > 0 && strings.HasPrefix(a.words[0], name+"=")
}

// take consumes the next word and returns its value, or "" if it has another name.
func (a *attributeReader) take(name string) string {
	if !a.has(name) {
		return ""
	}
	value := strings.TrimPrefix(a.words[0], name+"=")
	a.words = a.words[1:]
	return value
}

// numberBits keeps the sum of two numbers within an int on any target.
const numberBits = 30

// number is take for a count or a size.
func (a *attributeReader) number(name string) (int, error) {
	n, err := strconv.ParseUint(a.take(name), 10, numberBits)
	if err != nil {
		return 0, fmt.Errorf("its %s is missing or malformed", name)
	}
	return int(n), nil
}
