package blob

import "slices"

// A Blob is a run of bytes that a table's code reads.
type Blob struct {
	Suffix  string // names it, as in "data0"
	Meaning string // what it holds and how that is indexed, for its comment
	Data    []byte
	Style   Style  // of a string in the Go file
	Array   *Array // nil for a string
	// IsText is for the bytes of strings, which must be in a Go string.
	IsText bool
	// PointedAt is for bytes that must be in a slice, since no pointer can lead into a string.
	PointedAt bool
}

// TotalBytes adds up their data.
func TotalBytes(blobs []Blob) int {
	total := 0
	for _, b := range blobs {
		total += len(b.Data)
	}
	return total
}

// A Style is a way to write bytes as Go strings.
type Style int

const (
	// Aligned has a fixed number of hex escapes a line, so that an edit changes few lines.
	Aligned Style = iota
	// Dense is for data that any edit rewrites. It compiles in half the time.
	Dense
)

// WithStyle returns copies that have a style.
func WithStyle(blobs []Blob, s Style) []Blob {
	styled := slices.Clone(blobs)
	for i := range styled {
		styled[i].Style = s
	}
	return styled
}

// A Reader is the reading side of a store.
type Reader func(suffix string) ([]byte, error)
