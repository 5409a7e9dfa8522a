package report

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/answertable/gen/internal/parallel"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/summary"
	"example.com/answertable/gen/internal/table"
)

// A summary takes no more fields once it has this many lines.
const maxSummaryLines = 80

// fieldName is a path as it stands alone, such as "Moves[].To".
func fieldName(path string) string {
	if name, ok := strings.CutPrefix(path, "."); ok {
		return name
	}
	return "answer" + path
}

// showSummary sums up some entries of a table, or all for nil.
func showSummary(t *table.Table, entries iter.Seq[int]) (lines []string) {
	fields := slices.DeleteFunc(summary.Fields(t, entries), func(f summary.Field) bool {
		return f.Type.Kind == table.String
	})
	for i, f := range fields {
		if len(lines) >= maxSummaryLines {
			return append(lines, moreFields(len(fields)-i))
		}
		lines = append(lines, titled(f.Path, "", statsLines(f.Stats(), DefaultLimit))...)
	}
	return lines
}

func moreFields(count int) string { return "... and " + Count(count, "more field", "more fields") }

// titled puts a field's name, and any words after it, above its lines. A whole answer needs none.
func titled(path, after string, lines []string) []string {
	if lines == nil || path == "" {
		return lines
	}
	all := []string{shorten(fieldName(path)) + after}
	for _, line := range lines {
		all = append(all, "  "+line)
	}
	return all
}

// statsLines tells of one version alone.
func statsLines(s *summary.Stats, limit int) (lines []string) {
	if s.Least != nil {
		lines = append(lines, "least "+spellExtreme(s, s.Least, limit), "greatest "+spellExtreme(s, s.Greatest, limit))
	}
	cells := [][]string{{valueHeading(nil, s), unitOf(s.Field)}}
	for _, row := range summary.Rows(nil, s) {
		cells = append(cells, []string{shorten(row.Label), summary.Thousands(row.New)})
	}
	return append(lines, aligned(cells)...)
}

// valueHeading tells if the counts leave out the values in the middle.
func valueHeading(old, current *summary.Stats) string {
	if summary.HaveMany(old, current) {
		return "outer value"
	}
	return "value"
}

// unitOf names what a field's counts are of.
func unitOf(f summary.Field) string {
	if f.InList() {
		return "elements"
	}
	return "entries"
}

func spellExtreme(s *summary.Stats, e *summary.Extreme, limit int) string {
	if e == nil {
		return "none"
	}
	return shorten(s.Table.SpellValue(e.Value)) + " at " + entryName(s.Table, e.Entry, limit)
}

// aligned puts cells in columns, flush right. It is nil if there are only headings.
func aligned(cells [][]string) (lines []string) {
	if len(cells) == 1 {
		return nil
	}
	widths := make([]int, len(cells[0]))
	for _, row := range cells {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range cells {
		padded := make([]string, len(row))
		for i, cell := range row {
			padded[i] = fmt.Sprintf("%*s", widths[i], cell)
		}
		lines = append(lines, strings.Join(padded, "   "))
	}
	return lines
}

// diffSummary has the kinds of change, and then the values of the fields that differ. With a limit of 0 it has
// them all.
func diffSummary(d *diff.Comparison, limit int) (kinds, counts []string) {
	changes := summary.Changes(d)
	parts := []func(*diff.Comparison, []*summary.Change, int) []string{kindLines, valueLines}
	lines := make([][]string, len(parts))
	parallel.For(len(parts), func(i int) { lines[i] = parts[i](d, changes, limit) })
	return lines[0], lines[1]
}

// maxCountsBefore is the most lines of counts that may keep a reader from the changes.
const maxCountsBefore = 12

// summaryAround parts a summary into what comes before the changes, and what comes after them.
func summaryAround(d *diff.Comparison, limit int) (before, after []string) {
	kinds, counts := diffSummary(d, limit)
	if len(counts) > maxCountsBefore {
		return kinds, counts
	}
	return slices.Concat(kinds, counts), nil
}

func valueLines(d *diff.Comparison, changes []*summary.Change, limit int) (lines []string) {
	isResized := slices.ContainsFunc(changes, (*summary.Change).IsList)
	hasOtherValues := isResized || d.Count(diff.Added)+d.Count(diff.Removed) > 0
	changes = slices.DeleteFunc(slices.Clone(changes), func(c *summary.Change) bool {
		return c.Moved() == 0 && c.Old != nil && c.New != nil && !hasOtherValues
	})
	for i, c := range changes {
		if limit > 0 && len(lines) >= maxSummaryLines {
			return append(lines, moreFields(len(changes)-i))
		}
		lines = append(lines, titled(c.Path, ", by value", changeLines(d, c, limit))...)
	}
	return lines
}

// changeLines has those of a field's extremes and counts that differ.
func changeLines(d *diff.Comparison, c *summary.Change, limit int) []string {
	old, current := statsOf(c.Old), statsOf(c.New)
	switch {
	case old == nil && current == nil:
		return nil
	case d.Status() != diff.Changed:
		return statsLines(cmp.Or(current, old), limit)
	case old == nil:
		return append([]string{"only in the new table"}, statsLines(current, limit)...)
	case current == nil:
		return append([]string{"only in the old table"}, statsLines(old, limit)...)
	}
	unit := unitOf(current.Field)
	cells := [][]string{{valueHeading(old, current), "old " + unit, "new " + unit}}
	for _, row := range summary.Rows(old, current) {
		if row.Old != row.New {
			cells = append(cells, []string{shorten(row.Label), summary.Thousands(row.Old), summary.Thousands(row.New)})
		}
	}
	return slices.Concat(
		extremeLine("least ", old, current, old.Least, current.Least, limit),
		extremeLine("greatest ", old, current, old.Greatest, current.Greatest, limit),
		aligned(cells))
}

// statsOf is nil for a field that is absent, or is a string.
func statsOf(f *summary.Field) *summary.Stats {
	if f == nil || f.Type.Kind == table.String {
		return nil
	}
	return f.Stats()
}

// extremeLine reads like "least 11 -> 14, at T(n=1)", with the new entry. There is none if the value is the same.
func extremeLine(which string, old, current *summary.Stats, a, b *summary.Extreme, limit int) []string {
	before, after := "none", "none"
	if a != nil {
		before = shorten(old.Table.SpellValue(a.Value))
	}
	if b != nil {
		after = shorten(current.Table.SpellValue(b.Value))
	}
	switch {
	case before == after:
		return nil
	case b == nil:
		return []string{which + before + " -> none"}
	}
	return []string{which + before + " -> " + after + ", at " + entryName(current.Table, b.Entry, limit)}
}
