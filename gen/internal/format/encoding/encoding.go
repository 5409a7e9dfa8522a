package encoding

import (
	"strconv"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// An Encoding is a way to store a column. One may hold another.
type Encoding interface {
	table.Column
	// Loads is the number of loads that it takes to reach one integer.
	Loads() int
	// Describe returns its attributes on the column's header line, and tells h which format
	// they need.
	Describe(h *header.Writer, at Place) string
	Blobs(at Place) []blob.Blob
	// Load is the code for integer i.
	Load(w *Loader, at Place, i gocode.Operand) Loaded
}

// InPieces is an encoding whose data may hold arrays of bytes as they are, each in one
// piece. Only such an encoding is chosen for arrays that are copied or pointed at.
type InPieces interface {
	Encoding
	// keepsInOnePiece reports whether it does so for arrays of a length.
	keepsInOnePiece(length int) bool
	// Position is where integer i is in its first blob.
	Position(w *Loader, at Place, i gocode.Operand) gocode.Operand
}

// Size is the number of bytes in an encoding's blobs.
func Size(e Encoding) int { return blob.TotalBytes(e.Blobs(Place{})) }

// A Place is where one encoding stands in a column. Its index is one deeper.
type Place struct {
	Number int    // its number among those of the file
	Path   string // such as "answer.Name/len"
	depth  int
	part   string // an "a" for each curve whose anchors it is in

	// For comments: each value is what, for one of the column's units, or in an index for
	// stride of them.
	What, Unit string
	stride     int

	InArrays, Hex bool // whether small data is an array of integers in the Go file, and in hex there
}

// each tells what a value is for, as in "entry" or "128 entries".
func (at Place) each() string {
	if at.stride == 0 {
		return at.Unit
	}
	if at.Unit == "entry" {
		return strconv.Itoa(at.stride) + " entries"
	}
	return strconv.Itoa(at.stride) + " " + at.Unit + "s"
}

func (at Place) deeper() Place {
	at.depth++
	at.Hex = false
	return at
}

// Suffix is "data0", "index0", "index0b" and so on, or for the anchors of a curve "data0a" and "index0ab".
func (at Place) Suffix() string {
	number := strconv.Itoa(at.Number) + at.part
	switch at.depth {
	case 0:
		return "data" + number
	case 1:
		return "index" + number
	default:
		return "index" + number + string(rune('a'+at.depth-1))
	}
}

// Nearly every function here uses these two.
type (
	code  = gocode.Code
	holes = gocode.Holes
)
