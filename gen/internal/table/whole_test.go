package table

import (
	"math"
	"slices"
	"testing"
)

var position = &Type{Kind: Struct, Fields: []Field{
	{Name: "Turn", Type: &Type{Kind: Bool}},
	{Name: "Cells", Type: &Type{Kind: Array, Len: 2, Elem: &Type{Kind: Array, Len: 1, Elem: &Type{Kind: Int8}}}},
	{Name: "Score", Type: &Type{Kind: Int64}},
}}

func TestAWholeKeyComesBackFromItsText(t *testing.T) {
	last := ""
	for _, leaves := range [][]int64{
		{0, -128, 127, math.MinInt64}, {0, -1, 0, -1}, {0, 0, 0, 0}, {0, 0, 0, math.MaxInt64}, {1, -5, 1, 2},
	} {
		var want []uint64
		for _, leaf := range leaves {
			want = append(want, uint64(leaf))
		}
		key := position.FromLeaves(want).Scalar()
		if got := position.ValueOf(key).AppendLeaves(nil); !slices.Equal(got, want) {
			t.Errorf("%v comes back as %x", leaves, got)
		}
		if key.Text <= last {
			t.Errorf("the text of %v is out of order", leaves)
		}
		last = key.Text
	}
}

func TestLeavesHaveTheirPaths(t *testing.T) {
	var got []string
	for _, leaf := range position.Leaves() {
		got = append(got, leaf.Path()+" "+leaf.Type.String())
	}
	if want := []string{".Turn bool", ".Cells[0][0] int8", ".Cells[1][0] int8", ".Score int64"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
