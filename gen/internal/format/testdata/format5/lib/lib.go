// Package lib has the solvers and the sources of the samples.
package lib

import "slices"

func noise(n int) uint64 {
	x := uint64(n+1) * 0x9E3779B97F4A7C15
	x = (x ^ x>>31) * 0xBF58476D1CE4E5B9
	return x ^ x>>29
}

// Mirrored is the same under the symmetries of a 4 x 4 board.
func Mirrored(a, b, c int) uint64 {
	least := 1 << 12
	for move := 0; move < 8; move++ {
		image := 0
		for _, square := range []int{a, b, c} {
			square ^= move&1*3 | move&2*6
			if move&4 != 0 {
				square = square>>2 | square&3<<2
			}
			image = image<<4 | square
		}
		least = min(least, image)
	}
	return noise(least) >> 24
}

// Traded is the same for its inputs in any order.
func Traded(a, b, c int) uint16 {
	sorted := []int{a, b, c}
	slices.Sort(sorted)
	return uint16(noise(sorted[0]<<8 + sorted[1]<<4 + sorted[2]))
}

// Ordered has only three distinct columns.
func Ordered() (all [12][40]uint8) {
	for i := range all {
		for j := range all[i] {
			all[i][j] = uint8(noise(int(noise(j)%3)*12 + i))
		}
	}
	return all
}

// A Hand is one of a few.
type Hand struct {
	Cards [6]uint16
	Name  string
}

// Hands is filled by Deal.
var Hands []Hand

// Deal adds so many hands.
func Deal(count int) {
	for i := 0; i < count; i++ {
		kind := int(noise(i) % 5)
		hand := Hand{Name: "abcde"[kind:]}
		for n := range hand.Cards {
			hand.Cards[n] = uint16(noise(kind*6 + n))
		}
		Hands = append(Hands, hand)
	}
}
