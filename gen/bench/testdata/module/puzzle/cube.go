package puzzle

// A cube is the 2 x 2 x 2 one, with a corner fixed: which of the other seven is in each place, and
// how that is twisted.
type cube struct{ corners, twists [7]uint8 }

// turns has a quarter turn of the upper, the right and the front face.
var turns = [3]cube{
	{corners: [7]uint8{3, 0, 1, 2, 4, 5, 6}},
	{corners: [7]uint8{4, 1, 2, 0, 6, 5, 3}, twists: [7]uint8{2, 0, 0, 1, 1, 0, 2}},
	{corners: [7]uint8{1, 5, 2, 3, 0, 4, 6}, twists: [7]uint8{1, 2, 0, 0, 2, 1, 0}},
}

func (c cube) then(turn cube) (next cube) {
	for place, from := range turn.corners {
		next.corners[place] = c.corners[from]
		next.twists[place] = (c.twists[from] + turn.twists[place]) % 3
	}
	return next
}

// coordinates number the order of the corners, and their twists.
func (c cube) coordinates() (order, twist int) {
	for i := range 6 {
		order *= 7 - i
		for _, later := range c.corners[i+1:] {
			if later < c.corners[i] {
				order++
			}
		}
		twist = twist*3 + int(c.twists[i])
	}
	return order, twist
}

// Cube has the fewest turns of a face that solve each state, by its coordinates.
func Cube() *[5040][729]uint8 {
	depths := new([5040][729]uint8)
	round := []cube{{corners: [7]uint8{0, 1, 2, 3, 4, 5, 6}}}
	for depth := uint8(1); round != nil; depth++ {
		var later []cube
		for _, c := range round {
			for _, turn := range turns {
				next := c
				for range 3 {
					next = next.then(turn)
					if order, twist := next.coordinates(); depths[order][twist] == 0 && order+twist > 0 {
						depths[order][twist] = depth
						later = append(later, next)
					}
				}
			}
		}
		round = later
	}
	return depths
}
