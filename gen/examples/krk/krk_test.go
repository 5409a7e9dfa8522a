package krk

import "testing"

// It is well known that king and rook always mate, in at most 16 moves.
func TestPublishedFigures(t *testing.T) {
	longest := Moves(0)
	for side, answer := range sidesAndAnswers {
		longest = max(longest, answer)
		if side == White && answer == Draw {
			t.Fatal("White is to move, and cannot win")
		}
	}
	if longest != 16 {
		t.Errorf("the longest mate takes %d moves", longest)
	}
}

func sidesAndAnswers(yield func(Colour, Moves) bool) {
	MateAll(func(side Colour, _, _, _ Square, answer Moves) bool { return yield(side, answer) })
}

func TestKnownPositions(t *testing.T) {
	const a1, h1, b6, b7, a8, b8, h8 = 0, 7, 41, 49, 56, 57, 63
	for name, c := range map[string]struct{ got, want Moves }{
		"mate":           {Mate(Black, b6, h8, a8), 0},
		"mate in one":    {Mate(White, b6, h1, a8), 1},
		"stalemate":      {Mate(Black, b6, b7, a8), Draw},
		"a loose rook":   {Mate(Black, a1, b8, a8), Draw},
		"touching kings": {Mate(White, b7, h1, a8), Illegal},
	} {
		if c.got != c.want {
			t.Errorf("%s is %d, want %d", name, c.got, c.want)
		}
	}
}
