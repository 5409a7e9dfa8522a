// Package chart draws the numbers in a table: how often each comes, and their plot over one input
// or heat map over two. It returns shapes and text, and leaves the markup to a template.
package chart

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/summary"
	"example.com/answertable/gen/internal/table"
)

// MaxAxes is the most inputs that a field is drawn over. The index of a list counts as one.
const MaxAxes = 2

// A View is the entries that a page draws, in one version or in two.
type View struct {
	old, new version // either may be empty
	diff     *diff.Comparison
	free     []int // the inputs that have several values in it
}

type version struct {
	*table.Table
	entries iter.Seq[int]
}

// versionOf takes nil for all the entries.
func versionOf(t *table.Table, part iter.Seq[int]) version {
	if part == nil {
		part = t.Entries()
	}
	return version{t, part}
}

// Selection is the view of some entries.
func Selection(t *table.Table, entries iter.Seq[int]) View {
	v := View{new: version{t, entries}}
	v.free = v.freeInputs()
	return v
}

// Difference is the view of both versions, or of the new one if their inputs are unlike.
func Difference(d *diff.Comparison) View {
	v := View{diff: d}
	sameAxis := func(a, b table.Input) bool {
		return a.Type.Kind.IsSigned() == b.Type.Kind.IsSigned() && a.Type.Kind.IsDiscrete() == b.Type.Kind.IsDiscrete()
	}
	if d.Old != nil && (d.New == nil || slices.EqualFunc(d.Old.Inputs, d.New.Inputs, sameAxis)) {
		v.old = versionOf(d.Old, d.OldPart)
	}
	if d.New != nil {
		v.new = versionOf(d.New, d.NewPart)
	}
	v.free = v.freeInputs()
	return v
}

// shown is the version whose types count.
func (v View) shown() *table.Table { return cmp.Or(v.new.Table, v.old.Table) }

func (v View) freeInputs() (free []int) {
	var first, key table.Key
	isFree := make([]bool, len(v.shown().Inputs))
	for _, side := range []version{v.old, v.new} {
		if side.Table == nil {
			continue
		}
		for entry := range side.entries {
			key = side.Domain.Key(entry, key)
			if first == nil {
				first = slices.Clone(key)
			}
			for i := range key {
				isFree[i] = isFree[i] || key[i] != first[i]
			}
			if side.Spans() != nil && side.LastKey(entry)[0] != key[0] {
				isFree[0] = true
			}
			if !slices.Contains(isFree, false) {
				break
			}
		}
	}
	for i := range isFree {
		if isFree[i] {
			free = append(free, i)
		}
	}
	return free
}

// IsFree reports whether an input has several values.
func (v View) IsFree(input int) bool { return slices.Contains(v.free, input) }

// HasAxisFor reports whether there is anything that the field at a path could be drawn over.
func (v View) HasAxisFor(path string) bool { return v.free != nil || strings.Contains(path, "[]") }

// AxesLeftBy tells how many inputs the field at a path can be drawn over, if it can be drawn.
func (v View) AxesLeftBy(path string) (inputs int, ok bool) {
	f, ok := v.fieldAt(path)
	if f.isList {
		return MaxAxes - 1, ok
	}
	return MaxAxes, ok
}

// Draw returns the chart of a field over the free inputs, if it has one.
func (v View) Draw(c *summary.Change) (Chart, bool) {
	f, ok := v.fieldAt(c.Path)
	isOther := func(in table.Input) bool { return !in.Type.Kind.IsDiscrete() }
	if !ok || len(f.inputs) == 0 || len(f.inputs) > MaxAxes || slices.ContainsFunc(f.inputs, isOther) {
		return Chart{}, false
	}
	return f.draw(odditiesOf(c.New, c.Old))
}
