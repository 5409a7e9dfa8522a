package lookup

import (
	"math/rand/v2"

	"bench/chain"
	"bench/measure"
)

var rookSlices [64][]uint64

// queenAttacks is a short caller of At, which should stay short enough to inline.
func queenAttacks(square, blockers int, diagonals uint64) uint64 {
	return rookAt(square, blockers) | diagonals
}

func rookRaces() []measure.Race {
	for square := range rookSlices {
		rookSlices[square] = chain.Rook(square)
	}
	random := rand.New(rand.NewPCG(1, 2))
	queries := make([]struct{ square, i uint16 }, steps)
	for q := range queries {
		square := random.IntN(64)
		queries[q].square = uint16(square)
		queries[q].i = uint16(random.IntN(len(rookSlices[square])))
	}
	sum := func() (n uint64) {
		for _, q := range queries {
			n += rookSlices[q.square][q.i]
		}
		return n
	}
	chained := func() (n uint64) {
		for i := range steps {
			n = rookSlices[i&63][int(n>>54)] + uint64(i)<<54
		}
		return n
	}
	return []measure.Race{
		race("At on 64 slices of uint64, against the slices", 1.3, func() (n uint64) {
			for _, q := range queries {
				n += rookAt(int(q.square), int(q.i))
			}
			return n
		}, sum),
		race("  chained", 1.3, func() (n uint64) {
			for i := range steps {
				n = rookAt(i&63, int(n>>54)) + uint64(i)<<54
			}
			return n
		}, chained),
		race("the same with speed", 1.05, func() (n uint64) {
			for _, q := range queries {
				n += fastRookAt(int(q.square), int(q.i))
			}
			return n
		}, sum),
		race("  chained", 1.05, func() (n uint64) {
			for i := range steps {
				n = fastRookAt(i&63, int(n>>54)) + uint64(i)<<54
			}
			return n
		}, chained),
		race("the same with speed, embedded", 2, func() (n uint64) {
			for _, q := range queries {
				n += embeddedRookAt(int(q.square), int(q.i))
			}
			return n
		}, sum),
		race("  chained", 0, func() (n uint64) {
			for i := range steps {
				n = embeddedRookAt(i&63, int(n>>54)) + uint64(i)<<54
			}
			return n
		}, chained),
	}
}
