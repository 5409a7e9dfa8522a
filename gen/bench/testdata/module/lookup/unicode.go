package lookup

import (
	"unicode"

	"bench/measure"
)

func unicodeRaces() []measure.Race {
	queries := between('А', 'я')
	return []measure.Race{
		faster(5, letterRace("IsLetter on random runes, against package unicode", between(0, unicode.MaxRune))),
		letterRace("  on ASCII", between(0, unicode.MaxASCII)),
		faster(5, race("ToUpper on Cyrillic, against package unicode", 0, func() (n uint64) {
			for _, q := range queries {
				n += uint64(upper(q))
			}
			return n
		}, func() (n uint64) {
			for _, q := range queries {
				n += uint64(unicode.ToUpper(q))
			}
			return n
		})),
	}
}

// Inlining it would copy its loops, and the copies would not inline their lookups.
//
//go:noinline
func letterRace(what string, queries []rune) measure.Race {
	return race(what, 0, func() (n uint64) {
		for _, q := range queries {
			n += bit(letter(q))
		}
		return n
	}, func() (n uint64) {
		for _, q := range queries {
			n += bit(unicode.IsLetter(q))
		}
		return n
	})
}
