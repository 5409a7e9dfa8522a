package chart

import (
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/summary"
	"example.com/answertable/gen/internal/table"
)

const mostShareBars, mostSharePanels = 96, 64

// Shares draws, for each input and each cell of a board, the share of the entries that differ by its value. All
// have one scale, so that the one that places the change stands out.
func Shares(d *diff.Comparison) (c Chart, ok bool) {
	spreads := slices.DeleteFunc(summary.Shares(d), func(s *summary.Spread) bool { return s.Min == s.Max })
	spreads = spreads[:min(len(spreads), mostSharePanels)]
	var greatest float64
	for _, s := range spreads {
		greatest = max(greatest, slices.Max(sharesOf(s)))
	}
	c = Chart{Title: "Where", Note: "the share of the entries that differ, by each input"}
	for _, s := range spreads {
		c.Panels = append(c.Panels, sharePanel(s, greatest))
	}
	return c, len(spreads) > 0
}

func barsOf(s *summary.Spread) axis {
	bins := int(min(s.Max-s.Min, mostShareBars-1)) + 1
	return axis{Input: table.Input{Name: s.Name, Type: s.Type}, Range: s.Range, bins: bins}
}

// sharesOf has one for each bar.
func sharesOf(s *summary.Spread) []float64 {
	a := barsOf(s)
	counts, entries := make([]float64, a.bins), make([]float64, a.bins)
	for bin, count := range s.Counts {
		bar := a.bin(s.Min + uint64(bin)<<s.Shift)
		counts[bar] += float64(count)
		entries[bar] += float64(s.Entries[bin])
	}
	for bar := range counts {
		counts[bar] /= max(entries[bar], 1)
	}
	return counts
}

func sharePanel(s *summary.Spread, greatest float64) *Panel {
	const left, top, height, fewBars = 16.0, 20.0, 64.0, 4
	a := barsOf(s)
	width := 256.0
	if a.bins <= fewBars {
		width = 40 * float64(a.bins)
	}
	p := &Panel{Label: "share by " + s.Name, Width: int(width + 2*left), Height: top + height + 44}
	pitch := width / float64(a.bins)
	x := func(bar int) float64 { return left + (float64(bar)+0.5)*pitch }
	shares := sharesOf(s)
	for bar, share := range shares {
		if share > 0 { // a small one still shows
			length := max(height*share/greatest, 1)
			p.stroke("mark bar", max(0.75*pitch, 2), "M%.1f %.1fv%.1f", x(bar), top+height, -length)
		}
	}
	tallest := slices.Index(shares, slices.Max(shares))
	percent := strconv.FormatFloat(100*shares[tallest], 'g', 3, 64) + "%"
	p.write(min(max(x(tallest), 2*left), width), top+height*(1-shares[tallest]/greatest)-5, "middle", percent)
	p.stroke("rule", 1, "M%.1f %.1fh%.1f", left, top+height, width)
	p.bottomAxis(a, left, width, top+height, fewBars+1)
	return p
}
