package tables_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"example.com/answertable/tables"
)

// The errors are constants, so no importer can reassign them.
const _, _ = tables.ErrNewspaperGameRange, tables.ErrNimPositionRange

func TestOutOfRangeGivesTheConstantError(t *testing.T) {
	for _, n := range []int{math.MinInt, -1, tables.NewspaperGameMinN - 1, tables.NewspaperGameMaxN + 1, math.MaxInt} {
		if answer, err := tables.NewspaperGame(n); answer != (tables.NewspaperAnswer{}) || !errors.Is(err, tables.ErrNewspaperGameRange) {
			t.Errorf("NewspaperGame(%d) = %v, %v", n, answer, err)
		}
	}
	for _, n := range []int{math.MinInt, -1, tables.NimPositionMinN - 1, tables.NimPositionMaxN + 1, math.MaxInt} {
		if piles, err := tables.NimPosition(n); piles != nil || !errors.Is(err, tables.ErrNimPositionRange) {
			t.Errorf("NimPosition(%d) = %v, %v", n, piles, err)
		}
	}
}

func TestLenAndAtPanicOutOfRange(t *testing.T) {
	for name, call := range map[string]func(){
		"Len below": func() { tables.NimPositionLen(0) },
		"At above":  func() { tables.NimPositionAt(tables.NimPositionMaxN+1, 0) },
		"At -1":     func() { tables.NimPositionAt(3, -1) },
		"At end":    func() { tables.NimPositionAt(3, 3) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}

func TestPositionIsTheCallersCopy(t *testing.T) {
	piles, _ := tables.NimPosition(3)
	clear(piles[:cap(piles)])
	if again, _ := tables.NimPosition(3); !slices.Equal(again, []int{4, 5, 6}) {
		t.Errorf("after a caller's change, the table has %v", again)
	}
}

var (
	answerSink tables.NewspaperAnswer
	errSink    error
	pileSink   int
)

func TestLookupsAllocateNothing(t *testing.T) {
	allocations := testing.AllocsPerRun(100, func() {
		answerSink, errSink = tables.NewspaperGame(7)
		answerSink, errSink = tables.NewspaperGame(-1)
		pileSink = tables.NimPositionAt(37, tables.NimPositionLen(37)-1)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
