package encoding

import (
	"math/rand/v2"
	"testing"

	"example.com/answertable/gen/internal/table"
)

// A counter passes over the sizes that an earlier count has ruled out. One that counts only that size must agree.
func TestSizesThatAreRuledOutWouldBeOfNoUse(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 8))
	ruledOut := 0
	for range 300 {
		values := make(table.Words, 1+random.IntN(2000))
		limit := uint64(2) << random.IntN(12)
		period := 1 << random.IntN(12)
		for i := range values {
			values[i] = random.Uint64N(limit)
			if i >= period && random.IntN(50) > 0 {
				values[i] = values[i-period]
			}
		}

		plain := newFlat(values, table.Uint16, anyWidth)
		counter := newBlockCounter(plain, anyWidth, nil)
		for size := dictionarySize; size < len(values); size *= 2 {
			if counter.unshared > 0 {
				ruledOut++
			}
			got, want := counter.count(size), newBlockCounter(plain, anyWidth, nil).count(size)
			if got != want {
				t.Fatalf("%d values with a period of %d have %d blocks of %d, want %d", len(values), period, got, size, want)
			}
		}
	}
	if ruledOut == 0 {
		t.Error("no size was ruled out")
	}
}
