package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// DefaultLimit is the usual number of lines for a table.
const DefaultLimit = 50

// A line is one difference, as text, Markdown and HTML all show it.
type line struct {
	status                    diff.Status
	subject, old, new, remark string
}

// eachLine shows lines up to the limit, or until show declines one, and then tells
// what is left. With a limit of 0 it shows them all, and in full. It passes over renumbered constants.
func eachLine(d *diff.Comparison, r diff.Renumbered, limit int, show func(line) (shown bool)) (rest string) {
	entriesLeft := d.Count(diff.Changed) + d.Count(diff.Added) + d.Count(diff.Removed) - r.Alone
	lines := 0
	for run := range d.Runs() {
		subject := subjectOf(d, run, limit)
		begun := false // the run has a line
		for change := range run.Changes() {
			if change.IsRenumbering() {
				continue
			}
			if limit > 0 && lines == limit {
				return omitted(begun, entriesLeft)
			}
			if shown := show(lineFor(d, run.Status, subject, change, limit)); !shown {
				return omitted(begun, entriesLeft)
			}
			lines++
			if !begun {
				begun = true
				entriesLeft -= run.Count
			}
		}
	}
	return ""
}

// firstLines returns those within a limit above 0, and tells what is left.
func firstLines(d *diff.Comparison, r diff.Renumbered, limit int) (lines []line, rest string) {
	rest = eachLine(d, r, limit, func(l line) bool {
		lines = append(lines, l)
		return true
	})
	return lines, rest
}

// renumberedLine reads like "3 answers keep their constant, with another number: Sub 1 -> 2". It is
// empty if none does.
func renumberedLine(r diff.Renumbered, limit int) string {
	if r.Entries == 0 {
		return ""
	}
	var moves []string
	for _, c := range slices.SortedFunc(slices.Values(r.Values), byOldValue) {
		name := c.Old.Type().Spell(c.Old.Scalar())
		moves = append(moves, name+" "+c.Old.FormatWord()+" -> "+c.New.FormatWord())
	}
	list, _ := abridge(strings.Join(slices.Compact(moves), ", "), "", limit)
	return Count(r.Entries, "answer keeps its", "answers keep their") + " constant, with another number: " + list
}

func byOldValue(a, b diff.Change) int { return a.Old.Compare(*b.Old) }

func omitted(begun bool, entries int) string {
	more := Count(entries, "more entry", "more entries")
	switch {
	case !begun:
		return more
	case entries == 0:
		return "more of the same answer"
	}
	return "more of the same answer, and " + more
}

func lineFor(d *diff.Comparison, status diff.Status, subject string, change diff.Change, limit int) line {
	spell := func(t *table.Table, v *table.Value) string {
		if v == nil {
			return "absent"
		}
		return t.SpellValue(*v)
	}
	l := line{status: status, subject: subject + change.Path}
	l.old = spell(d.Old, change.Old)
	l.new = spell(d.New, change.New)
	if l.old == l.new && change.Old != nil && change.New != nil { // as for a list whose constants were renumbered
		l.old += "=" + jsonNotation.Spell(*change.Old)
		l.new += "=" + jsonNotation.Spell(*change.New)
	}
	if change.WithinULP() {
		l.remark = fmt.Sprintf(" (within %d ULP; another CPU can cause this)", diff.MaxULP)
	}
	l.old, l.new = abridge(l.old, l.new, limit)
	return l
}

// shorten cuts a long text down to its start.
func shorten(text string) string {
	short, _ := abridge(text, "", DefaultLimit)
	return short
}

// abridge cuts long texts down to the part where they start to differ, unless the
// limit is 0.
func abridge(a, b string, limit int) (string, string) {
	const most, context = 240, 40
	if limit == 0 || max(len(a), len(b)) <= most {
		return a, b
	}
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	cut := func(text string) string {
		start := max(same-context, 0)
		for start > 0 && !utf8.RuneStart(text[start]) {
			start--
		}
		part := fmt.Sprintf("%.*s", most, text[start:])
		if start+len(part) < len(text) {
			part += "…"
		}
		if start > 0 {
			part = "…" + part
		}
		return part
	}
	return cut(a), cut(b)
}

// totals reads like "1 changed, 4 added, 0 removed".
func totals(d *diff.Comparison) string {
	if status := d.Status(); status != diff.Changed {
		return "table " + string(status) + ", " + Count(d.Count(status), "entry", "entries")
	}
	counts := make([]string, len(diff.Statuses))
	for i, status := range diff.Statuses {
		counts[i] = Count(d.Count(status), string(status), string(status))
	}
	notes := ""
	for _, note := range d.Notes {
		notes += note.What + " changed; "
	}
	return notes + strings.Join(counts, ", ")
}

// title names a table, and its directory if the report has several.
func title(d *diff.Comparison) string {
	if d.Dir == "" {
		return d.Name
	}
	quoted := strconv.Quote(d.Dir)
	return d.Name + " in " + quoted[1:len(quoted)-1]
}
