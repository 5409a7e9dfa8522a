package report

import (
	"bufio"
	"cmp"
	_ "embed" // for the page
	"fmt"
	"html/template"
	"iter"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/review/chart"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/summary"
	"example.com/answertable/gen/internal/table"
)

//go:embed page.html
var pageTemplate string

// Beyond these, a page only says what it left out.
const maxChartBytes, maxFields, maxShownEntries = 1 << 20, 12, 500

type page struct {
	Title    string
	Sections []*section

	chartBytes int
}

type section struct {
	Title, Totals string
	Kinds         string // of change
	Charts        []chart.Chart
	Omissions     []omission
	Lines         string
}

// draw adds the charts of a table's fields: their counts, and their values over the inputs.
func (p *page) draw(s *section, fields []*summary.Change, view chart.View, command showCommand) {
	var undrawn, leftOut []*summary.Change
	for i, f := range fields {
		if i == maxFields || i > 0 && p.chartBytes > maxChartBytes {
			leftOut = fields[i:]
			break
		}
		charts := []chart.Chart{chart.Counts(fieldName(f.Path), f.Old, f.New)}
		if c, ok := view.Draw(f); ok {
			c.Title = fieldName(f.Path)
			charts = append(charts, c)
		} else {
			undrawn = append(undrawn, f)
		}
		for _, c := range charts {
			s.Charts = append(s.Charts, c)
			p.chartBytes += c.Bytes()
		}
	}
	if len(fields) == 0 {
		s.Charts = append(s.Charts, view.Entries())
	}
	s.Omissions = command.omissions(view, undrawn, leftOut)
	p.Sections = append(p.Sections, s)
}

func (p *page) write(w *bufio.Writer) {
	_ = template.Must(template.New("").Parse(pageTemplate)).Execute(w, p) // Flush tells
}

// ShowHTML prints a page that draws some entries, or all for nil. It lists the first of them,
// or else sums them up.
func ShowHTML(w *bufio.Writer, t *table.Table, entries iter.Seq[int], isSummary bool) {
	count := countOf(t, entries)
	var fields []*summary.Change
	for _, f := range summary.Fields(t, entries) {
		fields = append(fields, &summary.Change{Path: f.Path, New: &f})
	}
	var lines strings.Builder
	writeIndented(&lines, "", legendLines(t, DefaultLimit)...)
	if isSummary {
		writeIndented(&lines, "", showSummary(t, entries)...)
	}
	if entries == nil {
		entries = t.Entries()
	}
	command := showCommand{Table: t, name: t.Name}
	listed := 0
	for entry := range entries {
		if listed == 0 {
			command.entry = entry
		}
		if isSummary || listed == maxShownEntries {
			break
		}
		fmt.Fprintf(&lines, "%s = %s\n", entryName(t, entry, DefaultLimit), shorten(t.SpellValue(t.At(entry))))
		listed++
	}
	if !isSummary && count > listed {
		fmt.Fprintf(&lines, "... and %s\n", omitted(false, count-listed))
	}
	p := &page{Title: t.Name}
	totals := Count(count, "entry", "entries") + "; " + shorten(t.Signature())
	p.draw(&section{Title: t.Name, Totals: totals, Lines: lines.String()}, fields, chart.Selection(t, entries), command)
	p.write(w)
}

// DiffHTML prints a page that draws both versions of each table, above the lines
// of DiffText.
func DiffHTML(w *bufio.Writer, diffs []*diff.Comparison, detail Detail) {
	p := &page{Title: Count(len(diffs), "table differs", "tables differ")}
	for _, d := range diffs {
		var lines strings.Builder
		writeLines(&lines, d, "", detail)
		changes := summary.Changes(d)
		kinds := append(legendOf(d, DefaultLimit), kindLines(d, changes, DefaultLimit)...)
		fields := slices.DeleteFunc(changes, (*summary.Change).IsList)
		slices.SortStableFunc(fields, func(a, b *summary.Change) int { // those that changed come first
			return cmp.Compare(min(b.Moved(), 1), min(a.Moved(), 1))
		})
		s := &section{Title: title(d), Totals: totals(d), Kinds: strings.Join(kinds, "\n"), Lines: lines.String()}
		if shares, ok := chart.Shares(d); ok {
			s.Charts = append(s.Charts, shares)
		}
		p.draw(s, fields, chart.Difference(d), commandFor(d))
	}
	p.write(w)
}
