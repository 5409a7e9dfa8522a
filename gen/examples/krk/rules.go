//go:build answertable

package krk

type position struct {
	side              Colour
	king, rook, enemy Square
}

type direction struct{ files, ranks int }

var (
	straight = []direction{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	around   = append([]direction{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}, straight...)
)

// step returns the next square in a direction, if the board has one.
func (s Square) step(d direction) (next Square, ok bool) {
	file := int(s%8) + d.files
	rank := int(s/8) + d.ranks
	return Square(8*rank + file), 0 <= file && file < 8 && 0 <= rank && rank < 8
}

func (s Square) touches(other Square) bool {
	files := int(s%8) - int(other%8)
	ranks := int(s/8) - int(other/8)
	return files*files <= 1 && ranks*ranks <= 1
}

// rookSquares lists those that the rook can move to.
func (p position) rookSquares() (squares []Square) {
	for _, d := range straight {
		for s, ok := p.rook.step(d); ok && s != p.king && s != p.enemy; s, ok = s.step(d) {
			squares = append(squares, s)
		}
	}
	return squares
}

// isCheck reports whether the rook is in line with Black's king, and White's is not between.
func (p position) isCheck() bool {
	isBetween := min(p.rook, p.enemy) < p.king && p.king < max(p.rook, p.enemy)
	switch {
	case p.rook/8 == p.enemy/8:
		return !isBetween
	case p.rook%8 == p.enemy%8:
		return !isBetween || p.king%8 != p.rook%8
	}
	return false
}

func (p position) isLegal() bool {
	areApart := p.king != p.rook && p.rook != p.enemy && !p.king.touches(p.enemy)
	return areApart && (p.side == Black || !p.isCheck())
}

func (p position) losesRook() bool {
	return p.side == Black && p.enemy.touches(p.rook) && !p.king.touches(p.rook)
}

// successors lists the positions after each legal move that leaves the rook on the board.
func (p position) successors() (all []position) {
	add := func(next position) {
		if next.isLegal() {
			all = append(all, next)
		}
	}
	if p.side == Black {
		for _, d := range around {
			if enemy, ok := p.enemy.step(d); ok {
				add(position{side: White, king: p.king, rook: p.rook, enemy: enemy})
			}
		}
		return all
	}
	for _, d := range around {
		if king, ok := p.king.step(d); ok {
			add(position{side: Black, king: king, rook: p.rook, enemy: p.enemy})
		}
	}
	for _, rook := range p.rookSquares() {
		add(position{side: Black, king: p.king, rook: rook, enemy: p.enemy})
	}
	return all
}
