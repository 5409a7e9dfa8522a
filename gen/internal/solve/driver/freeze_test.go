package driver

import (
	"bytes"
	"os"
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
	checkSorts(t, ascending)

	type phrase struct {
		first, second string
		n             int8
	}
	checkSorts(t, []phrase{
		{"", "b", 0}, {"a", "", -1}, {"a", "", 0}, {"a", "\x02", 0}, {"a\x00", "", 0}, {"a\x00\x00", "", 0},
		{"a\x01", "", 0}, {"ab", "", 0},
	})
	checkSorts(t, []int64{-1 << 63, -1, 0, 256})
}

func checkSorts[K comparable](t *testing.T, ascending []K) {
	t.Helper()
	source := map[K]int{}
	for place, key := range ascending {
		source[key] = place
	}
	var places []int64
	for _, e := range sortEntries(reflect.ValueOf(source)) {
		places = append(places, e.answer.Int())
	}
	if len(places) != len(ascending) || !slices.IsSorted(places) {
		t.Errorf("the order of %T is %v", ascending, places)
	}
}

// freeze returns the encoded answers that a job saves for a list.
func freeze(t *testing.T, list Code) ([]byte, *Failure) {
	t.Helper()
	dir := Dir(t.TempDir())
	if err := dir.Post(Job{Entries: 1 << 24, Workers: 1, Verify: true, MaxBytes: 1 << 20, MaxValues: 1 << 20}); err != nil {
		t.Fatal(err)
	}
	list.Frozen = true
	failure := Run(dir, []Code{list}, nil)
	data, _ := os.ReadFile(dir.Spool())
	spool, err := NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	var saved []byte
	_ = spool.Each(func(_, _ int, answers []byte) error {
		saved = append(saved, answers...)
		return nil
	})
	return saved, failure
}

func TestEachRowOfAListIsSaved(t *testing.T) {
	want := []byte{1, 2, 3, 4, 5, 6, 7, 8}
	for _, source := range []any{
		&[][][]uint8{{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}},
		&[2][][2]uint8{{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}},
		&[2][2][2]uint8{{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}},
	} {
		if got, failure := freeze(t, Code{Source: &Source{Root: source}, Dimensions: 3}); failure != nil || !bytes.Equal(got, want) {
			t.Errorf("%T: got %v, %+v", source, got, failure)
		}
	}
}
