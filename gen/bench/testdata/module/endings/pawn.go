package endings

// PawnWins is indexed by the side to move, the file of White's pawn from a to d, its rank from the
// second, and the squares of White's king and Black's. It tells whether White can promote safely.
type PawnWins [2][4][6][64][64]bool

// Pawn marks the wins again and again, until it finds no more.
func Pawn() *PawnWins {
	wins := new(PawnWins)
	for found := true; found; {
		found = false
		for n := range 2 * 4 * 6 * 64 * 64 {
			side, pawn, own, enemy := n/(24<<12), (n>>12%6+1)*8+n>>12/6%4, n>>6&63, n&63
			if at := wins.at(side, pawn, own, enemy); !*at && isLegal(side, pawn, own, enemy) {
				*at = side == white && wins.whiteWins(pawn, own, enemy) || side == black && wins.blackLoses(pawn, own, enemy)
				found = found || *at
			}
		}
	}
	return wins
}

func (w *PawnWins) at(side, pawn, own, enemy int) *bool {
	return &w[side][pawn%8][pawn/8-1][own][enemy]
}

func distance(a, b int) int { return max(a%8-b%8, b%8-a%8, a/8-b/8, b/8-a/8) }

func isCheck(pawn, enemy int) bool {
	return enemy/8 == pawn/8+1 && distance(pawn, enemy) == 1 && enemy != pawn+8
}

func isLegal(side, pawn, own, enemy int) bool {
	return distance(own, enemy) > 1 && own != pawn && enemy != pawn && (side == black || !isCheck(pawn, enemy))
}

func (w *PawnWins) whiteWins(pawn, own, enemy int) bool {
	for to := max(own-9, 0); to <= min(own+9, 63); to++ {
		if distance(own, to) == 1 && *w.at(black, pawn, to, enemy) {
			return true
		}
	}
	ahead := pawn + 8
	switch {
	case ahead == own || ahead == enemy:
		return false
	case ahead >= 56:
		return distance(enemy, ahead) > 1 || distance(own, ahead) == 1
	}
	return *w.at(black, ahead, own, enemy) || pawn < 16 && *w.at(black, ahead+8, own, enemy)
}

func (w *PawnWins) blackLoses(pawn, own, enemy int) bool {
	canMove := false
	for to := max(enemy-9, 0); to <= min(enemy+9, 63); to++ {
		if distance(enemy, to) != 1 || distance(own, to) <= 1 || isCheck(pawn, to) {
			continue
		}
		if to == pawn || !*w.at(white, pawn, own, to) {
			return false
		}
		canMove = true
	}
	return canMove || isCheck(pawn, enemy)
}
