package puzzle

import "math/bits"

// Pegs tells which positions of peg solitaire can be played down to one peg. The board is a triangle
// of 21 holes, with a bit for each, and a game starts with any one of them empty.
func Pegs() map[uint32]bool {
	const rows = 6
	hole := func(row, place int) uint32 {
		if row < 0 || row >= rows || place < 0 || place > row {
			return 0
		}
		return 1 << (row*(row+1)/2 + place)
	}
	type jump struct{ from, over, to uint32 }
	var jumps []jump
	for row := range rows {
		for place := range row + 1 {
			for _, step := range [][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}} {
				if to := hole(row+2*step[0], place+2*step[1]); to != 0 {
					jumps = append(jumps, jump{hole(row, place), hole(row+step[0], place+step[1]), to})
				}
			}
		}
	}
	wins := map[uint32]bool{}
	var play func(pegs uint32) bool
	play = func(pegs uint32) bool {
		if win, ok := wins[pegs]; ok {
			return win
		}
		win := bits.OnesCount32(pegs) == 1
		for _, j := range jumps {
			if pegs&j.from != 0 && pegs&j.over != 0 && pegs&j.to == 0 && play(pegs^j.from^j.over^j.to) {
				win = true
			}
		}
		wins[pegs] = win
		return win
	}
	for empty := range 21 {
		play((1<<21 - 1) &^ (1 << empty))
	}
	return wins
}
