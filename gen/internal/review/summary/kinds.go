package summary

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// A Class is a way in which a value can change.
type Class int

// The classes. A label is a named constant among plain numbers of its type.
const (
	Rose Class = iota
	Fell
	Pair    // from one bool, label or constant of an enum to another
	Became  // a label, from a number
	Was     // a label, and is now a number
	Other   // a string, a NaN, the sign of a zero, a change of type, and the rarer pairs
	Resized // a list
	Added   // an entry
	Removed
)

// A Kind is the values of one field that changed in one way.
type Kind struct {
	Class Class
	Count int
	// The example is the largest step of those that rose or fell, and otherwise the first.
	Entry    int // in the new table, unless it was removed
	Old, New table.Value

	entries bitset
	indexes []*Spread // in each list around the field, the outermost first
	step    step
}

// A step is the distance between two numbers. exact tells integers apart that are too large for a float.
type step struct {
	size  float64
	exact uint64
}

func stepBetween(low, high table.Value) step {
	if low.Kind().IsFloat() || high.Kind().IsFloat() {
		return step{size: Number(high) - Number(low)}
	}
	exact := high.Word() - low.Word()
	size := float64(exact)
	if Number(high)-Number(low) > size+1<<62 { // from far below 0 to far above what an int64 holds
		size += 1 << 64
	}
	return step{size: size, exact: exact}
}

func (s step) exceeds(other step) bool {
	return s.size > other.size || s.size == other.size && s.exact > other.exact
}

// A bitset has some entries.
type bitset []uint64

func newBitset(entries int) bitset { return make(bitset, (entries+63)/64) }

func (b bitset) add(entry int) { b[entry>>6] |= 1 << (entry & 63) }

// all yields them in ascending order.
func (b bitset) all(yield func(int) bool) {
	for n, word := range b {
		for ; word != 0; word &= word - 1 {
			if !yield(n<<6 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// A kindKey tells a field's kinds apart. It has the words of the named values only.
type kindKey struct {
	class    Class
	old, new uint64
}

// mostNamed is the most kinds with names that a field of many names keeps apart.
const mostNamed = 4

// commonest returns the keys with names that get a kind of their own.
func commonest(counted map[kindKey]*Kind) []kindKey {
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(counted)), func(key kindKey) bool { return !key.hasNames() })
	slices.SortFunc(keys, func(a, b kindKey) int {
		byCount := counted[b].Count - counted[a].Count
		return cmp.Or(byCount, int(a.class-b.class), cmp.Compare(a.old, b.old), cmp.Compare(a.new, b.new))
	})
	if len(keys) > mostNamed+1 { // one more takes no more room than the rest would
		keys = keys[:mostNamed]
	}
	return keys
}

func (k kindKey) hasNames() bool { return k.class == Pair || k.class == Became || k.class == Was }

func isNamed(v table.Value) bool { return v.Kind() == table.Bool || v.Type().NamesFor(v.Word()) != nil }

// classify returns the key for two values that differ.
func classify(old, current table.Value) kindKey {
	a, b := old.Kind(), current.Kind()
	if !a.IsWord() || !b.IsWord() || (a == table.Bool) != (b == table.Bool) {
		return kindKey{class: Other}
	}
	wasNamed, isNamed := isNamed(old), isNamed(current)
	switch {
	case wasNamed && isNamed:
		return kindKey{class: Pair, old: old.Word(), new: current.Word()}
	case isNamed:
		return kindKey{class: Became, new: current.Word()}
	case wasNamed:
		return kindKey{class: Was, old: old.Word()}
	case math.IsNaN(Number(old)) || math.IsNaN(Number(current)):
	case Compare(old, current) < 0:
		return kindKey{class: Rose}
	case Compare(old, current) > 0:
		return kindKey{class: Fell}
	}
	return kindKey{class: Other}
}

// KindOf returns the entries that were added, or those that were removed. It is nil if there are none.
func KindOf(d *diff.Comparison, status diff.Status) *Kind {
	for first := range d.Entries(status) {
		k := &Kind{Class: Added, Count: d.Count(status), Entry: first.Number}
		if status == diff.Removed {
			k.Class = Removed
		}
		k.entries = entriesWith(d, first.Table, status)
		return k
	}
	return nil
}

// entriesWith takes the side that has the entries.
func entriesWith(d *diff.Comparison, t *table.Table, statuses ...diff.Status) bitset {
	entries := newBitset(t.Domain.Len())
	for _, status := range statuses {
		for span := range d.Stretches(status) {
			for i := range span.Count {
				entries.add(span.New + i)
			}
		}
	}
	return entries
}
