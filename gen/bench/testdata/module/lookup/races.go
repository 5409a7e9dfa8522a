// Package lookup races tables against the plain Go that a person would write. In a chained
// loop each answer gives the next input. In any other, the queries are random and independent.
package lookup

import (
	"math/rand/v2"
	"slices"

	"bench/measure"
)

const steps = 1 << 18

func Races() []measure.Race {
	return slices.Concat(numberRaces(), arrayRaces(), rookRaces(), twoStageRaces(), unicodeRaces())
}

// race has a target of most times the baseline, or none for 0.
func race(what string, most float64, table, baseline measure.Loop) measure.Race {
	return measure.Race{What: what, Steps: steps, Target: measure.AtMost(most), Table: table, Baseline: baseline}
}

// faster gives a race the target of a speed-up.
func faster(times float64, r measure.Race) measure.Race {
	r.Target = measure.Faster(times)
	return r
}

// between returns random queries.
func between(first, last int32) []int32 {
	random := rand.New(rand.NewPCG(1, 2))
	queries := make([]int32, steps)
	for i := range queries {
		queries[i] = first + random.Int32N(last-first+1)
	}
	return queries
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
