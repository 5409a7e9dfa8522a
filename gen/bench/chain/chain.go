// Package chain holds the tables for the lookup benchmarks. Each answer leads to
// the next input, in one cycle through all 4,096, so no load can start before
// the one before it ends.
package chain

//go:generate go tool answertable

// Mask picks the next input out of an answer.
const Mask = 4095

// Next16 is a full-period congruential step.
func Next16(n int) uint16 { return uint16((n*1597 + 1013) & Mask) }

// Next32 fills the high bits too, so that the packed column is 32 bits wide.
func Next32(n int) uint32 { return uint32(n)<<20 | uint32(Next16(n)) }

// Next64 does the same for 64 bits.
func Next64(n int) uint64 { return uint64(n)<<52 | uint64(Next16(n)) }
