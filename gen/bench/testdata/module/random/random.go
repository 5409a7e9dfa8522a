// Package random gives values that no layout can compress.
package random

// Value mixes n by multiplying and folding.
func Value(n int) uint16 {
	x := uint64(n+1) * 0x9E3779B97F4A7C15
	x = (x ^ x>>32) * 0xD6E8FEB86659FD93
	return uint16((x ^ x>>32) * 0xD6E8FEB86659FD93 >> 48)
}

// OneChanged differs from Value at a single input.
func OneChanged(n int) uint16 {
	if n == 777_777 {
		return ^Value(n)
	}
	return Value(n)
}

// Rune is Value for a table of runes.
func Rune(r rune) uint16 { return Value(int(r)) }

// Zero and One differ alike at every input.
func Zero(n int) uint16 { return 0 }
func One(n int) uint16  { return 1 }
