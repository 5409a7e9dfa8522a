package table

import (
	"errors"
	"fmt"
	"math/big"
)

// Limits on one table.
const (
	MaxInputs          = 8
	MaxLeaves          = 256 // of a whole key
	MaxEntries         = 1 << 24
	MaxEmbeddedEntries = 1 << 28   // over ranges
	MaxBytes           = 256 << 20 // answers before packing
	MaxPackedBytes     = 32 << 20
	MaxRowValues       = 1 << 20
	MaxTypeDepth       = 64
	MaxTypeNodes       = 1 << 14 // fields and elements of the answer type, at all depths
)

// Errors for a table that is too large.
var (
	ErrTooLarge = errors.New("the answers are over the limit of 256 MiB before packing; " +
		"narrow the ranges or shrink the answers")
	ErrTooLargePacked = errors.New("the answers are over the limit of 32 MiB after packing; " +
		`narrow the ranges, shrink the answers, or set layout = "embedded"`)
	ErrTooLargeAsRows = fmt.Errorf("the answers are over the limit of 32 MiB as rows, where a repeated string is "+
		"stored each time; narrow the ranges, or %w", ErrNeedsPacking)
	ErrTooManyValues = fmt.Errorf("the answers are over the limit of 1,048,576 values as rows; %w", ErrNeedsPacking)
)

// ErrNeedsPacking is the remedy in an error for answers that rows cannot hold.
var ErrNeedsPacking = errors.New(`set layout = "packed" or "auto"`)

// Limit returns the largest size that answers may have in the layout.
func (l Layout) Limit() Size {
	if l == Rows {
		return Size{Bytes: MaxPackedBytes, Values: MaxRowValues}
	}
	return Size{Bytes: MaxBytes, Values: MaxBytes}
}

// CheckSize refuses a size above Limit.
func (l Layout) CheckSize(size Size) error {
	switch limit := l.Limit(); {
	case size.Bytes > MaxBytes:
		return ErrTooLarge
	case size.Values > limit.Values:
		return ErrTooManyValues
	case size.Bytes > limit.Bytes:
		return l.ErrTooManyBytes()
	}
	return nil
}

// ErrTooManyBytes is the error for more bytes than Limit allows.
func (l Layout) ErrTooManyBytes() error {
	if l == Rows {
		return ErrTooLargeAsRows
	}
	return ErrTooLarge
}

// MaxEntries is the most that a table over ranges may have in the layout.
func (l Layout) MaxEntries() int {
	if l == Embedded {
		return MaxEmbeddedEntries
	}
	return MaxEntries
}

// CheckEntries refuses a count that no layout allows.
func CheckEntries(entries *big.Int) error {
	if entries.Cmp(big.NewInt(MaxEmbeddedEntries)) > 0 {
		return fmt.Errorf("the inputs span %v entries, over the limit of 16,777,216, or 268,435,456 if embedded",
			entries)
	}
	return nil
}

// NarrowOrSpan is the remedy for ranges that [CheckEntries] refuses.
const NarrowOrSpan = "narrow the ranges; or, if long runs of inputs share an answer, " +
	`list those runs, and freeze the list with from and span = "From..To"`

// CheckBox refuses a table with too many entries for a layout. It suggests embedding only where
// that would do.
func (a API) CheckBox(box Box, layout Layout) error {
	const fewer = "use fewer inputs or narrower ones, or split the table"
	if err := CheckEntries(box.Entries()); err != nil {
		return fmt.Errorf("%w; %s", err, fewer)
	}
	if a.HasHoles && box.Len() > MaxEntries {
		return fmt.Errorf("the inputs span %d entries, over the limit of 16,777,216 for a table with holes; "+
			"narrow the ranges, or give the holes an answer of their own", box.Len())
	}
	if box.Len() <= layout.MaxEntries() {
		return nil
	}
	remedy := `set layout = "embedded", which holds up to 268,435,456`
	if a.Answer.MinSize().Times(box.Len()).Bytes > MaxBytes {
		remedy = "its answers are over 256 MiB too, so " + fewer
	} else if a.NeedsRows() {
		remedy += ", and remove " + a.WhyRows()
	}
	return fmt.Errorf("the inputs span %d entries, over the limit of 16,777,216; %s", box.Len(), remedy)
}
