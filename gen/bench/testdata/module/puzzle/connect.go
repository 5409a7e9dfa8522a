package puzzle

const columns, ranks = 5, 4

// A Grid is a position of Connect Four on 5 x 4: 0, 1 or 2 in each cell, a column after another.
type Grid [columns][ranks]uint8

// ConnectFour has 1, 0 or -1 for the player to move, in each position up to mirroring.
func ConnectFour() map[Grid]int8 {
	scores := map[Grid]int8{}
	var negamax func(g Grid, player uint8) int8
	negamax = func(g Grid, player uint8) int8 {
		g = g.canonical()
		if score, ok := scores[g]; ok {
			return score
		}
		best := int8(-2)
		for column := range g {
			for rank, cell := range g[column] {
				if cell != 0 {
					continue
				}
				next := g
				next[column][rank] = player
				if next.hasFour(column, rank) {
					best = 1
				} else {
					best = max(best, -negamax(next, 3-player))
				}
				break
			}
		}
		if best == -2 { // the grid is full
			best = 0
		}
		scores[g] = best
		return best
	}
	negamax(Grid{}, 1)
	return scores
}

// ConnectFourInTime is ConnectFour under a rule that draws once the first column is full.
func ConnectFourInTime() map[Grid]int8 {
	values := ConnectFour()
	for g := range values {
		if g[0][3] != 0 {
			values[g] = 0
		}
	}
	return values
}

func (g Grid) canonical() Grid {
	var mirrored Grid
	for column := range g {
		mirrored[column] = g[columns-1-column]
	}
	for column := range g {
		for rank, cell := range g[column] {
			if other := mirrored[column][rank]; other < cell {
				return mirrored
			} else if other > cell {
				return g
			}
		}
	}
	return g
}

// hasFour reports whether a cell is in a line of four.
func (g Grid) hasFour(column, rank int) bool {
	for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		count := 1
		for _, sign := range []int{1, -1} {
			x, y := column+sign*step[0], rank+sign*step[1]
			for x >= 0 && x < columns && y >= 0 && y < ranks && g[x][y] == g[column][rank] {
				count++
				x, y = x+sign*step[0], y+sign*step[1]
			}
		}
		if count >= 4 {
			return true
		}
	}
	return false
}

// Bitboards is ConnectFour with a word for each player's cells.
func Bitboards() map[[2]uint32]int8 {
	scores := map[[2]uint32]int8{}
	for g, score := range ConnectFour() {
		scores[g.bitboards()] = score
	}
	return scores
}

func (g Grid) bitboards() (players [2]uint32) {
	for column := range g {
		for rank, cell := range g[column] {
			if cell != 0 {
				players[cell-1] |= 1 << (column*(ranks+1) + rank)
			}
		}
	}
	return players
}

// Hashed is ConnectFour by a hash of each position.
func Hashed() map[uint64]int8 {
	scores := map[uint64]int8{}
	for g, score := range ConnectFour() {
		players := g.bitboards()
		x := (uint64(players[0])<<32 | uint64(players[1])) * 0x9E3779B97F4A7C15
		scores[(x^x>>32)*0xD6E8FEB86659FD93] = score
	}
	return scores
}
