package nim

import "fmt"

// Verify judges a position of n piles, in any order, by the problem's own
// rules, for n in 1..128. It accepts every optimal position, not only the one
// from [Solve], with which it shares no code.
func Verify(n int, piles []int) error {
	if n < 1 || n > 128 {
		return fmt.Errorf("nim: cannot verify %d piles; n must be in 1..128", n)
	}
	if len(piles) != n {
		return fmt.Errorf("nim: the position has %d piles, want %d", len(piles), n)
	}
	seen := map[int]bool{}
	for _, pile := range piles {
		if pile < 1 || pile > 737_373_737 {
			return fmt.Errorf("nim: pile size %d is outside 1..737373737", pile)
		}
		if seen[pile] {
			return fmt.Errorf("nim: pile size %d appears twice; sizes must be distinct", pile)
		}
		seen[pile] = true
	}
	most := n
	if n%2 == 0 {
		most = n - 1
	}
	if moves := winningMoves(piles); moves != most {
		return fmt.Errorf("nim: the position has %d winning moves, want %d", moves, most)
	}
	return nil
}

// winningMoves counts the piles that can shrink to make the XOR of all zero.
func winningMoves(piles []int) int {
	xor := 0
	for _, pile := range piles {
		xor ^= pile
	}
	moves := 0
	for _, pile := range piles {
		if pile^xor < pile {
			moves++
		}
	}
	return moves
}
