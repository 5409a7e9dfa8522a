package source

import (
	"cmp"
	"math/rand/v2"

	"bench/measure"
)

// A Summer adds up the answers for those of its queries that are keys.
type Summer[K any] func(queries []K) uint64

// Race races a table against a baseline, which it should beat by some factor.
func Race[K any](what string, faster float64, queries []K, table, baseline Summer[K]) measure.Race {
	return measure.Race{
		What:     what,
		Steps:    len(queries),
		Target:   measure.Faster(faster),
		Table:    func() uint64 { return table(queries) },
		Baseline: func() uint64 { return baseline(queries) },
	}
}

// Both takes the least speed-ups for all hits and for half misses.
func Both[K cmp.Ordered](
	what string, onHits, onMisses float64, m map[K]uint32, miss func(*rand.Rand) K, table, baseline Summer[K],
) []measure.Race {
	return []measure.Race{
		Race(what+": all hits", onHits, Queries(m, nil), table, baseline),
		Race("  half misses", onMisses, Queries(m, miss), table, baseline),
	}
}

// SumTexts is the baseline for a table of strings.
func SumTexts(m map[string]uint32) Summer[string] {
	return func(queries []string) (sum uint64) {
		for _, query := range queries {
			if answer, ok := m[query]; ok {
				sum += uint64(answer)
			}
		}
		return sum
	}
}
