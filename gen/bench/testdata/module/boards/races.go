// Package boards has the tables of searches that end in maps.
package boards

import (
	"log"
	"math/rand/v2"

	"bench/measure"
	"bench/puzzle"
)

const steps = 1 << 18

// Check compares each key, and a near miss of each, with its search.
func Check() {
	otherTile := func(b puzzle.Board, n int) puzzle.Board {
		b[n%9], b[n/9%9] = b[n/9%9], b[n%9]+uint8(n/81%2)
		return b
	}
	otherCell := func(g puzzle.Grid, n int) puzzle.Grid {
		g[n%5][n/5%4] += uint8(1 + n/20%3)
		return g
	}
	check(puzzle.Distances(), otherTile, eight, smallEight, fastEight)
	check(puzzle.ConnectFour(), otherCell, connect, smallConnect)
	check(puzzle.Pegs(), func(holes uint32, n int) uint32 { return holes ^ 1<<(n%23) }, pegs, smallPegs)
}

func check[K, V comparable](source map[K]V, near func(K, int) K, lookups ...func(K) (V, bool)) {
	n := 0
	for key := range source {
		n++
		for _, probe := range []K{key, near(key, n)} {
			want, has := source[probe]
			for _, lookup := range lookups {
				if got, ok := lookup(probe); got != want || ok != has {
					log.Fatalf("a table differs from its search at %v", probe)
				}
			}
		}
	}
}

// queries picks keys at random.
func queries[K, V any](all func(func(K, V) bool)) []K {
	var keys []K
	for key := range all {
		keys = append(keys, key)
	}
	random := rand.New(rand.NewPCG(1, 2))
	picked := make([]K, steps)
	for i := range picked {
		picked[i] = keys[random.IntN(len(keys))]
	}
	return picked
}

func race(what string, most float64, loop measure.Loop) measure.Race {
	return measure.Race{What: what, Steps: steps, Target: measure.AtMost(most), Table: measure.WithoutAllocating(loop)}
}

// Races have the release as their baseline.
func Races() []measure.Race {
	tiles, grids, holes := queries(eightAll), queries(connectAll), queries(pegsAll)
	return []measure.Race{
		race("a lookup of the 8-puzzle", 1, func() (sum uint64) {
			for _, q := range tiles {
				moves, _ := eight(q)
				sum += uint64(moves)
			}
			return sum
		}),
		race("of the 8-puzzle, speed", 1.1, func() (sum uint64) {
			for _, q := range tiles {
				moves, _ := fastEight(q)
				sum += uint64(moves)
			}
			return sum
		}),
		race("of Connect Four", 1.1, func() (sum uint64) {
			for _, q := range grids {
				value, _ := connect(q)
				sum += uint64(value)
			}
			return sum
		}),
		race("of peg solitaire", 1.1, func() (sum uint64) {
			for _, q := range holes {
				canWin, _ := pegs(q)
				sum += bit(canWin)
			}
			return sum
		}),
	}
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// AgainstMaps is Races with Go's map as the baseline.
func AgainstMaps() []measure.Race {
	tiles, grids, holes := queries(eightAll), queries(connectAll), queries(pegsAll)
	distances, values, wins := thaw(eightAll), thaw(connectAll), thaw(pegsAll)
	inDistances := func() (sum uint64) {
		for _, q := range tiles {
			sum += uint64(distances[q])
		}
		return sum
	}
	baselines := []measure.Loop{
		inDistances,
		inDistances,
		func() (sum uint64) {
			for _, q := range grids {
				sum += uint64(values[q])
			}
			return sum
		},
		func() (sum uint64) {
			for _, q := range holes {
				sum += bit(wins[q])
			}
			return sum
		},
	}
	races := Races()
	for i, times := range []float64{1, 3.5, 1, 1} {
		races[i].What += ", against a map"
		races[i].Baseline = baselines[i]
		races[i].Target = measure.Faster(times)
	}
	return races
}

// thaw saves a search in each process.
func thaw[K comparable, V any](all func(func(K, V) bool)) map[K]V {
	source := map[K]V{}
	for key, value := range all {
		source[key] = value
	}
	return source
}
