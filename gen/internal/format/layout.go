package format

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// Beyond these, rows are too many to read and compile slowly.
const (
	maxAutoEntries = 4096
	maxAutoValues  = 65536
)

// A reader is the code that reads an entry's answer, given its number.
type reader interface {
	// answer is the caller's own copy.
	answer(f *file, entry *jen.Statement) jen.Code
	// length and element serve arrays and slices. element returns, or panics if i is
	// out of range.
	length(f *file, entry *jen.Statement) jen.Code
	element(f *file, entry, i *jen.Statement) []jen.Code
}

// A layout is the form that answers take in a file.
type layout interface {
	reader
	name() table.Layout
	bytes() int
	// describe adds the header's lines after the layout's name.
	describe(h *headerWriter)
	// render returns the source, with the data at its end.
	render(f *file) ([]byte, error)
}

func chooseLayout(t *table.Table, options Options) (layout, error) {
	entries, asked := t.Domain.Len(), options.Layout
	size := t.Answers.Size(entries)
	if err := asked.CheckSize(size); err != nil {
		return nil, err
	}
	if asked == table.Rows || asked == table.Auto && entries <= maxAutoEntries && size.Values <= maxAutoValues {
		if l, err := newRows(t, size); err == nil || asked == table.Rows {
			return l, err
		}
	}
	return newPacked(t)
}
