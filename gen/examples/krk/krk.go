// Package krk shows a search that ends in an array, with a parameter for each dimension: the
// chess ending of king and rook against king.
package krk

//go:generate go tool answertable

// A Colour is the side to move.
type Colour uint8

// White has the rook.
const (
	White Colour = iota
	Black
)

// A Square is 0 for a1, 7 for h1 and 63 for h8.
type Square uint8

// Moves is how many of White's it takes to mate, with the best play on both sides.
type Moves int8

// These stand for positions with no mate.
const (
	Illegal Moves = -2
	Draw    Moves = -1 // Black is stalemated, or can take the rook
)
