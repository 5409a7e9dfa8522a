package table

import (
	"math/big"
	"strings"
)

// A Box is the domain of every combination of some ranges, one for each input.
type Box []Range

// Entries is Len for a box of any size. The other methods may overflow on one that
// [CheckEntries] refuses.
func (b Box) Entries() *big.Int {
	entries := big.NewInt(1)
	for _, r := range b {
		count := new(big.Int).SetUint64(r.Max - r.Min)
		entries.Mul(entries, count.Add(count, big.NewInt(1)))
	}
	return entries
}

// Len implements [Domain].
func (b Box) Len() int {
	entries := 1
	for _, r := range b {
		entries *= r.Count()
	}
	return entries
}

// Lengths counts the values of each range.
func (b Box) Lengths() []int {
	lengths := make([]int, len(b))
	for i, r := range b {
		lengths[i] = r.Count()
	}
	return lengths
}

// Key implements [Domain].
func (b Box) Key(entry int, reuse Key) Key {
	key := reuse[:0]
	for _, r := range b {
		key = append(key, Scalar{Word: r.Min})
	}
	for i := len(b) - 1; i > 0; i-- {
		key[i].Word += uint64(entry % b[i].Count())
		entry /= b[i].Count()
	}
	if len(b) > 0 {
		key[0].Word += uint64(entry)
	}
	return key
}

// Find implements [Domain].
func (b Box) Find(key Key) (entry int, ok bool) {
	for i, r := range b {
		if !r.Contains(key[i].Word) {
			return 0, false
		}
		entry = entry*r.Count() + int(key[i].Word-r.Min)
	}
	return entry, true
}

// Range implements [Domain].
func (b Box) Range(input int) Range { return b[input] }

// Listed implements [Domain].
func (Box) Listed() []*Values { return nil }

// Describe implements [Domain].
func (b Box) Describe(inputs []Input) string {
	ranges := make([]string, len(b))
	for i, r := range b {
		ranges[i] = inputs[i].Name + " in " + r.String()
	}
	return strings.Join(ranges, ", ")
}
