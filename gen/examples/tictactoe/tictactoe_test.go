package tictactoe

import "testing"

// These are well known: the game has 5,478 positions, and is a draw.
func TestPublishedFigures(t *testing.T) {
	if got := BestCount(); got != 5478 {
		t.Errorf("there are %d positions", got)
	}
	if play, _ := Best(Board{}); play.Outcome != Draw {
		t.Errorf("the empty board is %v", play)
	}
}

func TestAMistakeIsPunished(t *testing.T) {
	board := Board{}.After(4).After(1) // the centre, answered at an edge
	for board.Moves() != nil {
		play, _ := Best(board)
		board = board.After(play.Square)
	}
	if !board.IsWon() {
		t.Errorf("the game ends in %v", board)
	}
}

func TestOtherBoardsAreMisses(t *testing.T) {
	for _, board := range []Board{{O}, {X, X}, {X + 4}} {
		if play, ok := Best(board); ok {
			t.Errorf("%v is %v", board, play)
		}
	}
}
