package summary

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// MaxCounted is the most distinct values whose counts are kept.
const MaxCounted = 64

// Stats sum up one field's values, or the lengths of its strings.
type Stats struct {
	Field
	Least, Greatest *Extreme // nil if there are no values but NaN
	Counts          []Count  // in ascending order of the values; nil if HasMany
	HasMany         bool     // distinct values, over MaxCounted
}

// An Extreme is a value, with the first entry that has it.
type Extreme struct {
	table.Value
	Entry int
}

// A Count tells how often a value comes.
type Count struct {
	table.Value
	Times int
}

// Stats goes through the field's values.
func (f Field) Stats() *Stats {
	t := f.Measure()
	c := &counter{kind: t.Kind}
	f.each(c.add)
	s := &Stats{Field: f, HasMany: c.distinct > MaxCounted}
	if c.hasExtremes {
		s.Least = &Extreme{Value: t.Of(c.least.word), Entry: c.least.entry}
		s.Greatest = &Extreme{Value: t.Of(c.greatest.word), Entry: c.greatest.entry}
	}
	for _, cell := range c.cells {
		if cell.times > 0 && !s.HasMany {
			s.Counts = append(s.Counts, Count{Value: t.Of(cell.word), Times: cell.times})
		}
	}
	slices.SortFunc(s.Counts, func(a, b Count) int {
		return cmp.Or(Compare(a.Value, b.Value), cmp.Compare(a.Word(), b.Word()))
	})
	return s
}

// A counter counts words in a small hash table, which is several times quicker than a map.
type counter struct {
	kind  table.Kind
	cells [256]struct {
		word  uint64
		times int
	}
	distinct int

	hasExtremes     bool
	least, greatest sighting
}

type sighting struct {
	word  uint64
	entry int
}

func (c *counter) add(b batch) {
	for i, word := range b.words {
		if c.distinct > MaxCounted || c.count(word) {
			c.widen(sighting{word: word, entry: b.entry + i*b.step})
		}
	}
}

// count adds one to a word's cell, and reports whether the word is new.
func (c *counter) count(word uint64) (isNew bool) {
	const odd = 0x9E3779B97F4A7C15
	for place := uint8(word * odd >> 56); ; place++ {
		cell := &c.cells[place]
		if cell.times == 0 {
			cell.word = word
			c.distinct++
		}
		if cell.word == word {
			cell.times++
			return cell.times == 1
		}
	}
}

func (c *counter) widen(s sighting) {
	switch {
	case c.kind.IsFloat() && math.IsNaN(numberOf(c.kind, s.word)):
	case !c.hasExtremes:
		c.hasExtremes = true
		c.least = s
		c.greatest = s
	case isLess(c.kind, s.word, c.least.word):
		c.least = s
	case isLess(c.kind, c.greatest.word, s.word):
		c.greatest = s
	}
}

// isLess orders two words of a kind. It is false for a NaN.
func isLess(kind table.Kind, a, b uint64) bool {
	if kind.IsFloat() {
		return numberOf(kind, a) < numberOf(kind, b)
	}
	return kind.Less(a, b)
}

// A Row tells how often one value comes in each version.
type Row struct {
	Label    string
	Old, New int

	value table.Value
}

// Rows lines up the counts of two versions, either of which may be nil. An enum's constant has
// one row, whatever its numbers. There are none if a version has too many values.
func Rows(old, current *Stats) []Row {
	var rows []Row
	if old != nil && old.HasMany || current != nil && current.HasMany {
		return nil
	}
	if current != nil {
		for _, c := range current.Counts {
			rows = append(rows, Row{Label: current.Table.SpellValue(c.Value), New: c.Times, value: c.Value})
		}
	}
	if old == nil {
		return rows
	}
	news := len(rows)
	for _, c := range old.Counts {
		matches := func(row Row) bool { return row.Old == 0 && diff.IsRenumbering(c.Value, row.value) }
		i := slices.IndexFunc(rows[:news], matches)
		if i < 0 {
			i = slices.IndexFunc(rows[:news], func(row Row) bool { return row.Old == 0 && isSame(c.Value, row.value) })
		}
		if i < 0 {
			rows = append(rows, Row{Label: old.Table.SpellValue(c.Value), Old: c.Times, value: c.Value})
		} else {
			rows[i].Old = c.Times
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return Compare(a.value, b.value) })
	return rows
}

// isSame reports whether two values are equal, and are not two constants.
func isSame(old, current table.Value) bool {
	areNamed := old.Type().NamesFor(old.Word()) != nil && current.Type().NamesFor(current.Word()) != nil
	return old.Equal(current) && !areNamed
}

// Thousands spells a count with separators.
func Thousands(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
