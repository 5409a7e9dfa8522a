package chart

import (
	"iter"
	"math"
	"math/bits"
	"strconv"

	"example.com/answertable/gen/internal/review/summary"
	"example.com/answertable/gen/internal/table"
)

// An axis cuts the values of an input into bins.
type axis struct {
	table.Input
	table.Range
	bins int
}

func (a axis) isBinned() bool { return a.Max-a.Min >= uint64(a.bins) }

func (a axis) bin(word uint64) int {
	high, low := bits.Mul64(word-a.Min, uint64(a.bins))
	if count := a.Max - a.Min + 1; count != 0 {
		high, _ = bits.Div64(high, low, count)
	}
	return int(high)
}

// ticks labels the ends, and round values between them. at is from 0 to 1.
func (a axis) ticks(most int, tick func(at float64, label string)) {
	span := a.Max - a.Min
	// Steps go 1, 2, 5, 10 and so on, or by powers of two for runes, which are in hex.
	step := uint64(1)
	for i := 0; span/step >= uint64(most); i++ {
		if a.Type.IsRune() || i%3 != 1 {
			step *= 2
		} else {
			step = step / 2 * 5
		}
	}
	place := func(offset uint64) {
		tick((float64(offset)+0.5)/(float64(span)+1), short(a.Type.Spell(table.Scalar{Word: a.Min + offset})))
	}
	place(0)
	first := step - a.Min%step
	if a.Kind.Less(a.Min, 0) {
		first = -a.Min % step
	}
	for n := range uint64(most) {
		if offset := first + n*step; offset > step/2 && offset < span && span-offset > step/2 {
			place(offset)
		}
	}
	if span > 0 {
		place(span)
	}
}

// short fits a label beside an axis.
func short(label string) string {
	const most = 11
	if number, err := strconv.ParseFloat(label, 64); err == nil && len(label) > most {
		return strconv.FormatFloat(number, 'g', 4, 64)
	}
	return cut(label, most)
}

// cut shortens a label to a length of most characters.
func cut(label string, most int) string {
	if runes := []rune(label); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return label
}

// A cell sums up the values in one bin.
type cell struct {
	count          int // of the values that are not odd
	min, max, mean float64
	odd            [oddSlots]bool
}

// add takes a value, and its slot if it is odd.
func (c *cell) add(x float64, odd int) {
	switch {
	case odd >= 0:
		c.odd[odd] = true
	case c.count == 0:
		*c = cell{count: 1, min: x, max: x, mean: x, odd: c.odd}
	default:
		c.count++
		c.min = min(c.min, x)
		c.max = max(c.max, x)
		c.mean = c.mean + x/float64(c.count) - c.mean/float64(c.count)
	}
}

// oddest is the value furthest from the rest, so that a lone one stays visible.
func (c *cell) oddest() float64 {
	if c.max/2-c.mean/2 >= c.mean/2-c.min/2 {
		return c.max
	}
	return c.min
}

// fraction places x between the cell's ends. Halving keeps the ends' distance finite.
func (c *cell) fraction(x float64) float64 {
	if c.max/2 == c.min/2 {
		return 0.5
	}
	return (x/2 - c.min/2) / (c.max/2 - c.min/2)
}

// A grid is a field in bins.
type grid struct {
	field
	axes     []axis
	cells    map[string][]cell // for "old" and "new", as far as they exist
	all      cell
	oddities oddities
	marked   []bool // nil unless there are two versions
}

const plotBins, mapBins = 256, 96

// draw returns the field's chart, or false if the field has no values.
func (f field) draw(odd oddities) (Chart, bool) {
	g := &grid{field: f, oddities: odd, cells: map[string][]cell{}}
	versions := map[string]version{"old": f.old, "new": f.new}
	for _, v := range versions {
		f.each(v, g.widen)
	}
	if g.axes == nil {
		return Chart{}, false
	}
	var c Chart
	mostBins := uint64(plotBins)
	binnedNote := "binned: each bar spans its least and greatest value"
	if len(g.axes) == 2 {
		mostBins = mapBins
		binnedNote = "binned: each cell shows its most unusual value"
	}
	size := 1
	for i := range g.axes {
		a := &g.axes[i]
		a.bins = int(min(a.Max-a.Min, mostBins-1)) + 1
		size *= a.bins
		if a.isBinned() {
			c.Note = binnedNote
		}
	}
	for name, v := range versions {
		if cells := make([]cell, size); v.Table != nil {
			f.each(v, func(at extent, value table.Value) {
				for index := range g.indexes(at) {
					g.addTo(&cells[index], value)
				}
			})
			g.cells[name] = cells
		}
	}
	if len(g.cells) == 2 {
		g.marked = make([]bool, size)
		for at := range f.marks {
			for index := range g.indexes(at) {
				g.marked[index] = true
			}
		}
	}
	if len(g.axes) == 1 {
		c.Panels = []*Panel{g.plot()}
	} else {
		c.Panels = g.heatMaps()
	}
	return c, true
}

// widen stretches the axes and the range of values to hold one more value.
func (g *grid) widen(e extent, value table.Value) {
	at := e.point
	for i, in := range g.inputs {
		if len(g.axes) == i {
			g.axes = append(g.axes, axis{Input: in, Range: table.Range{Kind: in.Type.Kind, Min: at[i], Max: at[i]}})
		}
		g.axes[i].Widen(at[i])
	}
	g.axes[0].Widen(at[0] + e.further)
	g.addTo(&g.all, value)
}

func (g *grid) addTo(c *cell, value table.Value) {
	x := summary.Number(value)
	c.add(x, g.oddities.slotOf(value.Type(), x))
}

// indexes yields those of the cells that an extent lies in.
func (g *grid) indexes(e extent) iter.Seq[int] {
	return func(yield func(int) bool) {
		end := e.point
		end[0] += e.further
		stride := 1
		if len(g.axes) > 1 {
			stride = g.axes[1].bins
		}
		for index, last := g.index(e.point), g.index(end); index <= last; index += stride {
			if !yield(index) {
				return
			}
		}
	}
}

func (g *grid) index(at point) (index int) {
	for i, a := range g.axes {
		index = index*a.bins + a.bin(at[i])
	}
	return index
}

// valueTicks labels the ends of the values, and some between.
func (g *grid) valueTicks(tick func(at float64, label string)) {
	least, greatest := g.all.min, g.all.max
	steps := 4
	if !g.typ.Kind.IsFloat() {
		steps = int(min(greatest-least, 4))
	} else if least == greatest {
		steps = 0
	}
	for i := 0; i <= steps && g.all.count > 0; i++ {
		share := float64(i) / float64(max(steps, 1))
		x := least*(1-share) + greatest*share
		label := strconv.FormatFloat(x, 'g', 4, 64)
		if !g.typ.Kind.IsFloat() && math.Abs(x) < 1<<53 {
			x = math.Round(x)
			label = short(g.typ.Spell(table.Scalar{Word: uint64(int64(x))}))
		}
		tick(g.all.fraction(x), label)
	}
}
