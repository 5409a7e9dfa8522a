package blob

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// An Array makes a blob an array of integers in the Go file, in place of a string. The
// compiler then reads one in a single instruction:
//
//	var _T_data0 = [...][128]uint32{...}
type Array struct {
	Elem   table.Kind
	Hex    bool
	Block  int // the length of the inner arrays, or 0 if there are none
	Length int // of the array, where that is more than its values need, or else 0
}

// MaxArrayValues keeps builds quick, since an array takes about two seconds to compile
// for each million values, and a string next to none.
const MaxArrayValues = 1 << 17

// appendArray appends the array's literal, as gofmt would lay it out.
func (a Array) appendArray(out, data []byte) []byte {
	length := "..."
	if a.Length > 0 {
		length = strconv.Itoa(a.Length)
	}
	out = append(out, "["+length+"]"...)
	if a.Block > 0 {
		out = fmt.Appendf(out, "[%d]", a.Block)
	}
	out = append(out, a.Elem.String()+"{"...)
	values := &table.Ints{Count: len(data) * 8 / a.Elem.Bits(), Width: a.Elem.Bits(), Data: data}
	switch {
	case values.Count == 0:
		return append(out, '}')
	case a.Block == 0:
		out = a.appendLines(out, values, 0, values.Count, "\n\t")
	case a.Block == 2:
		for i := 0; i < values.Count; i += 2 {
			out = fmt.Appendf(out, "\n\t{%s, %s},", a.format(values.At(i)), a.format(values.At(i+1)))
		}
	default:
		for number := range values.Count / a.Block {
			out = fmt.Appendf(out, "\n\t{ // %d", number)
			out = a.appendLines(out, values, number*a.Block, a.Block, "\n\t\t")
			out = append(out, "\n\t},"...)
		}
	}
	return append(out, "\n}"...)
}

// appendLines appends count values from first on. A fixed number on each line keeps the
// others as they are when one changes.
func (a Array) appendLines(out []byte, values *table.Ints, first, count int, newLine string) []byte {
	perLine := gocode.NumbersPerLine
	if a.Elem.Bits() >= 32 {
		perLine /= 2
	}
	for i := range count {
		if i%perLine == 0 {
			out = append(out, newLine...)
		} else {
			out = append(out, ' ')
		}
		out = append(out, a.format(values.At(first+i))...)
		out = append(out, ',')
	}
	return out
}

func (a Array) format(word uint64) string {
	if a.Hex {
		return a.Elem.FormatHex(a.Elem.Wrap(word))
	}
	return a.Elem.Format(a.Elem.Wrap(word))
}

// Table returns an array of numbers that are not negative, in the narrowest type that holds them.
func Table(suffix, meaning string, numbers []int) Blob {
	elem := table.Unsigned(bits.Len(uint(slices.Max(numbers))))
	values := table.Ints{Width: elem.Bits()}
	for _, number := range numbers {
		values.Append(uint64(number))
	}
	return Blob{Suffix: suffix, Meaning: meaning, Data: values.Data, Array: &Array{Elem: elem}}
}
