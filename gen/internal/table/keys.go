package table

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"sort"
)

// Keys is the domain of a set of keys, each of which is listed.
type Keys struct {
	Inputs []*Values // one for each input, in ascending order of the keys
	ranges []Range   // of each input that is an integer or a bool
	count  int
}

// A Repeat is the places of two equal keys.
type Repeat struct{ Kept, Dropped int32 }

// SortKeys takes count keys, with the values of each input. It returns the places of
// the distinct ones in ascending order, and those of the repeats.
func SortKeys(inputs []*Values, count int) (order []int32, repeats []Repeat) {
	// Most comparisons need only the starts of the keys.
	type item struct {
		high, low uint32 // of that start, which as one word would need padding
		place     int32
	}
	compare := func(a, b item) int {
		if a.high != b.high {
			return cmp.Compare(a.high, b.high)
		}
		if a.low != b.low {
			return cmp.Compare(a.low, b.low)
		}
		return CompareKeys(inputs, int(a.place), inputs, int(b.place))
	}
	items := make([]item, count)
	for i, start := range orderedStarts(inputs, count) {
		items[i] = item{high: uint32(start >> 32), low: uint32(start), place: int32(i)}
	}
	slices.SortFunc(items, compare)
	order = make([]int32, 0, count)
	for i, it := range items {
		if i > 0 && compare(it, items[i-1]) == 0 {
			repeats = append(repeats, Repeat{Kept: order[len(order)-1], Dropped: it.place})
		} else {
			order = append(order, it.place)
		}
	}
	return order, repeats
}

// CompareKeys orders key i of some inputs against key j of others that are alike.
func CompareKeys(inputs []*Values, i int, others []*Values, j int) int {
	for n, values := range inputs {
		if order := values.At(i).Compare(others[n].At(j)); order != 0 {
			return order
		}
	}
	return 0
}

// SelectKeys returns the domain of the keys in an order from [SortKeys].
func SelectKeys(inputs []*Values, order []int32) *Keys {
	selected := make([]*Values, len(inputs))
	for i, values := range inputs {
		selected[i] = values.Select(order)
	}
	return SortedKeys(selected, len(order))
}

// SortedKeys returns the domain of count distinct keys that are in ascending order already.
func SortedKeys(inputs []*Values, count int) *Keys {
	keys := &Keys{Inputs: inputs, ranges: make([]Range, len(inputs)), count: count}
	for i, values := range inputs {
		if values.Type.Kind.IsDiscrete() {
			keys.ranges[i] = Extremes(values.Words, values.Type.Kind)
		}
	}
	return keys
}

// NewKeys sorts count keys, and keeps one of each.
func NewKeys(inputs []*Values, count int) *Keys {
	order, _ := SortKeys(inputs, count)
	return SelectKeys(inputs, order)
}

// NoKeys returns the domain without any.
func NoKeys(inputs []Input) *Keys {
	var values []*Values
	for _, in := range inputs {
		values = append(values, NewBuilder(in.Type).Values())
	}
	return SelectKeys(values, nil)
}

// orderedStarts yields a word for each key, which orders them as far as it goes: eight bytes of a string,
// or as many leaves as fit.
func orderedStarts(inputs []*Values, count int) iter.Seq2[int, uint64] {
	if inputs[0].Type.Kind == String {
		return func(yield func(int, uint64) bool) {
			for i := range count {
				var start [8]byte
				copy(start[:], inputs[0].At(i).Text())
				if !yield(i, binary.BigEndian.Uint64(start[:])) {
					return
				}
			}
		}
	}
	leaves := LeafColumns(inputs)
	var ranges []Range
	used := 0
	for _, leaf := range leaves {
		r := Extremes(leaf, leaf.Kind)
		used += r.Bits()
		if used > 64 {
			break
		}
		ranges = append(ranges, r)
	}
	return Squeeze(leaves[:len(ranges)], ranges, count)
}

// Len implements [Domain].
func (k *Keys) Len() int { return k.count }

// Key implements [Domain].
func (k *Keys) Key(entry int, reuse Key) Key {
	key := reuse[:0]
	for _, values := range k.Inputs {
		key = append(key, values.At(entry).Scalar())
	}
	return key
}

// Find implements [Domain].
func (k *Keys) Find(key Key) (entry int, ok bool) {
	return sort.Find(k.count, func(entry int) int {
		for i, values := range k.Inputs {
			if order := key[i].Compare(values.Type.Kind, values.At(entry).Scalar(), values.Type.Kind); order != 0 {
				return order
			}
		}
		return 0
	})
}

// Range implements [Domain].
func (k *Keys) Range(input int) Range { return k.ranges[input] }

// Listed implements [Domain].
func (k *Keys) Listed() []*Values { return k.Inputs }

// Describe implements [Domain].
func (k *Keys) Describe([]Input) string { return "one of its keys" }

// Folded returns the key with its ASCII letters in lower case.
func (k Key) Folded() Key {
	folded := slices.Clone(k)
	for i, value := range k {
		folded[i].Text = string(Fold([]byte(value.Text)))
	}
	return folded
}

// Fold returns a copy of text with its ASCII letters in lower case.
func Fold(text []byte) []byte {
	folded := slices.Clone(text)
	for i, c := range text {
		if 'A' <= c && c <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return folded
}

// KeysAt returns the domain of some of a table's entries, which must be in ascending order.
func (t *Table) KeysAt(entries []int32) *Keys {
	if listed := t.Domain.Listed(); listed != nil {
		return SelectKeys(listed, entries)
	}
	inputs := make([]*Values, len(t.Inputs))
	var key Key
	for i, in := range t.Inputs {
		b := NewBuilder(in.Type)
		for _, entry := range entries {
			key = t.Domain.Key(int(entry), key)
			b.Words.Append(key[i].Word)
		}
		inputs[i] = b.Values()
	}
	return SortedKeys(inputs, len(entries))
}
