package array

import (
	"testing"

	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// unpacked is a packing with a byte for each entry.
type unpacked int

func (u unpacked) Bytes() int { return int(u) }

// The first of two squares leaves a mirror open where it is on a diagonal, and the second then settles it.
func TestASecondSquareLeadsWhereThatStoresLess(t *testing.T) {
	const squares, others = 16, 200
	moved := func(square, move int) int {
		square ^= move&1*3 | move&2*6
		if move&4 != 0 {
			return square&3<<2 | square>>2
		}
		return square
	}
	answers := table.NewBuilder(&table.Type{Kind: table.Uint64})
	for entry := range squares * squares * others {
		a, b := entry/others/squares, entry/others%squares
		least := squares * squares
		for move := range 8 {
			least = min(least, moved(a, move)*squares+moved(b, move))
		}
		answers.Words.Append(table.Mix(uint64(least), uint64(entry%others)))
	}

	plain := Plain(answers.Values(), []int{squares, squares, others}, []string{"a", "b", "c"})
	chosen, _ := Choose(plain, table.Smallest, func(e lookup.Entries, _ table.Optimize) unpacked { return unpacked(e.Count) })
	const pairsUpToSymmetry = 36 // one lead alone leaves 3 x 16
	if chosen.Count() != pairsUpToSymmetry*others {
		t.Errorf("%d entries are stored, want %d", chosen.Count(), pairsUpToSymmetry*others)
	}
}
