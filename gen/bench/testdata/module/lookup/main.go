// Lookup compares tables with the plain Go that a person would write.
package main

import (
	"math/rand/v2"
	"unicode"

	"bench/lookup/chain"
	"bench/measure"
)

const steps = 1 << 20

var (
	array16    [chain.Mask + 1]uint16
	array32    [chain.Mask + 1]uint32
	array64    [chain.Mask + 1]uint64
	smallArray [256][256]byte
	largeArray [65536][128]byte
	rookSlices [64][]uint64
)

func main() {
	for n := range array16 {
		array16[n], array32[n], array64[n] = chain.Next16(n), chain.Next32(n), chain.Next64(n)
	}
	for n := range largeArray {
		smallArray[n%256], largeArray[n] = small(byte(n)), large(uint16(n))
	}
	for square := range rookSlices {
		rookSlices[square] = chain.Rook(square)
	}
	scalar, pointer := measure.Target{AtMost: 1.2}, measure.Target{AtMost: 1.05}
	measure.Loops("rows of uint16, against an array", steps, scalar, func() (n uint64) {
		for range steps {
			n = uint64(rows16(int(n)))
		}
		return n
	}, func() (n uint64) {
		for range steps {
			n = uint64(array16[n])
		}
		return n
	})
	measure.Loops("packed uint16", steps, scalar, func() (n uint64) {
		for range steps {
			n = uint64(packed16(int(n)))
		}
		return n
	}, func() (n uint64) {
		for range steps {
			n = uint64(array16[n])
		}
		return n
	})
	measure.Loops("packed uint32", steps, scalar, func() (n uint64) {
		for range steps {
			n = uint64(packed32(int(n)) & chain.Mask)
		}
		return n
	}, func() (n uint64) {
		for range steps {
			n = uint64(array32[n] & chain.Mask)
		}
		return n
	})
	measure.Loops("packed uint64", steps, scalar, func() (n uint64) {
		for range steps {
			n = packed64(int(n)) & chain.Mask
		}
		return n
	}, func() (n uint64) {
		for range steps {
			n = array64[n] & chain.Mask
		}
		return n
	})
	measure.Loops("Ref to 256 rows of [256]byte", steps, pointer, func() (n uint64) {
		for i := range steps {
			n = uint64(smallRef(byte(n))[i&255])
		}
		return n
	}, func() (n uint64) {
		for i := range steps {
			n = uint64(smallArray[byte(n)][i&255])
		}
		return n
	})
	measure.Loops("Ref to 65,536 rows of [128]byte", steps, pointer, func() (n uint64) {
		for i := range steps {
			n = n*31 + uint64(largeRef(uint16(n))[i&127])
		}
		return n
	}, func() (n uint64) {
		for i := range steps {
			n = n*31 + uint64(largeArray[uint16(n)][i&127])
		}
		return n
	})
	measure.Loops("a packed [128]byte, against reading it byte by byte", steps, measure.Target{AtLeast: 10}, func() (n uint64) {
		for i := range steps {
			n = uint64(copied(byte(n))[i&127])
		}
		return n
	}, func() (n uint64) {
		for i := range steps {
			n = uint64(bytewise(byte(n))[i&127])
		}
		return n
	})
	slices := func() (n uint64) {
		for i := range steps {
			n = rookSlices[i&63][int(n>>54)] + uint64(i)<<54
		}
		return n
	}
	measure.Loops("At on 64 slices of uint64, against the slices", steps, measure.Target{}, func() (n uint64) {
		for i := range steps {
			n = rookAt(i&63, int(n>>54)) + uint64(i)<<54
		}
		return n
	}, slices)
	measure.Loops(`  with optimize = "speed"`, steps, measure.Target{AtMost: 1.3}, func() (n uint64) {
		for i := range steps {
			n = fastRookAt(i&63, int(n>>54)) + uint64(i)<<54
		}
		return n
	}, slices)

	compareLetters("IsLetter on random runes, against package unicode", runes(0, unicode.MaxRune), measure.Target{AtLeast: 5})
	compareLetters("  on ASCII", runes(0, unicode.MaxASCII), measure.Target{})
	text := runes('А', 'я')
	measure.Loops("ToUpper on Cyrillic, against package unicode", steps, measure.Target{AtLeast: 5}, func() (n uint64) {
		for i := range steps {
			n = n + uint64(upper(text[i]))
		}
		return n
	}, func() (n uint64) {
		for i := range steps {
			n = n + uint64(unicode.ToUpper(text[i]))
		}
		return n
	})
}

func runes(first, last rune) []rune {
	random, text := rand.New(rand.NewPCG(1, 2)), make([]rune, steps)
	for i := range text {
		text[i] = first + random.Int32N(last-first+1)
	}
	return text
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func compareLetters(what string, text []rune, t measure.Target) {
	measure.Loops(what, steps, t, func() (n uint64) {
		for i := range steps {
			n = n + bit(letter(text[i]))
		}
		return n
	}, func() (n uint64) {
		for i := range steps {
			n = n + bit(unicode.IsLetter(text[i]))
		}
		return n
	})
}
