package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// ShowText prints entries, one a line.
func ShowText(w *bufio.Writer, t *table.Table, entries iter.Seq[int]) {
	for entry := range entries {
		if _, err := w.WriteString(t.Call(entry) + " = " + t.SpellValue(t.At(entry)) + "\n"); err != nil {
			return
		}
	}
}

// ShowSummary prints a summary of some entries, or of all for nil.
func ShowSummary(w *bufio.Writer, t *table.Table, entries iter.Seq[int]) {
	fmt.Fprintf(w, "%s: %s\n", t.Name, Count(countOf(t, entries), "entry", "entries"))
	writeIndented(w, "  ", legendLines(t, DefaultLimit)...)
	writeIndented(w, "  ", showSummary(t, entries)...)
}

func countOf(t *table.Table, entries iter.Seq[int]) (count int) {
	if entries == nil {
		return t.Domain.Len()
	}
	for range entries {
		count++
	}
	return count
}

func writeIndented(w io.Writer, indent string, lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(w, indent+line)
	}
}

// Detail tells how much a report on differences has.
type Detail struct {
	Limit   int  // of the lines for a table; 0 for all, and in full
	Summary bool // in place of the lines
}

// DiffText prints each table's lines, after a summary if they are not all. A report on several tables
// starts with the counts of each.
func DiffText(w *bufio.Writer, diffs []*diff.Comparison, detail Detail) {
	areSeveral := len(diffs) > 1
	if areSeveral {
		for _, d := range diffs {
			fmt.Fprintf(w, "%s: %s\n", title(d), totals(d))
		}
	}
	for _, d := range diffs {
		if areSeveral {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "%s: %s\n", title(d), totals(d))
		writeLines(w, d, "  ", detail)
	}
}

func writeLines(w io.Writer, d *diff.Comparison, indent string, detail Detail) {
	for _, note := range d.Notes {
		before, after := abridge(note.Old, note.New, detail.Limit)
		writeIndented(w, indent, "old "+note.What+": "+before, "new "+note.What+": "+after)
	}
	writeIndented(w, indent, legendOf(d, detail.Limit)...)
	renumbered := d.Renumbered()
	show := func(l line) bool {
		_, err := fmt.Fprintln(w, indent+l.String())
		return err == nil
	}
	switch {
	case detail.Summary:
		kinds, counts := diffSummary(d, detail.Limit)
		writeIndented(w, indent, slices.Concat(kinds, counts)...)
	case detail.Limit == 0:
		eachLine(d, renumbered, 0, show)
	default:
		lines, rest := firstLines(d, renumbered, detail.Limit)
		var before, after []string
		if rest != "" {
			before, after = summaryAround(d, detail.Limit)
		}
		writeIndented(w, indent, before...)
		for _, l := range lines {
			show(l)
		}
		if rest != "" {
			writeIndented(w, indent, "... and "+rest)
		}
		writeIndented(w, indent, after...)
	}
	if line := renumberedLine(renumbered, detail.Limit); line != "" {
		writeIndented(w, indent, line)
	}
}

// legendOf is legendLines for a difference, if that names any entry.
func legendOf(d *diff.Comparison, limit int) []string {
	if d.Count(diff.Changed)+d.Count(diff.Added)+d.Count(diff.Removed) == 0 {
		return nil
	}
	return legendLines(cmp.Or(d.New, d.Old), limit)
}

func (l line) String() string {
	switch l.status {
	case diff.Added:
		return l.subject + ": added " + l.new
	case diff.Removed:
		return l.subject + ": removed " + l.old
	}
	return l.subject + ": " + l.old + " -> " + l.new + l.remark
}
