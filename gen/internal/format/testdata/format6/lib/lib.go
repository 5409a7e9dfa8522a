// Package lib has the sources of the samples.
package lib

// Empty is a list without elements.
var Empty [][3]int16

// Brackets reach to the end of int.
var Brackets = []struct {
	From int
	Name string
}{{-5, "debt"}, {0, "low"}, {1000, "high"}}

// Few have a gap, and a distinct answer each.
var Few = [][3]int16{{-32768, -7, 300}, {10, 20, -1}, {20, 32767, 7}}

// Many fill several frames, with distances of several widths.
func Many() (list [][3]uint64) {
	next := uint64(1 << 20)
	for n := uint64(0); n < 200; n++ {
		length := (n%7 + 1) << (n / 8 * 2)
		list = append(list, [3]uint64{next, next + length - 1, n % 3})
		next += length << (n % 5 / 4)
	}
	return list
}

// Cycle has over 255 answers, each several times.
func Cycle(n int) (uint64, bool) { return uint64(n%283) * 0x9E3779B97F4A7C15, n%11 != 0 }

// Counts rises by 0 or 1, in a few patterns.
func Counts() (counts []uint32) {
	sum := uint32(70000)
	for n := uint32(0); n < 2000; n++ {
		if n%8 == 3 && n*n*2654435761>>30 == 0 {
			sum++
		}
		counts = append(counts, sum)
	}
	return counts
}

// Falling goes from above 0 to far below it.
func Falling(n int64) int64 { return 1<<40 - n*n*n*1000 }
