package table

import (
	"math"
	"strings"
	"testing"
)

func TestEntriesAreWrittenByValue(t *testing.T) {
	written := func(words *Ints, first uint64) string {
		var text strings.Builder
		typ := &Type{Kind: Int16}
		table := &Table{
			Schema:  Schema{Inputs: []Input{{Name: "n", Type: typ}}, Answer: typ},
			Domain:  Box{{Kind: Int16, Min: first, Max: first + 1}},
			Answers: &Values{Type: typ, Words: words},
		}
		table.WriteEntries(&text)
		return text.String()
	}
	plain := &Ints{Count: 2, Width: 16, Data: []byte{0xFF, 0xFF, 2, 0}}
	packed := &Ints{Count: 2, Width: 2, Base: math.MaxUint64, Data: []byte{0b1100}}
	other := &Ints{Count: 2, Width: 16, Data: []byte{0xFF, 0xFF, 2, 1}}
	if written(plain, 0) != written(packed, 0) {
		t.Error("packing changes what is written")
	}
	if written(plain, 0) == written(other, 0) || written(plain, 0) == written(plain, 1) {
		t.Error("another answer or another range is written alike")
	}
}
