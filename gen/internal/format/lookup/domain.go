package lookup

import (
	"math"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// A Domain is how a file tells which entries exist, and how its code finds one.
type Domain interface {
	// Entries returns what the file has to store.
	Entries() Entries
	// Describe adds the header's lines for the inputs.
	Describe(h *header.Writer, schema table.Schema)
	// Remarks tells a user of the form that the entries have, where that is not the plainest.
	Remarks(t *table.Table) []string
	DomainCode
}

// DomainCode is the code that goes from inputs to an entry's number.
type DomainCode interface {
	// Covers tells a program's reader which keys there are.
	Covers(inputs []table.Input) string
	// Declare adds what comes above the accessors.
	Declare(w Writer)
	// Locate finds the entry that an accessor's parameters select. miss is the
	// statement that leaves the accessor if there is none.
	Locate(w Writer, miss code) Location
	// Count is the number of entries.
	Count(w Writer) code
	// Each is a loop over the entries in ascending order, with visit as its body.
	Each(w Writer, visit Visit) code
}

// A Visit is the body of a loop over entries. It does not use the entry if the answers have no size, so a
// loop must not declare a variable for that alone.
type Visit func(entry gocode.Operand, inputs []code) code

// Entries are what a file stores, in the order of their numbers in it.
type Entries struct {
	Count       int
	Keys        []*table.Values // none if an entry's number tells its inputs
	Answers     *table.Values
	AreSqueezed bool        // Keys holds the words of whole keys, and not the inputs
	Guides      []Guide     // in place of Keys
	Blobs       []blob.Blob // that the domain's code reads
	Tables      []blob.Blob // small ones, which are arrays in the Go file in any layout
	Loads       int         // that the domain's code takes, beside one of each guide
	ReadBlob    blob.Reader // in place of Blobs, in packed entries that were read

	Shape        encoding.Shape
	MayShareRows bool // for entries whose numbers tell their inputs
}

// A Guide is a column that leads from a key to its entry. Code reads it as it would a key's.
type Guide struct {
	Path       string // its name in the header
	What, Unit string // for comments: it holds what for each unit
	Kind       table.Kind
	Count      int
	Values     table.Column
	Shape      encoding.Shape
}

// A Packing is some entries in the packed layout.
type Packing interface {
	// Bytes is the size of the data, or [TooLarge].
	Bytes() int
}

// TooLarge is the size of a packing that is over its limit.
const TooLarge = math.MaxInt32

// A Packer packs entries for a goal, so that a domain can choose among its forms.
type Packer[P Packing] func(Entries, table.Optimize) P

// AnyCount stands for a count that only the data can tell.
const AnyCount = -1

// A DomainReader is a domain whose header lines are read.
type DomainReader interface {
	// Stored tells the types of the keys in the file, and how many entries it has, or AnyCount.
	Stored() (keys []*table.Type, count int)
	// Guides lists those in the file, without their values.
	Guides() []Guide
	// Finish returns the domain, and the answers in its order.
	Finish(e Entries) (table.Domain, *table.Values, error)
}

// Best packs entries for a goal. For size it also tries the others, each of which has forms that may
// happen to be smaller.
func (pack Packer[P]) Best(entries Entries, goal table.Optimize) P {
	best := pack(entries, goal)
	if goal != table.Smallest {
		return best
	}
	for _, other := range []table.Optimize{table.Balanced, table.Speed} {
		if rival := pack(entries, other); rival.Bytes() < best.Bytes() {
			best = rival
		}
	}
	return best
}
