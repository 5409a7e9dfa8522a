package lookup

import (
	"unicode"

	"bench/measure"
)

const stretches = int(unicode.MaxRune+1) / 128

// These are the two-stage tables that a person would write: an index, and each distinct block
// of 128 answers. There is room for a few more blocks than Unicode needs.
var (
	propertyIndex  [stretches]uint16
	propertyBlocks [400][128]uint32
	widthIndex     [stretches][2][2]uint8
	widthBlocks    [250][128]uint8
)

func handProperties(r rune) uint32 { return propertyBlocks[propertyIndex[r>>7]][r&127] }

func handWidth(r rune, eastAsian, wideSymbols bool) int {
	return int(widthBlocks[widthIndex[r>>7][bit(eastAsian)][bit(wideSymbols)]][r&127])
}

// A numbering gives each distinct block its place in a table.
type numbering[T comparable] map[[128]T]int

// add stores the answers for a stretch of runes in blocks, and returns their place.
func (known numbering[T]) add(blocks [][128]T, stretch int, answer func(rune) T) int {
	var block [128]T
	for i := range block {
		block[i] = answer(rune(stretch*128 + i))
	}
	if _, ok := known[block]; !ok {
		blocks[len(known)] = block
		known[block] = len(known)
	}
	return known[block]
}

func fillTwoStageTables() {
	knownProperties := numbering[uint32]{}
	knownWidths := numbering[uint8]{}
	for s := range stretches {
		propertyIndex[s] = uint16(knownProperties.add(propertyBlocks[:], s, properties))
		for _, a := range []bool{false, true} {
			for _, b := range []bool{false, true} {
				cells := func(r rune) uint8 { return uint8(width(r, a, b)) }
				widthIndex[s][bit(a)][bit(b)] = uint8(knownWidths.add(widthBlocks[:], s, cells))
			}
		}
	}
}

// The settings of a terminal, which the compiler cannot take for constants.
var EastAsian, WideSymbols = true, false

func twoStageRaces() []measure.Race {
	fillTwoStageTables()
	queries := between(0, 0x2FFF)
	sum := func() (n uint64) {
		for _, q := range queries {
			n += uint64(handProperties(q))
		}
		return n
	}
	chained := func() (n uint64) {
		for _, q := range queries {
			n = uint64(handProperties(q ^ rune(n&127)))
		}
		return n
	}
	return []measure.Race{
		race("18 property bits of a rune, against a two-stage table", 1.25, func() (n uint64) {
			for _, q := range queries {
				n += uint64(properties(q))
			}
			return n
		}, sum),
		race("  chained", 1.25, func() (n uint64) {
			for _, q := range queries {
				n = uint64(properties(q ^ rune(n&127)))
			}
			return n
		}, chained),
		race("the same with speed", 1.05, func() (n uint64) {
			for _, q := range queries {
				n += uint64(fastProperties(q))
			}
			return n
		}, sum),
		race("  chained", 1.05, func() (n uint64) {
			for _, q := range queries {
				n = uint64(fastProperties(q ^ rune(n&127)))
			}
			return n
		}, chained),
		race("width of a rune under two bools, with speed", 1.15, func() (n uint64) {
			for _, q := range queries {
				n += uint64(width(q, EastAsian, WideSymbols))
			}
			return n
		}, func() (n uint64) {
			for _, q := range queries {
				n += uint64(handWidth(q, EastAsian, WideSymbols))
			}
			return n
		}),
		race("  chained", 1.15, func() (n uint64) {
			for _, q := range queries {
				n = uint64(width(q^rune(n), EastAsian, WideSymbols))
			}
			return n
		}, func() (n uint64) {
			for _, q := range queries {
				n = uint64(handWidth(q^rune(n), EastAsian, WideSymbols))
			}
			return n
		}),
	}
}
