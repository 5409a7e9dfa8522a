package table

import (
	"fmt"
	"math/big"
	"strings"
)

// An Input is one parameter of a table and its inclusive range.
type Input struct {
	Name     string
	Type     *Type
	Min, Max uint64 // words of Type.Kind
}

// Count is the number of values in the range.
func (in Input) Count() int { return int(in.Max-in.Min) + 1 }

// Range spells the range, as in "2..18".
func (in Input) Range() string {
	return in.Type.Kind.Format(in.Min) + ".." + in.Type.Kind.Format(in.Max)
}

// Contains reports whether word is in the range.
func (in Input) Contains(word uint64) bool { return word-in.Min <= in.Max-in.Min }

// Inputs numbers a table's entries from 0, in ascending order of the inputs,
// with the last one varying fastest.
type Inputs []Input

// CheckSize refuses inputs with more than MaxEntries entries. The other methods
// may overflow on those.
func (ins Inputs) CheckSize() error {
	entries := big.NewInt(1)
	for _, in := range ins {
		count := new(big.Int).SetUint64(in.Max - in.Min)
		entries.Mul(entries, count.Add(count, big.NewInt(1)))
	}
	return CheckEntries(entries)
}

// CheckEntries refuses a count above MaxEntries.
func CheckEntries(entries *big.Int) error {
	if entries.Cmp(big.NewInt(MaxEntries)) > 0 {
		return fmt.Errorf("the inputs span %v entries, over the limit of 16,777,216", entries)
	}
	return nil
}

// Entries is the number of entries.
func (ins Inputs) Entries() int {
	entries := 1
	for _, in := range ins {
		entries *= in.Count()
	}
	return entries
}

// A Point holds a word for each input.
type Point [MaxInputs]uint64

// Point returns the inputs of an entry.
func (ins Inputs) Point(entry int) Point {
	var point Point
	for i := len(ins) - 1; i >= 0; i-- {
		count := ins[i].Count()
		point[i] = ins[i].Min + uint64(entry%count)
		entry /= count
	}
	return point
}

// Entry is the inverse of Point. It reports false outside the ranges.
func (ins Inputs) Entry(point Point) (int, bool) {
	entry := 0
	for i, in := range ins {
		if !in.Contains(point[i]) {
			return 0, false
		}
		entry = entry*in.Count() + int(point[i]-in.Min)
	}
	return entry, true
}

// Label spells the inputs of an entry, as in "n=5, k=2".
func (ins Inputs) Label(entry int) string {
	point := ins.Point(entry)
	labels := make([]string, len(ins))
	for i, in := range ins {
		labels[i] = in.Name + "=" + in.Type.Kind.Format(point[i])
	}
	return strings.Join(labels, ", ")
}

// String spells the ranges, as in "n in 0..9, k in 0..9".
func (ins Inputs) String() string {
	ranges := make([]string, len(ins))
	for i, in := range ins {
		ranges[i] = in.Name + " in " + in.Range()
	}
	return strings.Join(ranges, ", ")
}
