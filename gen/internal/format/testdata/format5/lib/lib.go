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

// Numbered has two in three of the keys in a range, and three distinct answers.
func Numbered() map[int16]string {
	all := map[int16]string{}
	for key := -200; key < 200; key++ {
		if noise(key)%3 > 0 {
			all[int16(key)] = "abc"[noise(key+1000)%3:]
		}
	}
	return all
}

// Marked has most pairs, each with an answer of its own in either order.
func Marked() map[[2]uint8]uint32 {
	all := map[[2]uint8]uint32{}
	for n := 0; n < 30*30; n++ {
		a, b := n/30, n%30
		if pair := noise(min(a, b)*30 + max(a, b)); pair%8 > 0 {
			all[[2]uint8{uint8(a), uint8(b)}] = uint32(pair >> 40)
		}
	}
	return all
}

// Ranked has the boards of ten cells whose neighbours differ, with answers that follow no rule.
func Ranked() map[[10]int8]uint8 {
	all := map[[10]int8]uint8{}
	for n := 0; n < 1<<9; n++ {
		var board [10]int8
		for i := 1; i < len(board); i++ {
			board[i] = (board[i-1]+2+int8(n>>(i-1)&1))%3 - 1
		}
		all[board] = uint8(noise(n))
	}
	return all
}

// Ended has the same boards, and answers that follow from their last cells.
func Ended() map[[10]int8]bool {
	all := map[[10]int8]bool{}
	for board := range Ranked() {
		all[board] = board[8] < board[9]
	}
	return all
}

// Squeezed has a few keys of two parts.
func Squeezed() map[[2]int32]bool {
	all := map[[2]int32]bool{}
	for n := 0; n < 20; n++ {
		all[[2]int32{int32(noise(n) % 1000), -int32(noise(n+20) % 50)}] = n%3 == 0
	}
	return all
}
