package encoding

import (
	"math/bits"

	"example.com/answertable/gen/internal/table"
)

// A widthRule gives the bits in which to store values up to greatest.
type widthRule func(greatest uint64) int

// powerOfTwo keeps each integer within one load.
func powerOfTwo(greatest uint64) int {
	width := 1
	for width < bits.Len64(greatest) {
		width *= 2
	}
	return width
}

// wholeBytes also spares a lookup the shift and the mask.
func wholeBytes(greatest uint64) int { return max(8, powerOfTwo(greatest)) }

// anyWidth wastes no bit.
func anyWidth(greatest uint64) int {
	if width := bits.Len64(greatest); width <= table.MaxOddWidth {
		return max(width, 1)
	}
	return 64
}

// snugWidth is a power of two unless that wastes over a quarter of its bits.
func snugWidth(greatest uint64) int {
	if width := anyWidth(greatest); 4*width < 3*powerOfTwo(greatest) {
		return width
	}
	return powerOfTwo(greatest)
}

func isPowerOfTwo(n int) bool { return bits.OnesCount(uint(n)) == 1 }
