package summary

import (
	"math/bits"
	"slices"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// A comparer goes through the changed entries. Where values have many names it does so twice, first to count the pairs.
type comparer struct {
	diff              *diff.Comparison
	byPath            map[string]*Change
	nodes             []*node // that have a change
	hasMovedConstants bool
	isCounting        bool

	indexes    []int // in the lists that it is inside, but for the innermost
	olds, news [diff.BatchSize]uint64
	recent     [1 << 12]pairOfWords // by a hash, for values that may have names
}

// A pairOfWords is a change that has been seen in this pass.
type pairOfWords struct {
	node     *node
	old, new uint64
	kind     *Kind
}

// A node is the values at one path in both versions.
type node struct {
	old, new *table.Values
	change   *Change // nil for a struct
	inner    []*node
	lists    []*Axis // the index of each list around it

	hasNames, hasManyNames bool
	counted                map[kindKey]*Kind // by the first pass, which has only their counts
	moves                  [2]*Kind          // of numbers without names: those that rose and fell, once there are any
	kinds                  map[kindKey]*Kind
}

// pair matches two types as far as they are alike.
func (c *comparer) pair(old, current *table.Values, path string, lists []*Axis) *node {
	n := &node{old: old, new: current, lists: lists, counted: map[kindKey]*Kind{}, kinds: map[kindKey]*Kind{}}
	switch {
	case old.Elem != nil && current.Elem != nil:
		n.change = &Change{Path: path}
		c.nodes = append(c.nodes, n)
		lists = append(slices.Clip(lists), indexAxis(current, len(lists)))
		n.inner = []*node{c.pair(old.Elem, current.Elem, path+"[]", lists)}
	case old.Type.Kind == table.Struct && current.Type.Kind == table.Struct:
		olds := map[string]*table.Values{}
		for i, field := range old.Type.Fields {
			olds[field.Name] = old.Fields[i]
		}
		for i, field := range current.Type.Fields {
			if olds[field.Name] != nil {
				n.inner = append(n.inner, c.pair(olds[field.Name], current.Fields[i], path+"."+field.Name, lists))
			}
		}
	case c.byPath[path] != nil: // unless a list became a struct
		n.change = c.byPath[path]
		n.hasNames = old.Type.Kind == table.Bool || old.Type.Constants() != nil || current.Type.Constants() != nil
		n.hasManyNames = hasManyNames(old.Type) || hasManyNames(current.Type)
		c.nodes = append(c.nodes, n)
	}
	return n
}

// hasManyNames reports whether a type has too many for each pair of them to be a kind.
func hasManyNames(t *table.Type) bool {
	return len(t.Constants()) > 3 || t.Name != nil && t.Name.IsFlags
}

// kindFor returns that of a key, and makes it if need be.
func (n *node) kindFor(key kindKey, t *table.Table) *Kind {
	if n.kinds[key] == nil {
		k := &Kind{Class: key.class, entries: newBitset(t.Domain.Len())}
		for _, axis := range n.lists {
			k.indexes = append(k.indexes, newSpread(axis))
		}
		n.kinds[key] = k
		n.change.Kinds = append(n.change.Kinds, k)
	}
	return n.kinds[key]
}

func (c *comparer) compareAll(root *node) {
	// A few unchanged entries take less time to compare than to pass over.
	const maxGap = 16
	hasSameKeys := c.diff.Count(diff.Added)+c.diff.Count(diff.Removed) == 0 && c.diff.NewPart == nil
	clear(c.recent[:])
	var joined diff.Stretch
	for span := range c.diff.Stretches(diff.Changed) {
		distance := span.New - joined.New
		if hasSameKeys && distance <= joined.Count+maxGap {
			joined.Count = distance + span.Count
			continue
		}
		c.compare(root, joined, joined.New, 1)
		joined = span
	}
	c.compare(root, joined, joined.New, 1)
}

// compare tallies a span of a node's values. The first belongs to an entry, and stride leads to the
// entry of the next: it is 0 for the elements of a list.
func (c *comparer) compare(n *node, span diff.Stretch, entry, stride int) {
	kind := n.new.Type.Kind
	switch {
	case n.change == nil:
		for _, inner := range n.inner {
			c.compare(inner, span, entry, stride)
		}
	case n.inner != nil:
		c.compareLists(n, span, entry, stride)
	case c.isCounting && !n.hasManyNames:
	case kind.IsWord() && kind == n.old.Type.Kind && !c.hasMovedConstants:
		c.compareWords(n, span, entry, stride)
	default:
		for i := range span.Count {
			old, current := n.old.At(span.Old+i), n.new.At(span.New+i)
			if !old.Equal(current) && !diff.IsRenumbering(old, current) {
				c.add(n, classify(old, current), place{entry + i*stride, i}, old, current)
			}
		}
	}
}

// A place is the entry of a value, and its index in the innermost list.
type place struct{ entry, index int }

func (c *comparer) compareLists(n *node, span diff.Stretch, entry, stride int) {
	for i := range span.Count {
		old, current := n.old.At(span.Old+i), n.new.At(span.New+i)
		if !old.SameLength(current) {
			c.add(n, kindKey{class: Resized}, place{entry + i*stride, i}, old, current)
		}
		if n.lists != nil {
			c.indexes = append(c.indexes[:len(n.lists)-1], i)
		}
		shared := diff.Stretch{Old: old.Start(), New: current.Start(), Count: min(old.Len(), current.Len())}
		c.compare(n.inner[0], shared, entry+i*stride, 0)
	}
}

// add tallies one value that differs, and returns its kind.
func (c *comparer) add(n *node, key kindKey, at place, old, current table.Value) *Kind {
	if c.isCounting {
		if n.counted[key] == nil {
			n.counted[key] = new(Kind)
		}
		n.counted[key].Count++
		return n.counted[key]
	}
	if n.hasManyNames && key.hasNames() && n.kinds[key] == nil {
		key = kindKey{class: Other}
	}
	k := n.kindFor(key, c.diff.New)
	var size step
	switch k.Class {
	case Rose:
		size = stepBetween(old, current)
	case Fell:
		size = stepBetween(current, old)
	}
	if k.Count == 0 || size.exceeds(k.step) {
		k.Entry, k.Old, k.New, k.step = at.entry, old, current, size
	}
	c.mark(k, at)
	return k
}

func (c *comparer) mark(k *Kind, at place) {
	k.Count++
	if c.isCounting {
		return
	}
	k.entries.add(at.entry)
	for depth, spread := range k.indexes {
		if depth < len(k.indexes)-1 {
			spread.add(uint64(c.indexes[depth]), 1)
		} else {
			spread.add(uint64(at.index), 1)
		}
	}
}

// compareWords is the quick way for words of one kind. It leaves to add only what may be a new example.
func (c *comparer) compareWords(n *node, span diff.Stretch, entry, stride int) {
	kind := n.new.Type.Kind
	least, _ := kind.Limits()
	for done := 0; done < span.Count; done += diff.BatchSize {
		count := min(diff.BatchSize, span.Count-done)
		olds, news := c.olds[:count], c.news[:count]
		table.Read(n.old.Words, kind, span.Old+done, olds)
		table.Read(n.new.Words, kind, span.New+done, news)
		for i, old := range olds {
			var known *Kind
			switch {
			case old == news[i]:
				continue
			case n.hasNames:
				if seen := c.recentFor(old, news[i]); seen.node == n && seen.old == old && seen.new == news[i] {
					known = seen.kind
				}
			case kind.IsFloat():
				known = n.smallMove(kind.Float(news[i]) - kind.Float(old))
			default: // with no branch on the way that it went, which random answers would mispredict
				rise, fell := bits.Sub64(news[i]-least, old-least, 0)
				if k := n.moves[fell]; k != nil && (rise^-fell)+fell <= k.step.exact {
					known = k
				}
			}
			if at := (place{entry + (done+i)*stride, done + i}); known != nil {
				c.mark(known, at)
			} else {
				c.addWords(n, at, n.old.At(span.Old+at.index), n.new.At(span.New+at.index))
			}
		}
	}
}

func (c *comparer) recentFor(old, current uint64) *pairOfWords {
	return &c.recent[(old*0x9E3779B97F4A7C15+current)*0xD6E8FEB86659FD93>>52]
}

// smallMove returns the kind of a float's rise, unless that could be its largest step.
func (n *node) smallMove(rise float64) *Kind {
	if k := n.moves[0]; k != nil && 0 < rise && rise <= k.step.size {
		return k
	}
	if k := n.moves[1]; k != nil && rise < 0 && -rise <= k.step.size {
		return k
	}
	return nil
}

// addWords is add, and remembers what spares the next ones that.
func (c *comparer) addWords(n *node, at place, old, current table.Value) {
	k := c.add(n, classify(old, current), at, old, current)
	*c.recentFor(old.Word(), current.Word()) = pairOfWords{node: n, old: old.Word(), new: current.Word(), kind: k}
	n.moves = [2]*Kind{n.kinds[kindKey{class: Rose}], n.kinds[kindKey{class: Fell}]}
}
