package table

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
)

// Keys is the domain of a set of keys, each of which is listed.
type Keys struct {
	Columns []*Column // one for each input, in ascending order of the keys
	count   int
}

// NewKeys sorts count keys, and keeps one of each. It also returns where each of
// its entries was in columns. If repeat is not nil, it is told of the others.
func NewKeys(columns []*Column, count int, repeat func(kept, dropped int)) (*Keys, []int32) {
	compare := func(a, b int) int {
		for _, c := range columns {
			if order := c.At(a).compare(c.At(b)); order != 0 {
				return order
			}
		}
		return 0
	}
	// Most comparisons need only the start of the first input.
	type item struct {
		start uint64
		index int32
	}
	items := make([]item, count)
	for i := range items {
		items[i] = item{orderedStart(columns[0].At(i)), int32(i)}
	}
	slices.SortFunc(items, func(a, b item) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return compare(int(a.index), int(b.index))
	})
	order := make([]int32, 0, count)
	for i, it := range items {
		if i == 0 || it.start != items[i-1].start || compare(int(it.index), int(items[i-1].index)) != 0 {
			order = append(order, it.index)
		} else if repeat != nil {
			repeat(int(order[len(order)-1]), int(it.index))
		}
	}
	keys := &Keys{count: len(order)}
	for _, c := range columns {
		keys.Columns = append(keys.Columns, c.Select(order))
	}
	return keys, order
}

func orderedStart(v Value) uint64 {
	switch {
	case v.Kind() == String:
		var start [8]byte
		copy(start[:], v.Text())
		return binary.BigEndian.Uint64(start[:])
	case v.Kind().IsSigned():
		return v.Word() ^ 1<<63
	}
	return v.Word()
}

// Len implements [Domain].
func (k *Keys) Len() int { return k.count }

// Key implements [Domain].
func (k *Keys) Key(entry int, reuse Key) Key {
	key := reuse[:0]
	for _, c := range k.Columns {
		key = append(key, c.At(entry).Scalar())
	}
	return key
}

// Find implements [Domain].
func (k *Keys) Find(key Key) (entry int, ok bool) {
	return sort.Find(k.count, func(entry int) int {
		for i, c := range k.Columns {
			if order := key[i].Compare(c.Type.Kind, c.At(entry).Scalar(), c.Type.Kind); order != 0 {
				return order
			}
		}
		return 0
	})
}

// Range implements [Domain].
func (k *Keys) Range(input int) (r Range, whole bool) {
	if c := k.Columns[input]; c.Type.Kind != String {
		r = Extremes(c.Words, c.Type.Kind)
	}
	return r, false
}

// Describe implements [Domain].
func (k *Keys) Describe([]Input) string { return "one of its keys" }

// Folded returns the key with its ASCII letters in lower case.
func (k Key) Folded() Key {
	folded := slices.Clone(k)
	for i, value := range k {
		text := []byte(value.Text)
		for j, c := range text {
			if 'A' <= c && c <= 'Z' {
				text[j] += 'a' - 'A'
			}
		}
		folded[i].Text = string(text)
	}
	return folded
}
