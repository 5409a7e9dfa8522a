package format

import "github.com/dave/jennifer/jen"

// A blob is a run of bytes that a packed table needs.
type blob struct {
	role    string // names it, as in "data0"
	meaning string
	data    []byte
	style   style // in source
	// pointedAt makes it a slice of bytes, since no pointer can lead into a string.
	pointedAt bool
}

// A style is a way to write bytes as Go strings.
type style int

const (
	// aligned has a fixed number of hex escapes a line, so that an edit changes few lines.
	aligned style = iota
	// The others are for data that any edit rewrites. dense compiles in half the time,
	// and oneLine keeps a diff short.
	dense
	oneLine
)

// A store is where a packed table's blobs live.
type store interface {
	// describe adds the header's lines for it.
	describe(h *headerWriter)
	// byteAt and bytesAt are the code for a byte of a blob, and for a slice of them.
	// A nil bound is left out.
	byteAt(f *file, role string, at jen.Code) *jen.Statement
	bytesAt(f *file, role string, bounds ...*jen.Statement) *jen.Statement
	// render returns the table's files, once all its code is in f.
	render(f *file) ([]File, error)
}

// A blobReader is the reading side of a store.
type blobReader func(role string) ([]byte, error)
