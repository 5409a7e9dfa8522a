// Package searches races a table against the array that it was frozen from.
package searches

import (
	"math/rand/v2"

	"bench/measure"
	"bench/puzzle"
)

const steps = 1 << 18

func Races() []measure.Race { return []measure.Race{endingRace()} }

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
