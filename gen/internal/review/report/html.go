package report

import (
	"bufio"
	_ "embed" // for the page
	"fmt"
	"html/template"
	"iter"
	"strings"

	"example.com/answertable/gen/internal/review/chart"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

//go:embed page.html
var pageTemplate string

// Beyond these, a page only says what it left out.
const maxChartBytes, maxCharts, maxShownEntries = 1 << 20, 12, 500

type page struct {
	Title    string
	Sections []*section

	chartBytes int
}

type section struct {
	Title, Summary string
	Charts         []chart.Chart
	LeftOut        string
	Lines          string
}

func (p *page) add(s *section, fields []chart.Field) {
	for i, field := range fields {
		if i == maxCharts || p.chartBytes > maxChartBytes {
			s.LeftOut = Count(len(fields)-i, "more field is", "more fields are") + " not drawn."
			break
		}
		if c, ok := field.Draw(); ok {
			s.Charts = append(s.Charts, c)
			p.chartBytes += c.Bytes()
		}
	}
	p.Sections = append(p.Sections, s)
}

func (p *page) write(w *bufio.Writer) {
	_ = template.Must(template.New("").Parse(pageTemplate)).Execute(w, p) // Flush tells
}

// ShowHTML prints a page that draws the entries, and lists the first of them.
func ShowHTML(w *bufio.Writer, t *table.Table, entries iter.Seq[int]) {
	var lines strings.Builder
	count := 0
	for entry := range entries {
		count++
		if count <= maxShownEntries {
			fmt.Fprintf(&lines, "%s = %s\n", shorten(t.Call(entry)), shorten(t.SpellValue(t.At(entry))))
		}
	}
	if count > maxShownEntries {
		fmt.Fprintf(&lines, "... and %s\n", omitted(false, count-maxShownEntries))
	}
	p := &page{Title: t.Name}
	summary := Count(count, "entry", "entries") + "; " + shorten(t.Signature())
	p.add(&section{Title: t.Name, Summary: summary, Lines: lines.String()}, chart.Fields(t, entries))
	p.write(w)
}

// DiffHTML prints a page that draws both versions of each table, above the lines
// of DiffText.
func DiffHTML(w *bufio.Writer, diffs []*diff.Table, limit int) {
	p := &page{Title: Count(len(diffs), "table differs", "tables differ")}
	for _, d := range diffs {
		var lines strings.Builder
		writeLines(&lines, d, "", limit)
		p.add(&section{Title: title(d), Summary: summary(d), Lines: lines.String()}, chart.Differences(d))
	}
	p.write(w)
}
