// Package curves races tables of curves against plain arrays, and against computing their values.
package curves

import (
	"math/rand/v2"
	"slices"

	"bench/curves/source"
	"bench/measure"
)

const steps = 1 << 18

// AgainstOthers are the races for "size".
func AgainstOthers() []measure.Race {
	return slices.Concat(rootRaces(), gammaRaces(), sineRaces(), primeRaces(), countRaces())
}

// Races are those of the default goal, whose baseline is the release's table.
func Races() []measure.Race {
	queries, positions := queriesBelow(source.Limit), queriesBelow(1<<19)
	counts := func() (sum uint64) {
		for _, n := range queries {
			sum += uint64(count(int(n)))
		}
		return sum
	}
	mates := func() (sum uint64) {
		for _, n := range positions {
			sum += uint64(rook(uint8(n>>18), uint8(n>>12&63), uint8(n>>6&63), uint8(n&63)))
		}
		return sum
	}
	return []measure.Race{
		{What: "the counts of primes by default, against the release", Steps: steps, Target: measure.AtMost(1.2), Table: counts},
		{What: "king and rook by default, against the release", Steps: steps, Target: measure.AtMost(2), Table: mates},
	}
}

func race(what string, table, baseline measure.Loop) measure.Race {
	return measure.Race{What: what, Steps: steps, Table: table, Baseline: baseline}
}

func queriesBelow(limit int) []uint32 {
	random := rand.New(rand.NewPCG(4, 3))
	queries := make([]uint32, steps)
	for i := range queries {
		queries[i] = uint32(random.IntN(limit))
	}
	return queries
}

func arrayOf[N int | uint16, T any](count int, solve func(N) T) []T {
	array := make([]T, count)
	for n := range array {
		array[n] = solve(N(n))
	}
	return array
}

func rootRaces() []measure.Race {
	queries := queriesBelow(1 << 16)
	array := arrayOf(1<<16, source.Root)
	table := func() (sum uint64) {
		for _, n := range queries {
			sum += uint64(root(uint16(n)))
		}
		return sum
	}
	return []measure.Race{
		race("square roots, against an array", table, func() (sum uint64) {
			for _, n := range queries {
				sum += uint64(array[n])
			}
			return sum
		}),
		race("  against computing", table, func() (sum uint64) {
			for _, n := range queries {
				sum += uint64(source.Root(uint16(n)))
			}
			return sum
		}),
	}
}

func gammaRaces() []measure.Race {
	queries := queriesBelow(1 << 16)
	array := arrayOf(1<<16, source.Gamma)
	table := func() (sum uint64) {
		for _, n := range queries {
			sum += uint64(gamma(uint16(n)))
		}
		return sum
	}
	return []measure.Race{
		race("a gamma, against an array", table, func() (sum uint64) {
			for _, n := range queries {
				sum += uint64(array[n])
			}
			return sum
		}),
		race("  against computing", table, func() (sum uint64) {
			for _, n := range queries {
				sum += uint64(source.Gamma(uint16(n)))
			}
			return sum
		}),
	}
}

func sineRaces() []measure.Race {
	queries := queriesBelow(1 << 14)
	array := arrayOf(1<<14, source.Sine)
	table := func() (sum uint64) {
		for _, n := range queries {
			sum += uint64(sine(int(n)))
		}
		return sum
	}
	return []measure.Race{
		race("a sine, against an array", table, func() (sum uint64) {
			for _, n := range queries {
				sum += uint64(array[n])
			}
			return sum
		}),
		race("  against computing", table, func() (sum uint64) {
			for _, n := range queries {
				sum += uint64(source.Sine(int(n)))
			}
			return sum
		}),
	}
}

func primeRaces() []measure.Race {
	queries := queriesBelow(len(source.Primes()))
	array := source.Primes()
	table := func() (sum uint64) {
		for _, n := range queries {
			sum += uint64(prime(int(n)))
		}
		return sum
	}
	few := queries[:64] // since a sieve takes milliseconds
	sieving := measure.Race{What: "  against a sieve for each", Steps: len(few)}
	sieving.Table = func() (sum uint64) {
		for _, n := range few {
			sum += uint64(prime(int(n)))
		}
		return sum
	}
	sieving.Baseline = func() (sum uint64) {
		for _, n := range few {
			sum += uint64(source.FirstPrimes(int(n) + 1)[n])
		}
		return sum
	}
	return []measure.Race{
		race("the primes, against an array", table, func() (sum uint64) {
			for _, n := range queries {
				sum += uint64(array[n])
			}
			return sum
		}),
		sieving,
	}
}

func countRaces() []measure.Race {
	queries := queriesBelow(source.Limit)
	array, primes := source.Counts(), source.Primes()
	table := func() (sum uint64) {
		for _, n := range queries {
			sum += uint64(smallCount(int(n)))
		}
		return sum
	}
	return []measure.Race{
		race("their counts, against an array", table, func() (sum uint64) {
			for _, n := range queries {
				sum += uint64(array[n])
			}
			return sum
		}),
		race("  against searching the primes", table, func() (sum uint64) {
			for _, n := range queries {
				sum += uint64(below(primes, n))
			}
			return sum
		}),
	}
}

func below(primes []uint32, n uint32) int {
	count, _ := slices.BinarySearch(primes, n)
	return count
}
