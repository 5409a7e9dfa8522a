// Package searches races tables against the map and the array that they were frozen from.
package searches

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"slices"

	"bench/measure"
	"bench/puzzle"
)

const steps = 1 << 18

func Races() []measure.Race { return []measure.Race{boardRace(), endingRace()} }

func boardRace() measure.Race {
	distances := puzzle.Distances()
	boards := slices.SortedFunc(maps.Keys(distances), func(a, b puzzle.Board) int { return bytes.Compare(a[:], b[:]) })
	random := rand.New(rand.NewPCG(1, 2))
	queries := make([]puzzle.Board, steps)
	for i := range queries {
		queries[i] = boards[random.IntN(len(boards))]
	}
	return measure.Race{
		What:   "the 8-puzzle's 181,440 boards, against a map",
		Steps:  steps,
		Target: measure.Faster(3),
		Table: measure.WithoutAllocating(func() (n uint64) {
			for _, q := range queries {
				moves, _ := distance(q)
				n += uint64(moves)
			}
			return n
		}),
		Baseline: func() (n uint64) {
			for _, q := range queries {
				n += uint64(distances[q])
			}
			return n
		},
	}
}

func endingRace() measure.Race {
	array := puzzle.Ending()
	random := rand.New(rand.NewPCG(3, 4))
	queries := make([]struct{ side, king, rook, enemy uint8 }, steps)
	for i := range queries {
		queries[i].side = uint8(random.IntN(2))
		queries[i].king = uint8(random.IntN(64))
		queries[i].rook = uint8(random.IntN(64))
		queries[i].enemy = uint8(random.IntN(64))
	}
	return measure.Race{
		What:   "four dimensions, against indexing the array",
		Steps:  steps,
		Target: measure.AtMost(1.3),
		Table: func() (n uint64) {
			for _, q := range queries {
				n += uint64(ending(q.side, q.king, q.rook, q.enemy))
			}
			return n
		},
		Baseline: func() (n uint64) {
			for _, q := range queries {
				n += uint64(array[q.side][q.king][q.rook][q.enemy])
			}
			return n
		},
	}
}
