package summary

import (
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// An Axis is something that a change can keep to a few values of: an input, a leaf of a whole key, or the
// index of a list. Its values are counted in bins, each of which has one unless there are very many.
type Axis struct {
	Name string
	Type *table.Type
	table.Range
	Shift   int   // takes a value's distance from Min to its bin
	Entries []int // that the table has in each bin
	Input   int   // or -1 for an index

	leaf table.Column // of listed keys
}

const binBits = 16

func newAxis(name string, t *table.Type, r table.Range, input int) *Axis {
	a := &Axis{Name: name, Type: t, Range: r, Shift: max(0, r.Bits()-binBits), Input: input}
	a.Entries = make([]int, (r.Max-r.Min)>>a.Shift+1)
	return a
}

// fillEvenly gives every value the same number of entries, which is each.
func (a *Axis) fillEvenly(each int) {
	for bin := range a.Entries {
		a.Entries[bin] = each << a.Shift
	}
	a.Entries[len(a.Entries)-1] = each * (a.Count() - (len(a.Entries)-1)<<a.Shift)
}

// indexAxis is that of some lists, inside depth others.
func indexAxis(lists *table.Values, depth int) *Axis {
	longest := uint64(lists.Type.Len)
	if lists.Type.Kind == table.Slice {
		longest = table.Extremes(lists.Len, table.Uint32).Max
	}
	name := "index"
	if depth > 0 {
		name += strconv.Itoa(depth + 1)
	}
	a := newAxis(name, &table.Type{Kind: table.Int}, table.Range{Kind: table.Int, Max: max(longest, 1) - 1}, -1)
	if lists.Type.Kind == table.Array {
		a.fillEvenly(1)
		return a
	}
	for i := range lists.Len.Len() {
		for index := range lists.Len.At(i) {
			a.Entries[index>>a.Shift]++
		}
	}
	return a
}

// An Atlas has the axes of a table's inputs.
type Atlas struct {
	table *table.Table
	axes  []*Axis
}

// NewAtlas goes through the table's keys, if they are listed.
func NewAtlas(t *table.Table) *Atlas {
	atlas := &Atlas{table: t}
	listed := t.Domain.Listed()
	for input, in := range t.Inputs {
		if listed == nil {
			a := newAxis(in.Name, in.Type, t.Domain.Range(input), input)
			a.fillEvenly(t.Domain.Len() / a.Count())
			atlas.axes = append(atlas.axes, a)
			continue
		}
		leaves := in.Type.Leaves()
		for n, column := range table.LeafColumns(listed[input : input+1]) {
			leaf := leaves[n]
			a := newAxis(in.Name+leaf.Path(), leaf.Type, table.Extremes(column, column.Kind), input)
			a.leaf = column
			for words := range table.Batches(column, column.Kind) {
				for _, word := range words {
					a.Entries[(word-a.Min)>>a.Shift]++
				}
			}
			atlas.axes = append(atlas.axes, a)
		}
	}
	return atlas
}

// A Spread tells how some entries lie along an axis.
type Spread struct {
	*Axis
	Counts []int // in each bin
	Total  int

	// These are distances from Min, and are kept where a bin has several values.
	extremes table.Range
	few      []uint64 // the first distinct ones, up to one more than can be named
}

func newSpread(a *Axis) *Spread { return &Spread{Axis: a, Counts: make([]int, len(a.Entries))} }

func (s *Spread) add(distance uint64, count int) {
	s.Counts[distance>>s.Shift] += count
	if s.Shift > 0 {
		s.note(distance)
	}
	s.Total += count
}

func (s *Spread) note(distance uint64) {
	if s.Total == 0 {
		s.extremes.Min = distance
	}
	s.extremes.Min = min(s.extremes.Min, distance)
	s.extremes.Max = max(s.extremes.Max, distance)
	if len(s.few) <= mostRuns && !slices.Contains(s.few, distance) {
		s.few = append(s.few, distance)
	}
}

// spreads has one for each axis.
func (a *Atlas) spreads(entries bitset) []*Spread {
	spreads := make([]*Spread, len(a.axes))
	for i, axis := range a.axes {
		spreads[i] = newSpread(axis)
	}
	if a.table.Domain.Listed() == nil && len(spreads) > 0 {
		spreadOverRanges(spreads, entries)
		return spreads
	}
	for _, s := range spreads {
		for entry := range entries.all {
			s.add(s.Kind.Wrap(s.leaf.At(entry))-s.Min, 1)
		}
	}
	return spreads
}

// spreadOverRanges takes apart only the number of each row, in which the last input alone varies.
func spreadOverRanges(spreads []*Spread, entries bitset) {
	outer, last := spreads[:len(spreads)-1], spreads[len(spreads)-1]
	length := last.Count()
	start, count := 0, 0 // of the current row
	finishRow := func() {
		for n, rest := len(outer)-1, start/length; n >= 0 && count > 0; n-- {
			outer[n].add(uint64(rest%outer[n].Count()), count)
			rest /= outer[n].Count()
		}
	}
	for entry := range entries.all {
		if entry >= start+length {
			finishRow()
			start, count = entry-entry%length, 0
		}
		last.add(uint64(entry-start), 1)
		count++
	}
	finishRow()
}

// Shares tells how the entries that differ lie along each axis of the new table. If none of those does, it is
// those that were removed from the old.
func Shares(d *diff.Comparison) []*Spread {
	switch {
	case d.Status() != diff.Changed:
	case d.Count(diff.Changed)+d.Count(diff.Added) > 0:
		return NewAtlas(d.New).spreads(entriesWith(d, d.New, diff.Changed, diff.Added))
	case d.Count(diff.Removed) > 0:
		return NewAtlas(d.Old).spreads(entriesWith(d, d.Old, diff.Removed))
	}
	return nil
}
