// Package arrays has the tables of searches that end in arrays. Its races have the release as their baseline.
package arrays

import (
	"log"
	"math/rand/v2"

	"bench/endings"
	"bench/measure"
	"bench/puzzle"
)

const steps = 1 << 20

// Check compares every entry with its search.
func Check() {
	rooks, wides, bishops := endings.Rook(), endings.WideRook(), endings.BishopAndKnight()
	pawns, patterns := endings.Pawn(), puzzle.Pattern()
	check := func(isRight bool) bool {
		if !isRight {
			log.Fatal("a table differs from its search")
		}
		return true
	}
	rookAll(func(a, b, c, d uint8, got int8) bool {
		return check(got == rooks[a][b][c][d] && got == rook(a, b, c, d))
	})
	wideAll(func(a, b, c, d uint8, got int8) bool {
		return check(got == wides[a][b][c][d] && got == wide(a, b, c, d))
	})
	bishopAll(func(a, b, c, d, e uint8, got int8) bool {
		return check(got == bishops[a][b][c][d][e] && got == bishop(a, b, c, d, e))
	})
	pawnAll(func(a, b, c, d, e uint8, got bool) bool {
		return check(got == pawns[a][b][c][d][e] && got == pawn(a, b, c, d, e))
	})
	patternAll(func(a, b, c, d, e, got uint8) bool {
		return check(got == patterns[a][b][c][d][e] && got == pattern(a, b, c, d, e))
	})
}

func queries(lengths ...int) [][5]uint8 {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([][5]uint8, steps)
	for i := range all {
		for n, length := range lengths {
			all[i][n] = uint8(random.IntN(length))
		}
	}
	return all
}

func race(what string, most float64, loop measure.Loop) measure.Race {
	return measure.Race{What: what, Steps: steps, Target: measure.AtMost(most), Table: measure.WithoutAllocating(loop)}
}

func Races() []measure.Race {
	rooks, wides, bishops := queries(2, 64, 64, 64), queries(2, 100, 100, 100), queries(2, 64, 64, 64, 64)
	pawns, patterns := queries(2, 4, 6, 64, 64), queries(16, 16, 16, 16, 16)
	return []measure.Race{
		race("a lookup of king and rook", 1.4, func() (sum uint64) {
			for _, q := range rooks {
				sum += uint64(rook(q[0], q[1], q[2], q[3]))
			}
			return sum
		}),
		race("of king and pawn", 1.5, func() (sum uint64) {
			for _, q := range pawns {
				if pawn(q[0], q[1], q[2], q[3], q[4]) {
					sum++
				}
			}
			return sum
		}),
		race("of the 15-puzzle's five tiles", 1.3, func() (sum uint64) {
			for _, q := range patterns {
				sum += uint64(pattern(q[0], q[1], q[2], q[3], q[4]))
			}
			return sum
		}),
		race("of king, bishop and knight", 1.3, func() (sum uint64) {
			for _, q := range bishops {
				sum += uint64(bishop(q[0], q[1], q[2], q[3], q[4]))
			}
			return sum
		}),
		race("of king and rook on 10 x 10", 0, func() (sum uint64) {
			for _, q := range wides {
				sum += uint64(wide(q[0], q[1], q[2], q[3]))
			}
			return sum
		}),
	}
}
