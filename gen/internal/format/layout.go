package format

import (
	"fmt"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// Beyond these, rows are too many to read and compile slowly.
const (
	maxAutoEntries = 4096
	maxAutoValues  = 65536
	maxAutoText    = 1 << 20 // bytes in the Go file
	// maxQuickText is for speed, which allows twice the values, and gains from rows.
	maxQuickText = 4 << 20
)

// maxRowsText is about what the largest packed table takes in its Go file.
const maxRowsText = 144 << 20

var errRowsTooLong = fmt.Errorf("the rows are over the limit of 144 MiB in the Go file; "+
	"shorten the names of their fields and constants, or %w", table.ErrNeedsPacking)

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
	blobStore
	lookup.Data
	name() table.Layout
	Bytes() int // of data in a program
	remarks() []string
	loads() int // the most that it takes to reach one number
}

// autoRowsText is the most text that rows may take under auto, or 0 if the table must be packed.
func autoRowsText(t *table.Table, size table.Size, options Options) int {
	mostValues, mostText := int64(maxAutoValues), maxAutoText
	if options.Optimize == table.Speed { // packed, they would be an array as long, and slower to index
		mostValues, mostText = blob.MaxArrayValues, maxQuickText
	}
	isSmall := t.Domain.Len() <= maxAutoEntries && size.Values <= mostValues && size.Bytes <= int64(mostText)
	switch {
	case options.API.Ref && table.Rows.CheckSize(size) == nil:
		mostText = maxRowsText
	case !isSmall || options.Optimize == table.Smallest:
		return 0
	case options.API.HasHolesInRanges(): // whose rows need keys and a hash
		return 0
	}
	if checkRows(t) != nil {
		return 0
	}
	return mostText
}
