package summary

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// MaxCounted is the most distinct values whose counts are all kept.
const MaxCounted = 64

// AtEachEnd is the number of the least of more values, and of the greatest, whose counts are kept.
const AtEachEnd = 5

// Stats sum up one field's values, or the lengths of its strings.
type Stats struct {
	Field
	Least, Greatest *Extreme // nil if there are no values but NaN and labels
	Counts          []Count  // in ascending order of the values; with HasMany, only the labels and the two ends
	HasMany         bool     // distinct values, over MaxCounted

	labels []table.Constant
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
	c := &counter{kind: t.Kind, labels: f.Labels()}
	c.ofLabels = make([]int, len(c.labels))
	f.each(c.add)
	s := &Stats{Field: f, HasMany: c.distinct > MaxCounted, labels: c.labels}
	if c.hasExtremes {
		s.Least = &Extreme{Value: t.Of(c.least.word), Entry: c.least.entry}
		s.Greatest = &Extreme{Value: t.Of(c.greatest.word), Entry: c.greatest.entry}
	}
	for _, cell := range c.kept() {
		if cell.times > 0 {
			s.Counts = append(s.Counts, Count{Value: t.Of(cell.word), Times: cell.times})
		}
	}
	slices.SortFunc(s.Counts, func(a, b Count) int {
		return cmp.Or(Compare(a.Value, b.Value), cmp.Compare(a.Word(), b.Word()))
	})
	return s
}

// A Row tells how often one value comes in each version.
type Row struct {
	Label    string
	Old, New int

	value table.Value
}

// Rows lines up the counts of two versions, either of which may be nil. An enum's constant has
// one row, whatever its numbers. If a version has many values, it has the labels and the two ends of the rest.
func Rows(old, current *Stats) []Row {
	rows := allRows(old, current)
	if !HaveMany(old, current) {
		return rows
	}
	isLabel := func(row Row) bool {
		return isNamed(row.value) && (old != nil && old.labels != nil || current != nil && current.labels != nil)
	}
	labels := slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !isLabel(row) })
	// Nearer the middle, a count may be known for only one version.
	numbers := slices.DeleteFunc(rows, func(row Row) bool { return isLabel(row) || math.IsNaN(Number(row.value)) })
	if len(numbers) > 2*AtEachEnd {
		numbers = slices.Delete(numbers, AtEachEnd, len(numbers)-AtEachEnd)
	}
	return append(labels[:min(len(labels), MaxCounted)], numbers...)
}

// HaveMany reports whether either version, which may be nil, has too many values to count each.
func HaveMany(old, current *Stats) bool {
	return old != nil && old.HasMany || current != nil && current.HasMany
}

func allRows(old, current *Stats) []Row {
	var rows []Row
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
func Thousands(n int) string { return WithCommas(strconv.Itoa(n)) }

// WithCommas puts separators in a number without a sign.
func WithCommas(digits string) string {
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
