// Package keys races frozen maps against Go's own.
package keys

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"bench/measure"
	"bench/source"
)

func Races() []measure.Race {
	keywords := source.Keywords()
	small := source.Sparse()
	large := source.Million()
	words := source.Words()
	shuffled := source.Shuffled(words)
	return slices.Concat(
		[]measure.Race{
			source.Race("Go's keywords among a file's words, against a map", 2.2, words, sumKeywords, source.SumTexts(keywords)),
			source.Race("  against a switch", 1, words, sumKeywords, sumSwitch),
			source.Race("  shuffled, against a map", 2.2, shuffled, sumKeywords, source.SumTexts(keywords)),
			source.Race("  shuffled, against a switch", 1, shuffled, sumKeywords, sumSwitch),
		},
		source.Both("25 Go keywords, against a map", 1.7, 1.5, keywords, source.Name, sumKeywords, source.SumTexts(keywords)),
		source.Both("5,000 sparse uint32", 3, 1.8, small, (*rand.Rand).Uint32, sumSparse, words32(small)),
		source.Both("1,000,000 sparse uint64", 2.3, 2, large, (*rand.Rand).Uint64, sumMillion, words64(large)),
		[]measure.Race{pairRace()},
	)
}

func pairRace() measure.Race {
	pairs := source.Pairs()
	keys := slices.SortedFunc(maps.Keys(pairs), func(a, b source.Pair) int {
		return strings.Compare(a.First+" "+a.Second, b.First+" "+b.Second)
	})
	random := rand.New(rand.NewPCG(5, 6))
	queries := make([]source.Pair, 1<<18)
	for i := range queries {
		queries[i] = keys[random.IntN(len(keys))]
	}
	return source.Race("2,000 pairs of names: all hits", 1.3, queries, sumPairs, func(queries []source.Pair) (sum uint64) {
		for _, query := range queries {
			sum += uint64(pairs[query])
		}
		return sum
	})
}
