// Package nim finds the Nim position with the most winning first moves.
//
// A pile offers one winning move if it has the top set bit of the XOR of all
// piles, and none otherwise. That count is odd or zero, so n piles offer at most
// n moves, or n-1 where n is even.
package nim

import (
	"fmt"
	"slices"
)

const (
	minPiles, maxPiles = 1, 128
	maxPileSize        = 737_373_737
)

// Solve returns n piles of distinct sizes, in ascending order, that offer the
// most winning moves, for n in 1..128. Of all such positions it is the one with
// the smallest largest pile, then the smallest second-largest, and so on.
func Solve(n int) ([]int, error) {
	if n < minPiles || n > maxPiles {
		return nil, fmt.Errorf("nim: cannot solve %d piles; n must be in %d..%d", n, minPiles, maxPiles)
	}
	// A position that needs more bits comes later in the order, so the first
	// width that holds any optimal position holds the first one.
	for width := 1; 1<<width <= maxPileSize; width++ {
		var candidates [][]int
		for topBit := range width {
			if piles := newSearch(n, width, topBit).firstDescending(); piles != nil {
				candidates = append(candidates, piles)
			}
		}
		if candidates != nil {
			piles := slices.MinFunc(candidates, slices.Compare)
			slices.Reverse(piles)
			return piles, nil
		}
	}
	return nil, fmt.Errorf("nim: no position of %d piles reaches the bound", n)
}

// A need is what the piles not yet chosen must supply.
type need struct {
	winning int // piles with the top bit
	idle    int // piles without it: 0 or 1
	highXOR int // the XOR of their bits above the top bit
}

// A search covers the positions whose XOR has one given top bit. An odd number
// of winning piles sets that bit, so only the bits above it must cancel.
type search struct {
	topBit   int
	goal     need
	highXORs int
	// smallest holds, for each need, the least size s such that distinct piles
	// in 1..s can meet it.
	smallest []int
}

const unmet = -1

func newSearch(n, width, topBit int) *search {
	idle := 1 - n%2
	s := &search{topBit: topBit, goal: need{winning: n - idle, idle: idle}, highXORs: 1 << (width - topBit - 1)}
	s.smallest = slices.Repeat([]int{unmet}, (s.goal.winning+1)*2*s.highXORs)
	s.smallest[s.index(need{})] = 0
	for pile := 1; pile < 1<<width; pile++ {
		s.admit(pile)
	}
	return s
}

// admit records the needs that can be met for the first time with pile as the
// largest.
func (s *search) admit(pile int) {
	for winning := range s.goal.winning + 1 {
		for idle := range s.goal.idle + 1 {
			for highXOR := range s.highXORs {
				whole := need{winning, idle, highXOR}
				rest := s.after(whole, pile)
				if rest.winning < 0 || rest.idle < 0 || s.smallest[s.index(whole)] != unmet {
					continue
				}
				if largest := s.smallest[s.index(rest)]; largest != unmet && largest < pile {
					s.smallest[s.index(whole)] = pile
				}
			}
		}
	}
}

// firstDescending returns the first position, largest pile first, or nil.
func (s *search) firstDescending() []int {
	if s.smallest[s.index(s.goal)] == unmet {
		return nil
	}
	var piles []int
	for rest := s.goal; rest != (need{}); {
		pile := s.smallest[s.index(rest)]
		piles = append(piles, pile)
		rest = s.after(rest, pile)
	}
	return piles
}

func (s *search) after(n need, pile int) need {
	hasTopBit := pile >> s.topBit & 1
	return need{n.winning - hasTopBit, n.idle - (1 - hasTopBit), n.highXOR ^ pile>>(s.topBit+1)}
}

func (s *search) index(n need) int { return (n.winning*2+n.idle)*s.highXORs + n.highXOR }
