package nim

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/answertable/tables"
)

func lookUp(t *testing.T, n int) []int {
	t.Helper()
	piles, err := tables.NimPosition(n)
	if err != nil {
		t.Fatal(err)
	}
	return piles
}

func TestPublishedPositions(t *testing.T) {
	data, err := os.ReadFile("testdata/published.json")
	if err != nil {
		t.Fatal(err)
	}
	var published []struct {
		N     int
		Piles []int
	}
	if err := json.Unmarshal(data, &published); err != nil || len(published) != 37 {
		t.Fatalf("read %d positions, want 37: %v", len(published), err)
	}
	for _, p := range published {
		ours := lookUp(t, p.N)
		for _, piles := range [][]int{p.Piles, ours} {
			if err := Verify(p.N, piles); err != nil {
				t.Errorf("%v: %v", piles, err)
			}
		}
		if got, want := winningMoves(ours), winningMoves(p.Piles); got != want {
			t.Errorf("n=%d: the table has %d winning moves, the published position %d", p.N, got, want)
		}
	}
}

func TestVerifyNamesTheBrokenRule(t *testing.T) {
	for _, c := range []struct {
		n     int
		piles []int
		want  string
	}{
		{3, []int{4, 5}, "has 2 piles, want 3"},
		{1, nil, "has 0 piles, want 1"},
		{2, []int{0, 1}, "0 is outside"},
		{1, []int{-1}, "-1 is outside"},
		{1, []int{737_373_738}, "737373738 is outside"},
		{3, []int{5, 5, 5}, "distinct"},
		{3, []int{1, 2, 4}, "1 winning moves, want 3"},
		{3, []int{1, 2, 3}, "0 winning moves, want 3"},
		{4, []int{1, 2, 3, 8}, "1 winning moves, want 3"},
	} {
		if err := Verify(c.n, c.piles); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("Verify(%d, %v) = %v, want %q", c.n, c.piles, err, c.want)
		}
	}
	if err := Verify(1, []int{737_373_737}); err != nil {
		t.Errorf("the largest pile: %v", err)
	}
}

// firstBelow tries every way to put count more piles, each under limit, in front
// of larger, smallest first.
func firstBelow(count, limit int, larger []int) []int {
	if count == 0 {
		if Verify(len(larger), larger) == nil {
			return larger
		}
		return nil
	}
	for pile := count; pile < limit; pile++ {
		if piles := firstBelow(count-1, pile, append([]int{pile}, larger...)); piles != nil {
			return piles
		}
	}
	return nil
}

func TestTableHoldsTheFirstPosition(t *testing.T) {
	for n := 1; n <= 10; n++ {
		if got, want := lookUp(t, n), firstBelow(n, math.MaxInt, nil); !slices.Equal(got, want) {
			t.Errorf("n=%d: got %v, want %v", n, got, want)
		}
	}
}

func TestXORRuleAgreesWithGameTree(t *testing.T) {
	const size = 10
	memo := map[[4]int]int{}
	var movesThatWin func(piles [4]int) int
	movesThatWin = func(piles [4]int) int {
		moves, known := memo[piles]
		for i := 0; i < len(piles) && !known; i++ {
			for after := piles; after[i] > 0; {
				if after[i]--; movesThatWin(after) == 0 {
					moves++
				}
			}
		}
		memo[piles] = moves
		return moves
	}
	for code := range size * size * size * size {
		piles := [4]int{code % size, code / size % size, code / size / size % size, code / size / size / size}
		if got, want := winningMoves(piles[:]), movesThatWin(piles); got != want {
			t.Fatalf("%v: the rule gives %d winning moves, the search %d", piles, got, want)
		}
	}
}

func TestSolveBeyondTheTable(t *testing.T) {
	for _, n := range []int{38, 63, 64, 65, 127, 128} {
		piles, err := Solve(n)
		if err == nil {
			err = Verify(n, piles)
		}
		if err != nil || !slices.IsSorted(piles) {
			t.Errorf("n=%d: got %v, %v", n, piles, err)
		}
	}
}

func TestOutOfRangeIsRefused(t *testing.T) {
	for _, n := range []int{math.MinInt, 0, 129, math.MaxInt} {
		_, solveErr := Solve(n)
		for _, err := range []error{solveErr, Verify(n, nil)} {
			if err == nil || !strings.Contains(err.Error(), "1..128") {
				t.Errorf("n=%d: got %v", n, err)
			}
		}
	}
}
