package layout

import (
	"errors"
	"fmt"
	"math/bits"

	"example.com/answertable/gen/internal/table"
)

// Validate checks packed columns that came from a file, so that reading any
// value afterwards stays in bounds. It allocates nothing for the values.
func Validate(t *table.Table) error {
	for _, part := range t.Answers.Parts() {
		if err := validateInts(part.Ints, part.Kind); err != nil {
			return fmt.Errorf("column %s: %w", part.Path, err)
		}
	}
	entries := t.Inputs.Entries()
	v := validator{budget: table.MaxBytes}
	if err := v.column(t.Answers, int64(entries)); err != nil {
		return err
	}
	return table.Packed.CheckSize(t.Answers.Size(entries))
}

func validateInts(s *table.Ints, kind table.Kind) error {
	if bits.OnesCount(uint(s.Width)) != 1 || s.Width > kind.Bits() {
		return fmt.Errorf("a width of %d bits does not fit %s", s.Width, kind)
	}
	if s.Index == nil {
		if want := table.DataLen(s.Count, s.Width); int64(len(s.Data)) != want {
			return fmt.Errorf("it has %d bytes of data, but the header calls for %d", len(s.Data), want)
		}
		return nil
	}
	blockBytes := table.DataLen(s.Block, s.Width)
	if bits.OnesCount(uint(s.Block)) != 1 || s.Block*s.Width%8 != 0 || int64(len(s.Data))%blockBytes != 0 {
		return fmt.Errorf("its %d bytes of data are not whole blocks of %d values", len(s.Data), s.Block)
	}
	if err := validateInts(s.Index, table.Uint32); err != nil {
		return fmt.Errorf("index: %w", err)
	}
	blocks := uint64(int64(len(s.Data)) / blockBytes)
	for i := range s.Index.Count {
		if s.Index.At(i) >= blocks {
			return fmt.Errorf("its index names block %d of %d", s.Index.At(i), blocks)
		}
	}
	return nil
}

// A validator stops once the columns claim more values than any table may have,
// since shared blocks let a small file claim a great many.
type validator struct{ budget int64 }

// column checks that c holds count values.
func (v *validator) column(c *table.Column, count int64) error {
	t := c.Type
	if t.Kind.IsWord() || t.Kind == table.String || t.Kind == table.Slice {
		v.budget -= count
	}
	if v.budget < 0 || count > table.MaxBytes {
		return table.ErrTooLarge
	}
	switch t.Kind {
	case table.Struct:
		for _, field := range c.Fields {
			if err := v.column(field, count); err != nil {
				return err
			}
		}
		return nil
	case table.Array:
		return v.column(c.Elem, count*int64(t.Len))
	case table.Slice:
		elements, err := validateSlices(c, count)
		if err != nil {
			return err
		}
		return v.column(c.Elem, elements)
	case table.String:
		return validateStrings(c, count)
	default:
		return checkCounts(count, &c.Words)
	}
}

func validateSlices(c *table.Column, count int64) (elements int64, err error) {
	if err := checkCounts(count, &c.Nil, &c.Len, &c.Start); err != nil {
		return 0, err
	}
	for i := range c.Len.Count {
		length := c.Len.At(i)
		if length > 0 && (c.Nil.At(i) != 0 || c.Start.At(i) != uint64(elements)) {
			return 0, errors.New("a slice's start or nil flag does not agree with the lengths")
		}
		elements += int64(length)
	}
	return elements, nil
}

func validateStrings(c *table.Column, count int64) error {
	if err := checkCounts(count, &c.Len, &c.Start); err != nil {
		return err
	}
	if c.Text.Width != 8 || c.Text.Base != 0 || c.Text.Index != nil {
		return errors.New("a text column is not plain bytes")
	}
	for i := range c.Len.Count {
		if c.Start.At(i)+c.Len.At(i) > uint64(len(c.Text.Data)) {
			return errors.New("a string runs past the end of its text")
		}
	}
	return nil
}

func checkCounts(want int64, columns ...*table.Ints) error {
	for _, s := range columns {
		if int64(s.Count) != want {
			return fmt.Errorf("a column has %d values where the inputs and lengths call for %d", s.Count, want)
		}
	}
	return nil
}
