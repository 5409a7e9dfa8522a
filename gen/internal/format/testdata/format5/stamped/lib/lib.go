// Package lib has the solver of the sample.
package lib

// Stamped is noise with the symmetries of a board of 4 x 4, on which a, b and c are squares.
func Stamped(a, b, c, d int) uint8 {
	least := 1 << 12
	for move := 0; move < 8; move++ {
		least = min(least, moved(a, move)<<8|moved(b, move)<<4|moved(c, move))
	}
	n := uint32(least*8+d) * 2654435761
	return uint8((n ^ n>>15) * 2246822519 >> 28)
}

func moved(square, move int) int {
	square ^= move&1*3 | move&2*6
	if move&4 != 0 {
		return square&3<<2 | square>>2
	}
	return square
}
