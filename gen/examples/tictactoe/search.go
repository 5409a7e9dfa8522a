//go:build answertable

package tictactoe

import (
	"fmt"
	"slices"
	"sync"
)

// search plays every game from the empty board. It runs once, however often Verify asks.
var search = sync.OnceValue(func() map[Board]Play {
	plays := map[Board]Play{}
	solve(Board{}, plays)
	return plays
})

// solve adds a board to plays, with all that can follow it.
func solve(b Board, plays map[Board]Play) Outcome {
	if play, known := plays[b]; known {
		return play.Outcome
	}
	best := Play{Outcome: Draw, Square: -1}
	if b.IsWon() { // by the player who has just moved
		best.Outcome = Loss
	}
	for _, square := range b.Moves() {
		outcome := -solve(b.After(square), plays)
		if best.Square < 0 || outcome > best.Outcome {
			best = Play{Outcome: outcome, Square: square}
		}
	}
	plays[b] = best
	return best.Outcome
}

// Verify checks a play against the board's successors: its move keeps the outcome, and no
// other does better.
func Verify(b Board, play Play) error {
	moves := b.Moves()
	if moves == nil {
		if play.Square != -1 || play.Outcome == Win || (play.Outcome == Loss) != b.IsWon() {
			return fmt.Errorf("the game is over, and not as %v says", play)
		}
		return nil
	}
	if !slices.Contains(moves, play.Square) {
		return fmt.Errorf("square %d is not free", play.Square)
	}
	for _, square := range moves {
		reply, known := search()[b.After(square)]
		outcome := -reply.Outcome
		if !known || outcome > play.Outcome || square == play.Square && outcome != play.Outcome {
			return fmt.Errorf("square %d leads to %v", square, reply)
		}
	}
	return nil
}
