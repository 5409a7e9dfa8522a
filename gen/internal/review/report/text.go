package report

import (
	"bufio"
	"fmt"
	"iter"
	"strings"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// ShowText prints the entries from start up to end, one a line.
func ShowText(w *bufio.Writer, t *table.Table, start, end int) {
	for entry := start; entry < end; entry++ {
		if _, err := w.WriteString(t.Call(entry) + " = " + textNotation.spell(t.At(entry)) + "\n"); err != nil {
			return
		}
	}
}

// DiffText prints up to limit entries of each table, or all if limit is 0.
func DiffText(w *bufio.Writer, diffs []*diff.Table, limit int) {
	for _, d := range diffs {
		fmt.Fprintf(w, "%s: %s\n", d.Name, summary(d))
		if d.SignatureChanged() {
			fmt.Fprintf(w, "  old signature: %s\n  new signature: %s\n", d.Old.Signature(), d.New.Signature())
		}
		for line := range lines(d, limit) {
			switch line.status {
			case diff.Added:
				fmt.Fprintf(w, "  %s: added %s\n", line.subject, line.new)
			case diff.Removed:
				fmt.Fprintf(w, "  %s: removed %s\n", line.subject, line.old)
			default:
				fmt.Fprintf(w, "  %s: %s -> %s%s\n", line.subject, line.old, line.new, line.remark)
			}
		}
		if rest := omitted(d, limit); rest != "" {
			fmt.Fprintf(w, "  ... and %s\n", rest)
		}
	}
}

// summary reads like "1 changed, 4 added, 0 removed".
func summary(d *diff.Table) string {
	if status := d.Status(); status != diff.Changed {
		return "table " + string(status) + ", " + Count(d.Count(status), "entry", "entries")
	}
	counts := make([]string, len(diff.Statuses))
	for i, status := range diff.Statuses {
		counts[i] = Count(d.Count(status), string(status), string(status))
	}
	if d.SignatureChanged() {
		return "signature changed; " + strings.Join(counts, ", ")
	}
	return strings.Join(counts, ", ")
}

// A line is one difference, as text and Markdown both show it.
type line struct {
	status                    diff.Status
	subject, old, new, remark string
}

func lines(d *diff.Table, limit int) iter.Seq[line] {
	spell := func(v *table.Value) string {
		if v == nil {
			return "absent"
		}
		return textNotation.spell(*v)
	}
	return func(yield func(line) bool) {
		shown := 0
		for _, status := range diff.Statuses {
			for entry := range d.Entries(status) {
				if shown++; limit > 0 && shown > limit {
					return
				}
				for change := range entry.Changes() {
					l := line{status, entry.Table.Call(entry.Number) + change.Path, spell(change.Old), spell(change.New), ""}
					if change.WithinULP() {
						l.remark = fmt.Sprintf(" (within %d ULP; another CPU can cause this)", diff.MaxULP)
					}
					if !yield(l) {
						return
					}
				}
			}
		}
	}
}

// omitted counts the entries beyond the limit, or is empty.
func omitted(d *diff.Table, limit int) string {
	rest := d.Count(diff.Changed) + d.Count(diff.Added) + d.Count(diff.Removed) - limit
	if limit == 0 || rest <= 0 {
		return ""
	}
	return Count(rest, "more entry", "more entries")
}
