//go:build unix

package main

import (
	"math/bits"
	"runtime"

	"example.com/answertable/gen/bench/measure"
	"example.com/answertable/solver/newspaper"
	"example.com/answertable/solver/nim"
)

const houses = 18

func games() {
	var flat, memoised int
	solve := func() {
		answer, _ := newspaper.Solve(houses)
		flat = answer.MaxTurns
	}
	c := measure.Alternate(11,
		measure.Timed(solve),
		measure.Timed(func() { memoised = searchWithMap(0, map[uint32]turns{}).most }),
		measure.Timed(func() {
			for n := 1; n <= 37; n++ {
				_, _ = nim.Solve(n)
			}
		}))
	if flat != memoised {
		panic("the baseline solves another game")
	}
	measure.PrintTime("newspaper at n=18, against memoised search over a map", c[0], c[1], measure.Faster(15))

	// The difference between two sizes leaves out what does not grow with the states.
	perState := float64(allocated(houses+1)-allocated(houses)) / (1 << houses)
	measure.Print("  bytes for each further state, against 4", "B", perState, 4, measure.Target{AtMost: 1})
	measure.Print("Nim for all of 1..37, against a second", "s", c[2].Seconds, 1, measure.Target{AtMost: 1})
}

func allocated(n int) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _ = newspaper.Solve(n)
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

type turns struct{ fewest, most int } // most is -1 if no play wins

func searchWithMap(row uint32, memo map[uint32]turns) turns {
	if known, ok := memo[row]; ok {
		return known
	}
	if bits.OnesCount32(row) == houses-1 {
		return turns{}
	}
	best := turns{fewest: 1 << 30, most: -1}
	for house := uint32(1); house < 1<<houses; house <<= 1 {
		if row&house != 0 {
			continue
		}
		if next := searchWithMap((row|house)^house>>1, memo); next.most >= 0 {
			best = turns{min(best.fewest, next.fewest+1), max(best.most, next.most+1)}
		}
	}
	memo[row] = best
	return best
}
