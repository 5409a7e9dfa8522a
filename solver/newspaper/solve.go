// Package newspaper solves the newspaper delivery game exhaustively.
//
// A row of houses starts with no newspapers. A move gives one to a house that
// lacks it and toggles the house to its right. Play stops with a win as soon as
// exactly one house lacks a newspaper; a full row is a dead end.
package newspaper

import (
	"fmt"
	"math"
	"math/bits"

	"example.com/answertable/tables"
)

// At four bytes a row, the largest game takes 256 MiB.
const minHouses, maxHouses = 2, 26

// A row has a bit set for each house with a newspaper. House 1 is the highest.
type row uint32

// deliver moves at house, a single bit. The result is always greater than r:
// the bit gained outweighs the one that may be lost to its right.
func (r row) deliver(house row) row { return (r | house) ^ house>>1 }

// turnsToWin bounds the winning plays from one row. A byte would overflow at 23
// houses.
type turnsToWin struct{ fewest, most int16 }

// deadEnd is so far from any real count that adding a play's turns to it
// neither overflows nor makes it look like a win.
var deadEnd = turnsToWin{fewest: math.MaxInt16 / 2, most: math.MinInt16 / 2}

// Solve explores every row of n houses, for n in 2..26.
func Solve(n int) (tables.NewspaperAnswer, error) {
	if n < minHouses || n > maxHouses {
		return tables.NewspaperAnswer{}, fmt.Errorf("newspaper: cannot solve %d houses; n must be in %d..%d", n, minHouses, maxHouses)
	}
	full := row(1)<<n - 1
	afterOne := playOneTurn(full, map[row]bool{0: true})
	answer := tables.NewspaperAnswer{
		AfterOneTurn:  len(afterOne),
		AfterTwoTurns: len(playOneTurn(full, afterOne)),
		MinTurns:      -1,
		MaxTurns:      -1,
	}
	if turns := turnsFromStart(full); turns.most >= 0 {
		answer.MinTurns, answer.MaxTurns = int(turns.fewest), int(turns.most)
	}
	return answer, nil
}

func playOneTurn(full row, rows map[row]bool) map[row]bool {
	next := map[row]bool{}
	for r := range rows {
		if won(full, r) {
			continue
		}
		for lacking := full &^ r; lacking != 0; lacking &= lacking - 1 {
			next[r.deliver(lacking&-lacking)] = true
		}
	}
	return next
}

// turnsFromStart visits the rows in descending order, so that every move leads
// to a row that is already solved.
func turnsFromStart(full row) turnsToWin {
	turns := make([]turnsToWin, int(full)+1)
	for i := len(turns) - 1; i >= 0; i-- {
		r := row(i)
		if won(full, r) {
			continue // zero turns
		}
		fewest, most := int(deadEnd.fewest), int(deadEnd.most)
		for lacking := full &^ r; lacking != 0; lacking &= lacking - 1 {
			next := turns[r.deliver(lacking&-lacking)]
			fewest, most = min(fewest, int(next.fewest)), max(most, int(next.most))
		}
		turns[i] = turnsToWin{int16(fewest + 1), int16(most + 1)}
	}
	return turns[0]
}

func won(full, r row) bool { return bits.OnesCount32(uint32(full&^r)) == 1 }
