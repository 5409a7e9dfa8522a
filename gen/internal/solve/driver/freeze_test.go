package driver

import (
	"reflect"
	"slices"
	"testing"
)

// A verifier's failure is reported by the entry's number, so this order must be the generator's.
func TestEntriesSortPartByPart(t *testing.T) {
	type position struct {
		turn  bool
		_     int8
		cells [2]int16
		id    uint
	}
	ascending := []position{
		{cells: [2]int16{-300, 5}},
		{cells: [2]int16{-1, -1}},
		{cells: [2]int16{-1, 0}},
		{cells: [2]int16{0, 255}, id: 255},
		{cells: [2]int16{0, 255}, id: 256},
		{cells: [2]int16{0, 256}},
		{turn: true, cells: [2]int16{-400, 0}},
	}
	source := map[position]int{}
	for place, key := range ascending {
		source[key] = place
	}
	for _, byText := range []bool{true, false} {
		var places []int64
		for _, e := range sortEntries(reflect.ValueOf(source), byText) {
			places = append(places, e.answer.Int())
		}
		if len(places) != len(ascending) || !slices.IsSorted(places) {
			t.Errorf("with byText %t the order is %v", byText, places)
		}
	}
}
