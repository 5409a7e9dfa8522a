package format

import (
	"slices"

	"github.com/dave/jennifer/jen"
)

// A blob is a run of bytes that a table's code reads.
type blob struct {
	role    string // names it, as in "data0"
	meaning string // what it holds and how that is indexed, for its comment
	data    []byte
	style   style       // of a string in the source
	array   *arrayShape // nil for a string
	// isText is for the bytes of strings, which must be in a Go string.
	isText bool
	// pointedAt is for bytes that must be in a slice, since no pointer can lead into a string.
	pointedAt bool
}

func totalBytes(blobs []blob) int {
	total := 0
	for _, b := range blobs {
		total += len(b.data)
	}
	return total
}

// A style is a way to write bytes as Go strings.
type style int

const (
	// aligned has a fixed number of hex escapes a line, so that an edit changes few lines.
	aligned style = iota
	// dense is for data that any edit rewrites. It compiles in half the time.
	dense
	// oneLine is for such data beside rows, where it keeps a diff short.
	oneLine
)

func withStyle(blobs []blob, s style) []blob {
	styled := slices.Clone(blobs)
	for i := range styled {
		styled[i].style = s
	}
	return styled
}

// A store is where a table's blobs live.
type store interface {
	// describe adds the header's lines for it.
	describe(h *headerWriter)
	// check is that of answerCode.
	check(w codeWriter) code
	// byteAt is the code for one byte of a blob, or for one element if that is an array.
	byteAt(w codeWriter, role string, offset code) code
	// bytesAt is the code for a slice of a blob. A nil bound is left out.
	bytesAt(w codeWriter, role string, bounds ...code) code
	// files returns the table's files, once all its code is written.
	files(w codeWriter) ([]File, error)
}

// sliceOf is a slice expression. A nil bound is left out.
func sliceOf(whole code, bounds []code) code {
	return jen.Add(whole).IndexFunc(func(g *jen.Group) {
		for _, bound := range bounds {
			if bound == nil {
				g.Empty()
			} else {
				g.Add(bound)
			}
		}
	})
}

// A blobReader is the reading side of a store.
type blobReader func(role string) ([]byte, error)
