// Package keys races frozen maps against Go's own.
package keys

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"bench/measure"
	"bench/source"
)

func Races() []measure.Race {
	keywords := source.Keywords()
	names := source.Names()
	identifiers := source.Identifiers()
	small := source.Sparse()
	large := source.Million()
	words := source.Words()
	shuffled := source.Shuffled(words)
	return slices.Concat(
		[]measure.Race{
			race("Go's keywords among a file's words, against a map", 2.2, words, sumKeywords, texts(keywords)),
			race("  against a switch", 1, words, sumKeywords, sumSwitch),
			race("  shuffled, against a map", 2.2, shuffled, sumKeywords, texts(keywords)),
			race("  shuffled, against a switch", 1, shuffled, sumKeywords, sumSwitch),
		},
		both("25 Go keywords, against a map", 1.7, 1.5, keywords, source.Name, sumKeywords, texts(keywords)),
		both("2,000 short names", 2.5, 2, names, source.Name, sumNames, texts(names)),
		both("100,000 identifiers", 1, 1, identifiers, source.Identifier, sumIdentifiers, texts(identifiers)),
		both("the same with speed", 2, 1.5, identifiers, source.Identifier, sumFastIdentifiers, texts(identifiers)),
		both("5,000 sparse uint32", 3, 1.8, small, (*rand.Rand).Uint32, sumSparse, words32(small)),
		both("1,000,000 sparse uint64", 2.3, 2, large, (*rand.Rand).Uint64, sumMillion, words64(large)),
	)
}

// A summer adds up the answers for those of its queries that are keys.
type summer[K any] func(queries []K) uint64

func race[K any](what string, faster float64, queries []K, table, baseline summer[K]) measure.Race {
	return measure.Race{
		What:     what,
		Steps:    len(queries),
		Target:   measure.Faster(faster),
		Table:    func() uint64 { return table(queries) },
		Baseline: func() uint64 { return baseline(queries) },
	}
}

// both takes the least speed-ups for all hits and for half misses.
func both[K cmp.Ordered](
	what string, onHits, onMisses float64, m map[K]uint32, miss func(*rand.Rand) K, table, baseline summer[K],
) []measure.Race {
	return []measure.Race{
		race(what+": all hits", onHits, source.Queries(m, nil), table, baseline),
		race("  half misses", onMisses, source.Queries(m, miss), table, baseline),
	}
}
