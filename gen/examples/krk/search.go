//go:build answertable

package krk

import (
	"fmt"
	"slices"
	"sync"
)

type ending [2][64][64][64]Moves

func (e *ending) at(p position) *Moves { return &e[p.side][p.king][p.rook][p.enemy] }

// retrograde works back from the mates, one move at a time. What is left is drawn. It runs
// once, however often Verify asks.
var retrograde = sync.OnceValue(func() *ending {
	e := new(ending)
	open := map[Colour][]position{}
	for n := range 2 * 64 * 64 * 64 {
		p := position{
			side:  Colour(n >> 18),
			king:  Square(n >> 12 & 63),
			rook:  Square(n >> 6 & 63),
			enemy: Square(n & 63),
		}
		*e.at(p) = Draw
		switch {
		case !p.isLegal():
			*e.at(p) = Illegal
		case p.side == Black && p.isCheck() && !p.losesRook() && p.successors() == nil:
			*e.at(p) = 0
		case !p.losesRook():
			open[p.side] = append(open[p.side], p)
		}
	}
	for moves := Moves(1); ; moves++ {
		before := len(open[White])
		open[White] = slices.DeleteFunc(open[White], func(p position) bool { return e.settle(p, moves) })
		open[Black] = slices.DeleteFunc(open[Black], func(p position) bool { return e.settle(p, moves) })
		if len(open[White]) == before {
			return e
		}
	}
})

// settle gives a position a number of moves, if White has one way to a known mate, or Black
// has no other. It reports whether it did.
func (e *ending) settle(p position, moves Moves) bool {
	next := p.successors()
	isMate := func(p position) bool { return *e.at(p) >= 0 }
	escapes := func(p position) bool { return !isMate(p) }
	isWon := slices.ContainsFunc(next, isMate)
	if p.side == Black {
		isWon = isWon && !slices.ContainsFunc(next, escapes)
	}
	if isWon {
		*e.at(p) = moves
	}
	return isWon
}

// Verify checks an answer against those of the position's successors: White takes the quickest
// mate, and Black a draw or else the slowest.
func Verify(side Colour, king, rook, enemy Square, answer Moves) error {
	p := position{side: side, king: king, rook: rook, enemy: enemy}
	var mates []Moves
	next := p.successors()
	for _, successor := range next {
		if moves := *retrograde().at(successor); moves >= 0 {
			mates = append(mates, moves)
		}
	}
	want := Draw
	switch {
	case !p.isLegal():
		want = Illegal
	case side == White && mates != nil:
		want = slices.Min(mates) + 1
	case side == White || p.losesRook() || len(mates) < len(next):
	case next != nil:
		want = slices.Max(mates)
	case p.isCheck():
		want = 0
	}
	if answer != want {
		return fmt.Errorf("its successors make it %d", want)
	}
	return nil
}
