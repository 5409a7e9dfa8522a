package report

import (
	"bufio"
	"fmt"
	"io"
	"iter"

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

// DiffText prints up to limit lines for each table, or all if limit is 0.
func DiffText(w *bufio.Writer, diffs []*diff.Table, limit int) {
	for _, d := range diffs {
		fmt.Fprintf(w, "%s: %s\n", title(d), summary(d))
		writeLines(w, d, "  ", limit)
	}
}

func writeLines(w io.Writer, d *diff.Table, indent string, limit int) {
	if d.SignatureChanged() {
		before, after := abridge(d.Old.Signature(), d.New.Signature(), limit)
		fmt.Fprintf(w, "%sold signature: %s\n%[1]snew signature: %[3]s\n", indent, before, after)
	}
	rest := eachLine(d, limit, func(l line) bool {
		change := l.old + " -> " + l.new + l.remark
		switch l.status {
		case diff.Added:
			change = "added " + l.new
		case diff.Removed:
			change = "removed " + l.old
		}
		_, err := fmt.Fprintf(w, "%s%s: %s\n", indent, l.subject, change)
		return err == nil
	})
	if rest != "" {
		fmt.Fprintf(w, "%s... and %s\n", indent, rest)
	}
}
