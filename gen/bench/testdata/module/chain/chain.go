// Package chain holds the solvers for the lookup benchmarks. An answer leads to the
// next input, so no load can start before the one before it ends.
package chain

import "bench/random"

// Mask picks the next input out of an answer.
const Mask = 4095

// Next16 is a full-period congruential step.
func Next16(n int) uint16 { return uint16((n*1597 + 1013) & Mask) }

// Next32 and Next64 fill the high bits too, so that the packed column is that wide.
func Next32(n int) uint32 { return uint32(n)<<20 | uint32(Next16(n)) }
func Next64(n int) uint64 { return uint64(n)<<52 | uint64(Next16(n)) }

func SmallRow(c byte) (row [256]byte) {
	for i := range row {
		row[i] = byte(random.Value(int(c)<<8 + i))
	}
	return row
}

func LargeRow(n uint16) (row [128]byte) {
	for i := range row {
		row[i] = byte(random.Value(int(n)<<7 + i))
	}
	return row
}

func Row(c byte) [128]byte { return LargeRow(uint16(c)) }

type Byte byte

func NamedRow(c byte) (row [128]Byte) {
	for i, b := range Row(c) {
		row[i] = Byte(b)
	}
	return row
}

// Rook has the shape of a chess engine's table: 102,400 words, few of them distinct.
func Rook(square int) []uint64 {
	size := 1024
	for _, line := range []int{square / 8, square % 8} {
		if line == 0 || line == 7 {
			size *= 2
		}
	}
	attacks := make([]uint64, size)
	for i := range attacks {
		attacks[i] = uint64(random.Value(square<<8+int(random.Value(i/2))%80)) * 0x9E3779B97F4A7C15
	}
	return attacks
}
