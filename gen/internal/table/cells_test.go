package table

import (
	"math/rand/v2"
	"testing"
)

// Boards that share most of their cells, at each width, must sort as their cells do.
func TestBoardsCompareCellByCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const rows, columns, boards = 3, 2, 200
	for _, kind := range []Kind{Bool, Int8, Uint8, Int16, Uint32, Int64} {
		least, greatest := kind.Limits()
		choices := []uint64{0, 0, 0, 0, 1, kind.Wrap(256), least, greatest}
		row := &Type{Kind: Array, Len: columns, Elem: &Type{Kind: kind}}
		b := NewBuilder(&Type{Kind: Array, Len: rows, Elem: row})
		cells := make([][rows * columns]uint64, boards)
		for i := range cells {
			for cell := range cells[i] {
				cells[i][cell] = choices[random.IntN(len(choices))]
			}
			b.AppendLeaves(cells[i][:])
		}
		values := b.Values()
		for i := range boards {
			for j := range boards {
				want := compareCells(kind, cells[i][:], cells[j][:])
				if got := values.At(i).Compare(values.At(j)); got != want {
					t.Fatalf("%s: %x against %x gives %d, want %d", kind, cells[i], cells[j], got, want)
				}
			}
		}
	}
}

// The same bytes mean other numbers once a cell's type has changed.
func TestBoardsOfOtherKindsCompareByMeaning(t *testing.T) {
	board := func(kind Kind, word uint64) Value {
		array := &Type{Kind: Array, Len: 1, Elem: &Type{Kind: kind}}
		return array.FromLeaves([]uint64{word})
	}
	if got := board(Int8, 0xFF).Compare(board(Uint8, 0xFF)); got != -1 {
		t.Errorf("-1 against 255 gives %d", got)
	}
	if got := board(Uint16, 7).Compare(board(Uint8, 7)); got != 0 {
		t.Errorf("7 against 7 gives %d", got)
	}
}

func compareCells(kind Kind, a, b []uint64) int {
	for i := range a {
		if kind.Less(a[i], b[i]) {
			return -1
		}
		if kind.Less(b[i], a[i]) {
			return 1
		}
	}
	return 0
}
