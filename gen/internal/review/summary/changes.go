package summary

import (
	"math"
	"math/bits"
	"slices"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// A Change tells how one field differs between two versions.
type Change struct {
	Path     string
	Old, New *Field // nil in a version that lacks it, and for a list itself
	// These are among the entries that both versions have. Other is for a string, a NaN, the sign
	// of a zero, a change of type, and the length of a list.
	Rose, Fell, Other Tally
}

// A Tally counts values that changed in one way.
type Tally struct {
	Count int
	// The rest tells of the first.
	Entry    int // in the new table
	Old, New table.Value
}

// Moved is the number of values that changed in any way.
func (c *Change) Moved() int { return c.Rose.Count + c.Fell.Count + c.Other.Count }

// IsList reports whether the change is that of a list's length, and not of a field.
func (c *Change) IsList() bool { return c.Old == nil && c.New == nil }

// Changes has one for each list whose length changed, and then one for each field of either version.
func Changes(d *diff.Table) []*Change {
	c := &comparer{byPath: map[string]*Change{}, hasMovedConstants: d.HasMovedConstants()}
	var changes []*Change
	changeAt := func(path string) *Change {
		if c.byPath[path] == nil {
			c.byPath[path] = &Change{Path: path}
			changes = append(changes, c.byPath[path])
		}
		return c.byPath[path]
	}
	if d.New != nil {
		for _, f := range Fields(d.New, nil) {
			changeAt(f.Path).New = &f
		}
	}
	if d.Old != nil {
		for _, f := range Fields(d.Old, nil) {
			changeAt(f.Path).Old = &f
		}
	}
	if d.Status() != diff.Changed {
		return changes
	}
	root := c.pair(d.Old.Answers, d.New.Answers, "")
	// A few unchanged entries take less time to compare than to pass over.
	const maxGap = 16
	hasSameKeys := d.Count(diff.Added)+d.Count(diff.Removed) == 0
	var joined diff.Span
	for span := range d.ChangedSpans() {
		distance := span.New - joined.New
		if hasSameKeys && distance <= joined.Count+maxGap {
			joined.Count = distance + span.Count
			continue
		}
		c.compare(root, joined, joined.New, 1)
		joined = span
	}
	c.compare(root, joined, joined.New, 1)
	resized := slices.DeleteFunc(c.lists, func(list *Change) bool { return list.Moved() == 0 })
	return append(resized, changes...)
}

// A comparer goes through the changed entries.
type comparer struct {
	byPath            map[string]*Change
	lists             []*Change
	hasMovedConstants bool
	olds, news        [diff.BatchSize]uint64
}

// A node is the values at one path in both versions.
type node struct {
	old, new *table.Values
	change   *Change // nil for a struct
	inner    []*node
}

// pair matches two types as far as they are alike.
func (c *comparer) pair(old, current *table.Values, path string) *node {
	n := &node{old: old, new: current}
	switch {
	case old.Elem != nil && current.Elem != nil:
		n.change = &Change{Path: path}
		c.lists = append(c.lists, n.change)
		n.inner = []*node{c.pair(old.Elem, current.Elem, path+"[]")}
	case old.Type.Kind == table.Struct && current.Type.Kind == table.Struct:
		olds := map[string]*table.Values{}
		for i, field := range old.Type.Fields {
			olds[field.Name] = old.Fields[i]
		}
		for i, field := range current.Type.Fields {
			if olds[field.Name] != nil {
				n.inner = append(n.inner, c.pair(olds[field.Name], current.Fields[i], path+"."+field.Name))
			}
		}
	default:
		n.change = c.byPath[path] // nil if a list became a struct
	}
	return n
}

// compare tallies a span of a node's values. The first belongs to an entry, and step leads to the
// entry of the next.
func (c *comparer) compare(n *node, span diff.Span, entry, step int) {
	if n.change == nil {
		for _, inner := range n.inner {
			c.compare(inner, span, entry, step)
		}
		return
	}
	if kind := n.new.Type.Kind; kind.IsWord() && kind == n.old.Type.Kind && !c.hasMovedConstants {
		c.compareWords(n, span, entry, step)
		return
	}
	for i := range span.Count {
		old, current := n.old.At(span.Old+i), n.new.At(span.New+i)
		if n.inner == nil {
			n.change.tallyFor(old, current).add(entry+i*step, old, current)
			continue
		}
		if !old.SameLength(current) {
			n.change.Other.add(entry+i*step, old, current)
		}
		shared := diff.Span{Old: old.Start(), New: current.Start(), Count: min(old.Len(), current.Len())}
		c.compare(n.inner[0], shared, entry+i*step, 0)
	}
}

// tallyFor returns the one that two values belong in, or nil if they do not differ.
func (c *Change) tallyFor(old, current table.Value) *Tally {
	if old.Equal(current) || diff.IsRenumbering(old, current) {
		return nil
	}
	a, b := old.Kind(), current.Kind()
	areComparable := a.IsWord() && b.IsWord() && (a == table.Bool) == (b == table.Bool)
	switch {
	case !areComparable || math.IsNaN(Number(old)) || math.IsNaN(Number(current)):
	case Compare(old, current) < 0:
		return &c.Rose
	case Compare(old, current) > 0:
		return &c.Fell
	}
	return &c.Other
}

func (t *Tally) add(entry int, old, current table.Value) {
	if t == nil {
		return
	}
	if t.Count == 0 {
		*t = Tally{Entry: entry, Old: old, New: current}
	}
	t.Count++
}

// countMoves only counts, without a branch that random answers would mispredict.
func (c *Change) countMoves(kind table.Kind, olds, news []uint64) {
	least, _ := kind.Limits()
	var rose, fell uint64
	for i, old := range olds {
		_, isLess := bits.Sub64(old-least, news[i]-least, 0)
		_, isGreater := bits.Sub64(news[i]-least, old-least, 0)
		rose += isLess
		fell += isGreater
	}
	c.Rose.Count += int(rose)
	c.Fell.Count += int(fell)
}

// compareWords is the quick way for words of one kind.
func (c *comparer) compareWords(n *node, span diff.Span, entry, step int) {
	kind := n.new.Type.Kind
	for done := 0; done < span.Count; done += diff.BatchSize {
		count := min(diff.BatchSize, span.Count-done)
		olds, news := c.olds[:count], c.news[:count]
		table.Read(n.old.Words, kind, span.Old+done, olds)
		table.Read(n.new.Words, kind, span.New+done, news)
		if !kind.IsFloat() && n.change.Rose.Count > 0 && n.change.Fell.Count > 0 {
			n.change.countMoves(kind, olds, news)
			continue
		}
		for i, old := range olds {
			tally := &n.change.Other
			switch current := news[i]; {
			case old == current:
				continue
			case isLess(kind, old, current):
				tally = &n.change.Rose
			case isLess(kind, current, old):
				tally = &n.change.Fell
			}
			if tally.Count > 0 {
				tally.Count++
			} else {
				at := done + i
				tally.add(entry+at*step, n.old.At(span.Old+at), n.new.At(span.New+at))
			}
		}
	}
}
