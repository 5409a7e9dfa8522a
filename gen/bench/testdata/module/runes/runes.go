// Package runes numbers two of Unicode's properties.
package runes

import (
	"maps"
	"slices"
	"sync"
	"unicode"
)

func Category(r rune) uint8 { return categories()[r] }
func Script(r rune) uint8   { return scripts()[r] }

var (
	categories = number(unicode.Categories, func(name string) bool { return len(name) == 2 && name != "LC" && name != "Cn" })
	scripts    = number(unicode.Scripts, func(string) bool { return true })
)

func number(tables map[string]*unicode.RangeTable, wanted func(name string) bool) func() []uint8 {
	return sync.OnceValue(func() []uint8 {
		numbers := make([]uint8, unicode.MaxRune+1)
		for i, name := range slices.DeleteFunc(slices.Sorted(maps.Keys(tables)), func(name string) bool { return !wanted(name) }) {
			spans := slices.Clone(tables[name].R32)
			for _, span := range tables[name].R16 {
				spans = append(spans, unicode.Range32{Lo: uint32(span.Lo), Hi: uint32(span.Hi), Stride: uint32(span.Stride)})
			}
			for _, span := range spans {
				for r := span.Lo; r <= span.Hi; r += span.Stride {
					numbers[r] = uint8(i + 1)
				}
			}
		}
		return numbers
	})
}
