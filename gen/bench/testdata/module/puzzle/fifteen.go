package puzzle

import "slices"

// Pattern is indexed by the places of the 15-puzzle's tiles 1, 2, 3, 5 and 6. It has the fewest moves
// of those that bring them home, or 255 where two share a place.
func Pattern() *[16][16][16][16][16]uint8 {
	type state struct {
		tiles [5]uint8
		gap   uint8
	}
	moves := new([16][16][16][16][16]uint8)
	for n := range 1 << 20 {
		moves[n>>16][n>>12&15][n>>8&15][n>>4&15][n&15] = 255
	}
	seen := new([16][16][16][16][16]uint16)
	// A move of another tile is free, so it stays in this round.
	round := []state{{tiles: [5]uint8{1, 2, 3, 5, 6}}}
	for cost := uint8(0); round != nil; cost++ {
		var later []state
		for ; len(round) > 0; round = round[1:] {
			s := round[0]
			t := s.tiles
			gaps := &seen[t[0]][t[1]][t[2]][t[3]][t[4]]
			if *gaps>>s.gap&1 == 1 {
				continue
			}
			if *gaps == 0 {
				moves[t[0]][t[1]][t[2]][t[3]][t[4]] = cost
			}
			*gaps |= 1 << s.gap
			for _, to := range []uint8{s.gap - 4, s.gap + 4, s.gap - 1, s.gap + 1} {
				if to > 15 || to/4 != s.gap/4 && to%4 != s.gap%4 {
					continue
				}
				next := state{tiles: t, gap: to}
				if i := slices.Index(t[:], to); i >= 0 {
					next.tiles[i] = s.gap
					later = append(later, next)
				} else {
					round = append(round, next)
				}
			}
		}
		round = later
	}
	return moves
}
