package chart

import (
	"cmp"
	"math"
	"strconv"

	"example.com/answertable/gen/internal/review/summary"
	"example.com/answertable/gen/internal/table"
)

// Counts draws how often a field has each value, in one version or two. Where there are many,
// it counts them in bins. For a string it counts the lengths.
func Counts(name string, old, current *summary.Field) Chart {
	shown := *cmp.Or(current, old)
	var oldStats, newStats *summary.Stats
	if old != nil {
		oldStats = old.Stats()
	}
	if current != nil {
		newStats = current.Stats()
	}
	b := bars{what: "value", unit: "entries", hasOld: old != nil, hasNew: current != nil}
	if shown.Type.Kind == table.String {
		b.what = "length"
	}
	if shown.InList() {
		b.unit = "elements"
	}
	if summary.HaveMany(oldStats, newStats) {
		b.rows = binned(old, current)
	} else {
		b.rows = summary.Rows(oldStats, newStats)
	}
	return Chart{Title: name, Note: b.unit + " by " + b.what, Panels: []*Panel{b.panel()}}
}

// Entries draws just their number, for answers with nothing in them.
func (v View) Entries() Chart {
	count := func(side version) (n int) {
		if side.Table != nil {
			for range side.entries {
				n++
			}
		}
		return n
	}
	b := bars{what: "value", unit: "entries", hasOld: v.old.Table != nil, hasNew: v.new.Table != nil}
	b.rows = []summary.Row{{Label: "{}", Old: count(v.old), New: count(v.new)}}
	return Chart{Title: "answer", Panels: []*Panel{b.panel()}}
}

const countBins = 24

// binned counts the values of either field in bins of one width, and after those any that are odd.
func binned(old, current *summary.Field) []summary.Row {
	odd := odditiesOf(current, old)
	var all cell
	areIntegers := true
	for _, f := range []*summary.Field{old, current} {
		if f != nil {
			f.EachValue(func(x float64) { all.add(x, odd.slotOf(f.Type, x)) })
			areIntegers = areIntegers && !f.Type.Kind.IsFloat()
		}
	}
	width := all.max/countBins - all.min/countBins
	if areIntegers {
		width = math.Floor(width) + 1
	}
	binOf := func(x float64) int {
		if width == 0 {
			return 0
		}
		return min(int((x/2-all.min/2)/(width/2)), countBins-1)
	}
	rows := make([]summary.Row, countBins+len(odd))
	rowOf := func(f *summary.Field, x float64) *summary.Row {
		if slot := odd.slotOf(f.Type, x); slot >= 0 {
			return &rows[countBins+slot]
		}
		return &rows[binOf(x)]
	}
	if old != nil {
		old.EachValue(func(x float64) { rowOf(old, x).Old++ })
	}
	if current != nil {
		current.EachValue(func(x float64) { rowOf(current, x).New++ })
	}
	var kept []summary.Row
	for bin, row := range rows {
		switch {
		case bin >= countBins && row.Old+row.New > 0:
			row.Label = odd[bin-countBins]
		case all.count > 0 && bin <= binOf(all.max):
			row.Label = "from " + spellEdge(2*(all.min/2+float64(bin)*(width/2)), areIntegers)
		default:
			continue
		}
		kept = append(kept, row)
	}
	return kept
}

func spellEdge(x float64, isInteger bool) string {
	if isInteger {
		return short(strconv.FormatFloat(x, 'f', 0, 64))
	}
	return strconv.FormatFloat(x, 'g', 4, 64)
}

// bars is a chart with a row for each value, and in it a bar for each version.
type bars struct {
	rows           []summary.Row
	what, unit     string // the names of the axes
	hasOld, hasNew bool
}

func (b bars) panel() *Panel {
	const left, width, top, pitch, longestLabel = 124.0, 280.0, 30.0, 18.0, 17
	bottom := top + pitch*float64(len(b.rows))
	p := &Panel{Label: b.unit + " by " + b.what, Width: left + width + 170, Height: int(bottom) + 44}
	most := 1
	for _, row := range b.rows {
		most = max(most, row.Old, row.New)
	}
	length := func(count int) float64 { return max(width*float64(count)/float64(most), 2) } // so that one shows
	bar := func(class string, count int, y, thickness float64) {
		if count > 0 {
			p.stroke(class+" bar", thickness, "M%.1f %.1fh%.1f", left, y, length(count))
		}
	}
	p.write(left-8, top-10, "end", b.what+" ↓")
	p.stroke("rule", 1, "M%.1f %.1fV%.1fh%.1fv5M%[1]f %[3]fv5", left, top, bottom, width)
	p.write(left, bottom+18, "middle", "0")
	p.write(left+width, bottom+18, "middle", summary.Thousands(most))
	p.write(left+width/2, bottom+35, "middle", b.unit)
	for i, row := range b.rows {
		y := top + pitch*(float64(i)+0.5)
		label := cut(row.Label, longestLabel)
		if _, err := strconv.ParseFloat(row.Label, 64); err == nil && label != row.Label {
			label = short(row.Label)
		}
		p.write(left-8, y+4, "end", label)
		counts := summary.Thousands(max(row.Old, row.New))
		if b.hasOld && b.hasNew {
			bar("old", row.Old, y-3.5, 6)
			bar("new", row.New, y+3.5, 6)
			if row.Old != row.New {
				counts = summary.Thousands(row.Old) + " → " + summary.Thousands(row.New)
			}
		} else {
			bar("old", row.Old, y, 12)
			bar("new", row.New, y, 12)
		}
		p.write(left+length(max(row.Old, row.New))+6, y+4, "start", counts)
	}
	if b.hasOld && b.hasNew {
		for i, name := range []string{"old", "new"} {
			x := left + 8 + 80*float64(i)
			p.stroke(name+" bar", 6, "M%.1f %.1fh16", x, top-14)
			p.write(x+22, top-10, "start", name)
		}
	}
	return p
}
