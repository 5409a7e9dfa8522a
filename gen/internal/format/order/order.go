// Package order stores a table's entries in another order, in which more blocks repeat.
//
// An entry's number is written in digits: its bits, where the lengths of the inputs are powers of two.
// Take eight entries, whose answers are
//
//	a x b x a y b y
//
// No run of two, or of four, comes twice. Now store them with bit 1 of their numbers as the lowest, then
// bit 2, and then bit 0. That gives
//
//	a b a b x x y y
//
// in which "a b" repeats. The header has each digit's place value in an entry's number and its base, from
// the one that is stored lowest:
//
//	// order: 2:2 4:2 1:2
//
// A lookup moves the digits back with shifts, or with a small table for each input.
package order

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// A Digit is the part of an entry's number that is number / Stride % Base.
type Digit struct{ Stride, Base int }

// An Order has all the digits, from the one that varies fastest in the stored entries.
type Order []Digit

// Natural returns the order of the entries of some dimensions as they come, in the smallest digits.
func Natural(lengths []int) Order {
	var natural Order
	stride := 1
	for _, length := range slices.Backward(lengths) {
		for _, base := range basesOf(length) {
			natural = append(natural, Digit{Stride: stride, Base: base})
			stride *= base
		}
	}
	return natural
}

// basesOf splits a length into primes. A square is taken for a board, whose files and ranks stay apart.
func basesOf(length int) []int {
	var primes []int
	rest := length
	for factor := 2; factor*factor <= length; factor++ {
		if factor*factor == length {
			return slices.Repeat(basesOf(factor), 2)
		}
		for ; rest%factor == 0; rest /= factor {
			primes = append(primes, factor)
		}
	}
	if rest > 1 {
		primes = append(primes, rest)
	}
	return primes
}

// IsNatural reports whether the entries stay as they come.
func (o Order) IsNatural() bool { return slices.IsSortedFunc(o, byStride) }

func byStride(a, b Digit) int { return cmp.Compare(a.Stride, b.Stride) }

// Blocks lists the sizes of the runs of stored entries that differ only in the first digits.
func (o Order) Blocks() []int {
	sizes := make([]int, len(o))
	size := 1
	for i, d := range o {
		size *= d.Base
		sizes[i] = size
	}
	return sizes
}

func (o Order) count() int {
	count := 1
	for _, d := range o {
		count *= d.Base
	}
	return count
}

// A placed digit has its place value among the stored entries too.
type placed struct {
	Digit
	weight int
}

// byEntry returns the digits from the lowest of an entry's number.
func (o Order) byEntry() []placed {
	digits := make([]placed, len(o))
	weight := 1
	for i, d := range o {
		digits[i] = placed{Digit: d, weight: weight}
		weight *= d.Base
	}
	slices.SortFunc(digits, func(a, b placed) int { return byStride(a.Digit, b.Digit) })
	return digits
}

// Apply returns some values in this order.
func (o Order) Apply(values *table.Values) *table.Values {
	if o.IsNatural() {
		return values
	}
	return values.Gather(o.count(), o.entries())
}

// Undo is the inverse of Apply.
func (o Order) Undo(stored *table.Values) *table.Values {
	var inverse Order
	for _, d := range o.byEntry() {
		inverse = append(inverse, Digit{Stride: d.weight, Base: d.Base})
	}
	return inverse.Apply(stored)
}

// entries yields the number of each stored entry. The digits may be just some of them.
func (o Order) entries() table.Indexes {
	return func(yield func([]int32) bool) {
		digits := make([]int, len(o))
		batch := make([]int32, 0, min(o.count(), 4<<10))
		entry := 0
		for left := o.count(); left > 0; left-- {
			batch = append(batch, int32(entry))
			if len(batch) == cap(batch) || left == 1 {
				if !yield(batch) {
					return
				}
				batch = batch[:0]
			}
			for i, d := range o { // counts on by one
				digits[i]++
				entry += d.Stride
				if digits[i] < d.Base {
					break
				}
				digits[i] = 0
				entry -= d.Base * d.Stride
			}
		}
	}
}

// Describe adds the header's line, unless the order is natural. Digits that stay side by side are one there.
func (o Order) Describe(h *header.Writer) {
	if o.IsNatural() {
		return
	}
	var joined Order
	for _, d := range o {
		if last := len(joined) - 1; last >= 0 && joined[last].Stride*joined[last].Base == d.Stride {
			joined[last].Base *= d.Base
		} else {
			joined = append(joined, d)
		}
	}
	var words []string
	for _, d := range joined {
		words = append(words, fmt.Sprintf("%d:%d", d.Stride, d.Base))
	}
	h.NeedsFormat(5)
	h.Add("order", strings.Join(words, " "))
}

// Read reads that line, if there is one, for count entries.
func Read(h *header.Reader, count int) (Order, error) {
	line, ok := h.Take("order")
	if !ok {
		return nil, nil
	}
	var o Order
	for word := range strings.FieldsSeq(line) {
		strideText, baseText, _ := strings.Cut(word, ":")
		stride, strideErr := strconv.Atoi(strideText)
		base, baseErr := strconv.Atoi(baseText)
		if strideErr != nil || baseErr != nil {
			return nil, header.Malformed("order")
		}
		o = append(o, Digit{Stride: stride, Base: base})
	}
	covered := 1
	for _, d := range slices.SortedFunc(slices.Values(o), byStride) {
		if d.Stride != covered || d.Base < 2 || d.Base > count/covered {
			return nil, header.Malformed("order")
		}
		covered *= d.Base
	}
	if covered != count {
		return nil, header.Malformed("order")
	}
	return o, nil
}
