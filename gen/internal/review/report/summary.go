package report

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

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
			return append(lines, "... and "+Count(len(fields)-i, "more field", "more fields"))
		}
		lines = append(lines, titled(f.Path, statsLines(f.Stats()))...)
	}
	return lines
}

// titled puts a field's name above its lines, if it has any.
func titled(path string, lines []string) []string {
	if lines == nil {
		return nil
	}
	all := []string{shorten(fieldName(path))}
	for _, line := range lines {
		all = append(all, "  "+line)
	}
	return all
}

// statsLines tells of one version alone.
func statsLines(s *summary.Stats) (lines []string) {
	if s.Least != nil {
		lines = append(lines, "least "+spellExtreme(s, s.Least), "greatest "+spellExtreme(s, s.Greatest))
	}
	cells := [][]string{{"value", unitOf(s.Field)}}
	for _, row := range summary.Rows(nil, s) {
		cells = append(cells, []string{shorten(row.Label), summary.Thousands(row.New)})
	}
	return append(lines, aligned(cells)...)
}

// unitOf names what a field's counts are of.
func unitOf(f summary.Field) string {
	if f.InList() {
		return "elements"
	}
	return "entries"
}

func spellExtreme(s *summary.Stats, e *summary.Extreme) string {
	if e == nil {
		return "none"
	}
	return shorten(s.Table.SpellValue(e.Value)) + " at " + entryName(s.Table, e.Entry)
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

// diffSummary sums up the fields that differ. With a limit of 0 it has them all.
func diffSummary(d *diff.Table, limit int) (lines []string) {
	changes := summary.Changes(d)
	isResized := slices.ContainsFunc(changes, (*summary.Change).IsList)
	hasOtherValues := isResized || d.Count(diff.Added)+d.Count(diff.Removed) > 0
	changes = slices.DeleteFunc(changes, func(c *summary.Change) bool {
		return c.Moved() == 0 && c.Old != nil && c.New != nil && !hasOtherValues
	})
	for i, c := range changes {
		if limit > 0 && len(lines) >= maxSummaryLines {
			return append(lines, "... and "+Count(len(changes)-i, "more field", "more fields"))
		}
		lines = append(lines, titled(c.Path, changeLines(d, c))...)
	}
	return lines
}

// changeLines is nil for a field that is the same in all that a summary tells.
func changeLines(d *diff.Table, c *summary.Change) []string {
	old, current := statsOf(c.Old), statsOf(c.New)
	other := "changed"
	if c.IsList() {
		other = "changed in length"
	} else if c.Rose.Count+c.Fell.Count > 0 {
		other = "changed otherwise"
	}
	moves := slices.Concat(tallyLine(d, c.Rose, "rose"), tallyLine(d, c.Fell, "fell"), tallyLine(d, c.Other, other))
	switch {
	case old == nil && current == nil:
		return moves
	case d.Status() != diff.Changed:
		return statsLines(cmp.Or(current, old))
	case old == nil:
		return slices.Concat([]string{"only in the new table"}, statsLines(current), moves)
	case current == nil:
		return slices.Concat([]string{"only in the old table"}, statsLines(old), moves)
	}
	unit := unitOf(current.Field)
	cells := [][]string{{"value", "old " + unit, "new " + unit}}
	for _, row := range summary.Rows(old, current) {
		if row.Old != row.New {
			cells = append(cells, []string{shorten(row.Label), summary.Thousands(row.Old), summary.Thousands(row.New)})
		}
	}
	least, isLeastSame := extremes(old, current, old.Least, current.Least)
	greatest, isGreatestSame := extremes(old, current, old.Greatest, current.Greatest)
	if len(moves) == 0 && len(cells) == 1 && isLeastSame && isGreatestSame {
		return nil
	}
	return slices.Concat([]string{"least " + least, "greatest " + greatest}, moves, aligned(cells))
}

// statsOf is nil for a field that is absent, or is a string.
func statsOf(f *summary.Field) *summary.Stats {
	if f == nil || f.Type.Kind == table.String {
		return nil
	}
	return f.Stats()
}

// extremes reads like "11 -> 14, at T(n=1) -> T(n=2)". It names a value or an entry that is the same only once.
func extremes(old, current *summary.Stats, a, b *summary.Extreme) (text string, isSame bool) {
	if a == nil || b == nil {
		return spellExtreme(old, a) + " -> " + spellExtreme(current, b), a == b
	}
	before, after := shorten(old.Table.SpellValue(a.Value)), shorten(current.Table.SpellValue(b.Value))
	if before == after {
		return spellExtreme(current, b), true
	}
	where := entryName(old.Table, a.Entry)
	if old.Table.Call(a.Entry) != current.Table.Call(b.Entry) {
		where += " -> " + entryName(current.Table, b.Entry)
	}
	return fmt.Sprintf("%s -> %s, at %s", before, after, where), false
}

// tallyLine reads like "3 rose, first T(n=1): 10 -> 12". There is none for a count of 0.
func tallyLine(d *diff.Table, t summary.Tally, verb string) []string {
	if t.Count == 0 {
		return nil
	}
	before, after := abridge(d.Old.SpellValue(t.Old), d.New.SpellValue(t.New), DefaultLimit)
	first := subjectAt(d, t.Entry)
	return []string{fmt.Sprintf("%s %s, first %s: %s -> %s", summary.Thousands(t.Count), verb, first, before, after)}
}
