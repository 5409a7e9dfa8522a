package format

import (
	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// Beyond these, rows are too many to read and compile slowly.
const (
	maxAutoEntries = 4096
	maxAutoValues  = 65536
	maxAutoBytes   = 1 << 20
)

// answerCode is the code that reads an entry's answer, given the entry's number.
type answerCode interface {
	// check panics if the data is not what the code was written for. It is nil where the
	// two are in one file.
	check(w codeWriter) code
	// answer is the caller's own copy, unless the config has copy = false.
	answer(w codeWriter, entry gocode.Operand) code
	// length is that of an array or a slice.
	length(w codeWriter, entry gocode.Operand) code
	// returnElement returns element i of one, or panics if i is out of range.
	returnElement(w codeWriter, entry gocode.Operand, i code) code
	// ref points into the table.
	ref(w codeWriter, entry gocode.Operand) code
}

// A layout is the form that entries take in a file. It is also the store of their
// domain's blobs.
type layout interface {
	answerCode
	store
	name() table.Layout
	bytes() int // of data in a program
	loads() int // the most that it takes to reach one number
	// key reads one input of an entry, where the domain has them stored.
	key(w codeWriter, input int, entry gocode.Operand) code
}

// chooseLayout lays a table out as the options ask, and decides for auto.
func chooseLayout(t *table.Table, options Options) (domain, layout, error) {
	size := t.Size()
	if err := options.Layout.CheckSize(size); err != nil {
		return nil, nil, err
	}
	inRows := options.Layout == table.Auto && suitsRows(t, size, options) && checkRows(t, size) == nil
	if options.Layout == table.Rows {
		if err := checkRows(t, size); err != nil {
			return nil, nil, err
		}
		inRows = true
	}
	if inRows {
		d, stored := arrange(t, table.Rows, options.Optimize)
		return d, newRows(t, stored, size), nil
	}
	d, stored := arrange(t, table.Packed, options.Optimize)
	l, err := newPacked(stored, options)
	return d, l, err
}

// suitsRows reports whether auto should choose rows.
func suitsRows(t *table.Table, size table.Size, options Options) bool {
	if options.API.Ref {
		return table.Rows.CheckSize(size) == nil
	}
	mostValues := int64(maxAutoValues)
	if options.Optimize == table.Speed { // packed, they would be an array as long, and slower to index
		mostValues = blob.MaxArrayValues
	}
	isSmall := t.Domain.Len() <= maxAutoEntries && size.Values <= mostValues && size.Bytes <= maxAutoBytes
	return isSmall && options.Optimize != table.Smallest
}
