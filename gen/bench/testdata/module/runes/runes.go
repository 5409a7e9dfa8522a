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

// Properties has a bit for each of 18 classes, as a text segmenter's table does.
func Properties(r rune) (bits uint32) {
	for i, class := range classes {
		if unicode.Is(class, r) {
			bits |= 1 << i
		}
	}
	return bits
}

var classes = []*unicode.RangeTable{
	unicode.Lu, unicode.Ll, unicode.Lo, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Pd, unicode.Cf,
	unicode.Cc, unicode.Zs, unicode.So, unicode.Hebrew, unicode.Katakana, unicode.Han, unicode.Hangul,
	unicode.Regional_Indicator, unicode.Quotation_Mark,
}

// Width has the shape of a terminal's table of the cells that a rune takes.
func Width(r rune, eastAsian, wideSymbols bool) int {
	switch {
	case unicode.In(r, unicode.Mn, unicode.Cc, unicode.Cf):
		return 0
	case unicode.In(r, unicode.Han, unicode.Hangul, unicode.Katakana, unicode.Hiragana),
		eastAsian && unicode.In(r, unicode.Greek, unicode.Cyrillic),
		wideSymbols && unicode.Is(unicode.So, r):
		return 2
	}
	return 1
}
