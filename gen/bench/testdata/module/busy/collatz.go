package busy

import "math/bits"

// Orbits sums up the Collatz sequences, by the last 16 bits of their starts.
type Orbits struct {
	Steps   [1 << 16]uint16
	Peak    [256][256]uint8
	Odd     []uint32
	Drops   [1 << 16]bool
	Records map[int32]uint16
}

// Collatz follows each start up to a limit, which takes seconds.
func Collatz(limit int) *Orbits {
	o := &Orbits{Odd: make([]uint32, 1<<16), Records: map[int32]uint16{}}
	var record uint16
	for start := 1; start <= limit; start++ {
		class := uint16(start)
		var steps uint16
		for n := uint64(start); n != 1; steps++ {
			if n%2 == 0 {
				n /= 2
				continue
			}
			n = 3*n + 1
			o.Odd[class]++
			o.Peak[class>>8][class&255] = max(o.Peak[class>>8][class&255], uint8(bits.Len64(n)))
		}
		o.Steps[class] = max(o.Steps[class], steps)
		o.Drops[class] = steps < 100
		if steps > record {
			record = steps
			o.Records[int32(start)] = steps
		}
	}
	return o
}

// Hands lists the ways to take 10 of 22 cards, with a bit for each.
func Hands() (hands []uint32) {
	for hand := uint32(0); hand < 1<<22; hand++ {
		if bits.OnesCount32(hand) == 10 {
			hands = append(hands, hand)
		}
	}
	return hands
}

// Lowest is a hand's lowest card.
func Lowest(hand uint32) uint8 { return uint8(bits.TrailingZeros32(hand)) }
