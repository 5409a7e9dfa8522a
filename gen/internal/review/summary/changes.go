package summary

import (
	"slices"

	"example.com/answertable/gen/internal/review/diff"
)

// A Change tells how one field differs between two versions.
type Change struct {
	Path     string
	Old, New *Field  // nil in a version that lacks it, and for a list itself
	Kinds    []*Kind // among the entries that both versions have, from the rarest
}

// Moved is the number of values that changed in any way.
func (c *Change) Moved() (count int) {
	for _, k := range c.Kinds {
		count += k.Count
	}
	return count
}

// IsList reports whether the change is that of a list's length, and not of a field.
func (c *Change) IsList() bool { return c.Old == nil && c.New == nil }

// Changes has one for each list whose length changed, and then one for each field of either version.
func Changes(d *diff.Comparison) []*Change {
	c := &comparer{byPath: map[string]*Change{}, diff: d, hasMovedConstants: d.HasMovedConstants()}
	var changes []*Change
	changeAt := func(path string) *Change {
		if c.byPath[path] == nil {
			c.byPath[path] = &Change{Path: path}
			changes = append(changes, c.byPath[path])
		}
		return c.byPath[path]
	}
	if d.New != nil {
		for _, f := range Fields(d.New, d.NewPart) {
			changeAt(f.Path).New = &f
		}
	}
	if d.Old != nil {
		for _, f := range Fields(d.Old, d.OldPart) {
			changeAt(f.Path).Old = &f
		}
	}
	if d.Status() != diff.Changed {
		return changes
	}
	root := c.pair(d.Old.Answers, d.New.Answers, "", nil)
	if slices.ContainsFunc(c.nodes, func(n *node) bool { return n.hasManyNames }) {
		c.isCounting = true
		c.compareAll(root)
		c.isCounting = false
	}
	for _, n := range c.nodes {
		for _, key := range commonest(n.counted) {
			n.kindFor(key, d.New)
		}
	}
	c.compareAll(root)
	var resized []*Change
	for _, n := range c.nodes {
		n.change.Kinds = slices.DeleteFunc(n.change.Kinds, func(k *Kind) bool { return k.Count == 0 })
		slices.SortStableFunc(n.change.Kinds, func(a, b *Kind) int { return a.Count - b.Count })
		if n.change.IsList() && n.change.Moved() > 0 {
			resized = append(resized, n.change)
		}
	}
	return append(resized, changes...)
}
