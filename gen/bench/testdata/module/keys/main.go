// Keys compares frozen maps with Go's own, on random queries that are too many for
// the branch predictor.
package main

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"bench/keys/source"
	"bench/measure"
)

const steps = 1 << 18

// compare takes the least speed-ups for all hits and for half misses. A query is a
// copy of its key, as it would be in a program.
func compare[K cmp.Ordered](what string, m map[K]uint32, miss func(*rand.Rand) K, least [2]float64, table, baseline func([]K) uint64) {
	r, keys := rand.New(rand.NewPCG(3, 4)), slices.Sorted(maps.Keys(m))
	for misses, name := range []string{what + ": all hits", "  half misses"} {
		queries := make([]K, steps)
		for i := range queries {
			if queries[i] = keys[r.IntN(len(keys))]; misses == 1 && r.IntN(2) == 0 {
				queries[i] = miss(r)
			}
			if text, ok := any(&queries[i]).(*string); ok {
				*text = strings.Clone(*text)
			}
		}
		measure.Loops(name, steps, measure.Target{AtLeast: least[misses]}, func() uint64 { return table(queries) }, func() uint64 { return baseline(queries) })
	}
}

// The maps are read in functions that are not generic, so that each gets Go's fast
// path for its type of key.
func texts(m map[string]uint32) func([]string) uint64 {
	return func(queries []string) (sum uint64) {
		for _, query := range queries {
			if answer, ok := m[query]; ok {
				sum += uint64(answer)
			}
		}
		return sum
	}
}

func main() {
	m := source.Keywords()
	compare("25 Go keywords, against a map", m, source.Name, [2]float64{1.7, 1.5}, func(queries []string) (sum uint64) {
		for _, query := range queries {
			if answer, ok := keyword(query); ok {
				sum += uint64(answer)
			}
		}
		return sum
	}, texts(m))
	m = source.Names()
	compare("2,000 short names", m, source.Name, [2]float64{1.5, 1.25}, func(queries []string) (sum uint64) {
		for _, query := range queries {
			if answer, ok := name(query); ok {
				sum += uint64(answer)
			}
		}
		return sum
	}, texts(m))
	m = source.Identifiers()
	compare("100,000 identifiers", m, source.Identifier, [2]float64{2, 1.5}, func(queries []string) (sum uint64) {
		for _, query := range queries {
			if answer, ok := identifier(query); ok {
				sum += uint64(answer)
			}
		}
		return sum
	}, texts(m))

	small, large := source.Sparse(), source.Million()
	compare("5,000 sparse uint32", small, (*rand.Rand).Uint32, [2]float64{3, 1.8}, func(queries []uint32) (sum uint64) {
		for _, query := range queries {
			if answer, ok := sparse(query); ok {
				sum += uint64(answer)
			}
		}
		return sum
	},
		func(queries []uint32) (sum uint64) {
			for _, query := range queries {
				if answer, ok := small[query]; ok {
					sum += uint64(answer)
				}
			}
			return sum
		})
	compare("1,000,000 sparse uint64", large, (*rand.Rand).Uint64, [2]float64{2.3, 2}, func(queries []uint64) (sum uint64) {
		for _, query := range queries {
			if answer, ok := million(query); ok {
				sum += uint64(answer)
			}
		}
		return sum
	},
		func(queries []uint64) (sum uint64) {
			for _, query := range queries {
				if answer, ok := large[query]; ok {
					sum += uint64(answer)
				}
			}
			return sum
		})
	stored := len(_million_data0) + len(_million_data1) + len(_million_pilots)
	measure.Print("  bytes a key beyond keys and answers, against 1", "B", float64(stored)/1e6-12, 1, measure.Target{AtMost: 1})
}
