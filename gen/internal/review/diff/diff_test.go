package diff

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/answertable/gen/internal/table"
)

// words makes a table of one input, starting at first.
func words(input table.Kind, first uint64, answer table.Kind, answers ...uint64) *table.Table {
	t := &table.Table{Schema: table.Schema{Name: "T", Answer: &table.Type{Kind: answer}}}
	t.Inputs = []table.Input{{Name: "n", Type: &table.Type{Kind: input}}}
	t.Domain = table.Box{{Kind: input, Min: first, Max: first + uint64(len(answers)) - 1}}
	column := table.NewBuilder(t.Answer)
	for _, word := range answers {
		column.Words.Append(word)
	}
	t.Answers = column.Values()
	return t
}

func TestEntriesMatchByMeaning(t *testing.T) {
	const minusOne = math.MaxUint64
	for name, c := range map[string]struct {
		before, after *table.Table
		want          [3]int // changed, added, removed
	}{
		"wider types":     {words(table.Int8, minusOne, table.Int8, minusOne, 5), words(table.Int, minusOne, table.Int64, minusOne, 5), [3]int{}},
		"answer's sign":   {words(table.Int, 0, table.Int64, minusOne, 5), words(table.Int, 0, table.Uint64, minusOne, 5), [3]int{1, 0, 0}},
		"input's sign":    {words(table.Int64, minusOne, table.Int, 1), words(table.Uint64, minusOne, table.Int, 1), [3]int{0, 1, 1}},
		"bool input":      {words(table.Bool, 0, table.Int, 1, 2), words(table.Int, 0, table.Int, 1, 2), [3]int{0, 2, 2}},
		"bool to integer": {words(table.Int, 0, table.Bool, 1), words(table.Int, 0, table.Int, 1), [3]int{1, 0, 0}},
	} {
		d := Compare("T", c.before, c.after)
		if got := [3]int{d.Count(Changed), d.Count(Added), d.Count(Removed)}; got != c.want || d.Notes[0].What != "signature" {
			t.Errorf("%s: got %v, want %v and a changed signature", name, got, c.want)
		}
	}
}

func TestFloatsCompareByBits(t *testing.T) {
	one, nan, inf, sign := math.Float64bits(1), math.Float64bits(math.NaN()), math.Float64bits(math.Inf(1)), uint64(1<<63)
	for _, c := range []struct {
		before, after uint64
		near          bool
	}{
		{one, one + 4, true}, {one, one - 5, false}, {0, sign, true}, {2, sign | 2, true}, {2, sign | 3, false},
		{one, sign | one, false}, {nan, nan + 1, false}, {inf, inf - 1, false},
	} {
		d := Compare("T", words(table.Int, 0, table.Float64, nan, c.before), words(table.Int, 0, table.Float64, nan, c.after))
		var near []bool
		for entry := range d.Entries(Changed) {
			for change := range entry.Changes() {
				near = append(near, change.WithinULP())
			}
		}
		if len(near) != 1 || near[0] != c.near {
			t.Errorf("%#x to %#x: got %v, want one change with %t", c.before, c.after, near, c.near)
		}
	}
}

// The quick way reads a batch at a time, so the changes lie on each side of the batches' ends.
func TestWordsCompareAsEntriesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, kind := range []table.Kind{table.Bool, table.Int8, table.Uint16, table.Int64, table.Float32} {
		for _, count := range []int{1, BatchSize, 3*BatchSize + 7} {
			olds := make([]uint64, count)
			for i := range olds {
				olds[i] = kind.Wrap(random.Uint64())
			}
			news := slices.Clone(olds)
			changed := []int{0, BatchSize - 1, BatchSize, 2*BatchSize + 5, count - 1}
			changed = slices.Compact(slices.DeleteFunc(changed, func(i int) bool { return i >= count }))
			for _, i := range changed {
				news[i] ^= 1
			}
			before, after := words(table.Int, 0, kind, olds...), words(table.Int, 0, kind, news...)
			quick, slow := &Comparison{Old: before, New: after}, &Comparison{Old: before, New: after}
			quick.compareWords()
			slow.compareEntries(nil)
			var got []int
			for e := range quick.Entries(Changed) {
				got = append(got, e.Number)
			}
			if !slices.Equal(got, changed) || !slices.Equal(quick.changed.segments, slow.changed.segments) {
				t.Errorf("%d of %s: found %d changes, and the slow way %d; want %v", count, kind, len(got), slow.changed.count, changed)
			}
		}
	}
}
