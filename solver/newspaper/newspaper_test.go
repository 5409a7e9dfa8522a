package newspaper_test

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/answertable/solver/newspaper"
	"example.com/answertable/tables"
)

func lookUp(t *testing.T, n int) tables.NewspaperAnswer {
	t.Helper()
	answer, err := tables.NewspaperGame(n)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestTableEqualsPublishedAnswers(t *testing.T) {
	data, err := os.ReadFile("testdata/published.json")
	if err != nil {
		t.Fatal(err)
	}
	var published []struct {
		N      int
		Answer []int
	}
	if err := json.Unmarshal(data, &published); err != nil || len(published) != 4 {
		t.Fatalf("read %d answers, want 4: %v", len(published), err)
	}
	for _, p := range published {
		if got := lookUp(t, p.N).Ints(); !slices.Equal(got, p.Answer) {
			t.Errorf("n=%d: got %v, want %v", p.N, got, p.Answer)
		}
	}
}

// simulate plays every game a turn at a time, on rows such as "N.N".
func simulate(n int) tables.NewspaperAnswer {
	answer := tables.NewspaperAnswer{MinTurns: -1, MaxTurns: -1}
	rows := map[string]bool{strings.Repeat(".", n): true}
	for turn := 1; len(rows) > 0; turn++ {
		next := map[string]bool{}
		for row := range rows {
			for house := range n {
				if row[house] == 'N' {
					continue
				}
				after := []byte(row)
				after[house] = 'N'
				if house+1 < n {
					after[house+1] = map[byte]byte{'N': '.', '.': 'N'}[row[house+1]]
				}
				next[string(after)] = true
			}
		}
		switch turn {
		case 1:
			answer.AfterOneTurn = len(next)
		case 2:
			answer.AfterTwoTurns = len(next)
		}
		for row := range next {
			if strings.Count(row, ".") == 1 {
				if answer.MinTurns < 0 {
					answer.MinTurns = turn
				}
				answer.MaxTurns = turn
				delete(next, row)
			}
		}
		rows = next
	}
	return answer
}

func TestTableEqualsSimulation(t *testing.T) {
	for n := 2; n <= 12; n++ {
		if got, want := lookUp(t, n), simulate(n); got != want {
			t.Errorf("n=%d: got %+v, want %+v", n, got, want)
		}
	}
}

func TestTableVerifies(t *testing.T) {
	for n := 2; n <= 18; n++ {
		if err := newspaper.Verify(n, lookUp(t, n)); err != nil {
			t.Error(err)
		}
	}
}

// At 23 houses the turn counts outgrow a byte.
func TestSolveBeyondTheTable(t *testing.T) {
	got, err := newspaper.Solve(23)
	if want := (tables.NewspaperAnswer{AfterOneTurn: 23, AfterTwoTurns: 253, MinTurns: 11, MaxTurns: 274}); got != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestVerifyNamesTheWrongField(t *testing.T) {
	for field, answer := range map[string]tables.NewspaperAnswer{
		"AfterOneTurn":  {AfterOneTurn: 8, AfterTwoTurns: 21, MinTurns: 3, MaxTurns: 26},
		"AfterTwoTurns": {AfterOneTurn: 7, AfterTwoTurns: 20, MinTurns: 3, MaxTurns: 26},
		"MinTurns":      {AfterOneTurn: 7, AfterTwoTurns: 21, MinTurns: 4, MaxTurns: 26},
		"MaxTurns":      {AfterOneTurn: 7, AfterTwoTurns: 21, MinTurns: 3, MaxTurns: 27},
	} {
		if err := newspaper.Verify(7, answer); err == nil || !strings.Contains(err.Error(), field) {
			t.Errorf("wrong %s: got %v", field, err)
		}
	}
}

func TestOutOfRangeIsRefused(t *testing.T) {
	for _, n := range []int{math.MinInt, 0, 1, 27, math.MaxInt} {
		_, solveErr := newspaper.Solve(n)
		for _, err := range []error{solveErr, newspaper.Verify(n, tables.NewspaperAnswer{})} {
			if err == nil || !strings.Contains(err.Error(), "2..26") {
				t.Errorf("n=%d: got %v", n, err)
			}
		}
	}
}
