package order

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/answertable/gen/internal/table"
)

func TestLog2(t *testing.T) {
	for _, n := range []int{1, 2, 3, 5, 1000, 1<<28 - 1, 1 << 28} {
		if got, want := log2(n), math.Log2(float64(n))*one; math.Abs(float64(got)-want) > 1 {
			t.Errorf("log2(%d) = %d, want %.1f", n, got, want)
		}
	}
}

func bytesOf(text string) *table.Values {
	return &table.Values{Type: &table.Type{Kind: table.Uint8}, Words: &table.Ints{Count: len(text), Width: 8, Data: []byte(text)}}
}

func TestTheExample(t *testing.T) {
	o := Order{{2, 2}, {4, 2}, {1, 2}}
	stored := o.Apply(bytesOf("axbxayby"))
	if got := string(stored.Words.(*table.Ints).Data); got != "ababxxyy" {
		t.Errorf("it is stored as %s", got)
	}
	if got := string(o.Undo(stored).Words.(*table.Ints).Data); got != "axbxayby" {
		t.Errorf("it comes back as %s", got)
	}
}

func TestSquaresAreBoards(t *testing.T) {
	for length, want := range map[int][]int{1: nil, 7: {7}, 12: {2, 2, 3}, 100: {2, 5, 2, 5}, 0x110000: append(slices.Repeat([]int{2}, 16), 17)} {
		if got := basesOf(length); !slices.Equal(got, want) {
			t.Errorf("%d has the bases %v, want %v", length, got, want)
		}
	}
}

// This table is too large to count, so the search starts from samples.
func TestSamplesFindTheFirstDigits(t *testing.T) {
	if testing.Short() {
		t.Skip("it orders megabytes")
	}
	const hidden = 1<<20 | 1<<7
	random := rand.New(rand.NewPCG(1, 1))
	data := make([]byte, 2*maxCounted)
	for entry := range data {
		data[entry] = byte(random.Uint32())
		data[entry] = data[entry&^hidden]
	}
	answers := bytesOf(string(data))
	if o := Find(answers, []int{len(data)}); o[0].Stride|o[1].Stride != hidden {
		t.Errorf("the order starts with %v", o[:2])
	}
	if !MayRepeat(answers, []int{len(data)}, 8) || MayRepeat(answers, []int{len(data)}, 16) {
		t.Error("blocks of 8 have two random bytes, and repeat; those of 16 have four, and do not")
	}
}

// BenchmarkCounter shows what the hash table of its own gains over a map.
func BenchmarkCounter(b *testing.B) {
	hashes := make([]uint32, 1<<20)
	for n := range hashes {
		hashes[n] = uint32(table.Mix(1, table.Mix(0, uint64(n))%(1<<16)))
	}
	b.Run("own", func(b *testing.B) {
		for b.Loop() {
			newCounter().add(hashes)
		}
	})
	b.Run("map", func(b *testing.B) {
		for b.Loop() {
			times := map[uint32]uint32{}
			for _, hash := range hashes {
				times[hash]++
			}
		}
	})
}
