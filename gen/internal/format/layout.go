package format

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// Beyond these, rows are too many to read and compile slowly.
const (
	maxAutoEntries = 4096
	maxAutoValues  = 65536
	maxAutoBytes   = 1 << 20
)

// A reader is the code that reads an entry's answer, given its number.
type reader interface {
	// answer is the caller's own copy.
	answer(f *file, entry *jen.Statement) jen.Code
	// length and element serve arrays and slices. element returns, or panics if i is
	// out of range.
	length(f *file, entry *jen.Statement) jen.Code
	element(f *file, at location, i *jen.Statement) []jen.Code
	// ref points into the table.
	ref(f *file, entry *jen.Statement) jen.Code
}

// A layout is the form that entries take in a file. It is also the store of their
// domain's blobs.
type layout interface {
	reader
	store
	name() table.Layout
	bytes() int
	loads() int
	// key reads one input of an entry, where the domain has them stored.
	key(f *file, input int, entry *jen.Statement) jen.Code
}

func chooseLayout(t *table.Table, options Options) (domain, layout, error) {
	asked, size := options.Layout, t.Size()
	if err := asked.CheckSize(size); err != nil {
		return nil, nil, err
	}
	suitsRows := t.Domain.Len() <= maxAutoEntries && size.Values <= maxAutoValues && size.Bytes <= maxAutoBytes && options.Optimize != table.Smallest
	if options.API.Ref {
		suitsRows = table.Rows.CheckSize(size) == nil
	}
	if asked == table.Rows || asked == table.Auto && suitsRows {
		switch err := checkRows(t, size); {
		case err == nil:
			d, e := arrange(t, true, options.Optimize)
			return d, newRows(t, e, size), nil
		case asked == table.Rows:
			return nil, nil, err
		}
	}
	d, e := arrange(t, false, options.Optimize)
	l, err := newPacked(d, e, options)
	return d, l, err
}
