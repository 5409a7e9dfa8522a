// Package tictactoe shows a search that ends in a map, keyed by its board.
package tictactoe

//go:generate go tool answertable

// A Cell is what one square holds.
type Cell uint8

// X moves first.
const (
	Empty Cell = iota
	X
	O
)

// A Board has its squares row by row.
type Board [9]Cell

// An Outcome is for the player whose turn it is.
type Outcome int8

// One player's win is the other's loss, so each is the other's opposite.
const (
	Loss Outcome = -1
	Draw Outcome = 0
	Win  Outcome = 1
)

// A Play is how a game goes on from a board.
type Play struct {
	Outcome Outcome
	Square  int8 // the first that keeps the outcome, or -1 if the game is over
}

var lines = [][3]int{
	{0, 1, 2}, {3, 4, 5}, {6, 7, 8},
	{0, 3, 6}, {1, 4, 7}, {2, 5, 8},
	{0, 4, 8}, {2, 4, 6},
}

// IsWon reports whether a player has three in a line.
func (b Board) IsWon() bool {
	for _, line := range lines {
		if first := b[line[0]]; first != Empty && first == b[line[1]] && first == b[line[2]] {
			return true
		}
	}
	return false
}

// Moves lists the squares that may be taken. There are none once the game is over.
func (b Board) Moves() (squares []int8) {
	for square, cell := range b {
		if cell == Empty && !b.IsWon() {
			squares = append(squares, int8(square))
		}
	}
	return squares
}

// After returns the board once the player whose turn it is has taken a square.
func (b Board) After(square int8) Board {
	taken := 0
	for _, cell := range b {
		if cell != Empty {
			taken++
		}
	}
	b[square] = X
	if taken%2 == 1 {
		b[square] = O
	}
	return b
}
