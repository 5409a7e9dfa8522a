// Package endings has searches of chess endings against a lone king.
package endings

import "unsafe"

// These stand for positions with no mate. Any other answer is White's number of moves to it.
const (
	Illegal = -2
	Draw    = -1
)

const white, black = 0, 1

type piece struct {
	steps  [][2]int
	slides bool
}

var (
	straight = [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	diagonal = [][2]int{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

	king   = piece{steps: append(straight[:4:4], diagonal...)}
	rook   = piece{steps: straight, slides: true}
	bishop = piece{steps: diagonal, slides: true}
	knight = piece{steps: [][2]int{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}}}
)

// Rook is indexed by the side to move, and the squares of White's king and rook and of Black's king.
func Rook() *[2][64][64][64]int8 {
	return (*[2][64][64][64]int8)(solve(8, king, rook, king))
}

// WideRook is Rook on a board of 10 x 10.
func WideRook() *[2][100][100][100]int8 {
	return (*[2][100][100][100]int8)(solve(10, king, rook, king))
}

// BishopAndKnight has those two in the rook's place.
func BishopAndKnight() *[2][64][64][64][64]int8 {
	return (*[2][64][64][64][64]int8)(solve(8, king, bishop, knight, king))
}

// BishopAndKnightInTime is BishopAndKnight under a rule that draws after 30 moves.
func BishopAndKnightInTime() *[2][64][64][64][64]int8 {
	answers := BishopAndKnight()
	all := unsafe.Slice(&answers[0][0][0][0][0], unsafe.Sizeof(*answers))
	for i, moves := range all {
		if moves > 30 {
			all[i] = Draw
		}
	}
	return answers
}

// An ending has White's king first, and Black's last.
type ending struct {
	size   int
	pieces []piece
	rays   [][][][]int // by piece and square: the squares in each direction
	lines  [][][]int   // by piece and square, and then by a target: the ray that leads there, plus 1
	moves  []int8
}

// A position has the square of each piece.
type position [4]int

func newEnding(size int, pieces []piece) *ending {
	e := &ending{size: size, pieces: pieces}
	count := 2
	for _, p := range pieces {
		count *= size * size
		var rays [][][]int
		var lines [][]int
		for from := range size * size {
			rays = append(rays, nil)
			lines = append(lines, make([]int, size*size))
			for _, step := range p.steps {
				var ray []int
				x, y := from%size+step[0], from/size+step[1]
				for ; min(x, y) >= 0 && max(x, y) < size && (p.slides || ray == nil); x, y = x+step[0], y+step[1] {
					ray = append(ray, y*size+x)
					lines[from][y*size+x] = len(rays[from]) + 1
				}
				rays[from] = append(rays[from], ray)
			}
		}
		e.rays = append(e.rays, rays)
		e.lines = append(e.lines, lines)
	}
	e.moves = make([]int8, count)
	return e
}

func (e *ending) index(side int, p position) int {
	for _, square := range p[:len(e.pieces)] {
		side = side*e.size*e.size + square
	}
	return side
}

func (e *ending) position(index int) (p position) {
	for i := len(e.pieces) - 1; i >= 0; i-- {
		p[i] = index % (e.size * e.size)
		index /= e.size * e.size
	}
	return p
}

// has reports whether a piece whose number is below pieces is on square.
func has(p position, pieces, square int) bool {
	for _, taken := range p[:pieces] {
		if taken == square {
			return true
		}
	}
	return false
}

// attacks reports whether White could take on a square, through Black's king.
func (e *ending) attacks(p position, target int) bool {
	whites := len(e.pieces) - 1
	for i, from := range p[:whites] {
		if line := e.lines[i][from][target]; line > 0 {
			for _, square := range e.rays[i][from][line-1] {
				if square == target {
					return true
				}
				if has(p, whites, square) {
					break
				}
			}
		}
	}
	return false
}

func (e *ending) isLegal(side int, p position) bool {
	last := len(e.pieces) - 1
	for i, square := range p[:last+1] {
		if has(p, i, square) {
			return false
		}
	}
	return e.lines[0][p[0]][p[last]] == 0 && (side == black || !e.attacks(p, p[last]))
}

// eachMove visits the positions in which a piece has gone to an empty square, or has come from one.
func (e *ending) eachMove(p position, piece int, visit func(position)) {
	for _, ray := range e.rays[piece][p[piece]] {
		for _, square := range ray {
			if has(p, len(e.pieces), square) {
				break
			}
			next := p
			next[piece] = square
			visit(next)
		}
	}
}

// isLost reports whether each move of Black's leads to a known mate, and whether there is any.
func (e *ending) isLost(p position) (lost, canMove bool) {
	last := len(e.pieces) - 1
	for _, ray := range e.rays[last][p[last]] {
		if ray == nil || e.attacks(p, ray[0]) {
			continue
		}
		next := p
		next[last] = ray[0]
		if has(p, last, ray[0]) || e.moves[e.index(white, next)] < 0 {
			return false, true
		}
		canMove = true
	}
	return true, canMove
}

// solve works back from the mates, and returns its array.
func solve(size int, pieces ...piece) unsafe.Pointer {
	e := newEnding(size, pieces)
	last := len(pieces) - 1
	var lost []int32
	for index := range e.moves {
		side, p := index/(len(e.moves)/2), e.position(index)
		e.moves[index] = Draw
		if !e.isLegal(side, p) {
			e.moves[index] = Illegal
		} else if side == black && e.attacks(p, p[last]) {
			if _, canMove := e.isLost(p); !canMove {
				e.moves[index] = 0
				lost = append(lost, int32(index))
			}
		}
	}
	for moves := int8(1); lost != nil; moves++ {
		var won []int32
		for _, index := range lost {
			for piece := range last {
				e.eachMove(e.position(int(index)), piece, func(before position) {
					if at := e.index(white, before); e.moves[at] == Draw {
						e.moves[at] = moves
						won = append(won, int32(at))
					}
				})
			}
		}
		lost = nil
		for _, index := range won {
			e.eachMove(e.position(int(index)), last, func(before position) {
				if at := e.index(black, before); e.moves[at] == Draw {
					if isLost, _ := e.isLost(before); isLost {
						e.moves[at] = moves
						lost = append(lost, int32(at))
					}
				}
			})
		}
	}
	return unsafe.Pointer(&e.moves[0])
}
