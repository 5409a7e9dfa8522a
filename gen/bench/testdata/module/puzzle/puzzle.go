// Package puzzle has sources in the shape of exhaustive searches.
package puzzle

// A Board is the 8-puzzle's tiles, with 0 for the gap.
type Board [9]uint8

// Distances searches outwards from the solved board.
func Distances() map[Board]uint8 {
	solved := Board{0, 1, 2, 3, 4, 5, 6, 7, 8}
	distances := map[Board]uint8{solved: 0}
	for queue := []Board{solved}; len(queue) > 0; queue = queue[1:] {
		for _, next := range queue[0].moves() {
			if _, known := distances[next]; !known {
				distances[next] = distances[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return distances
}

func (b Board) moves() (boards []Board) {
	for gap, tile := range b {
		for other := range b {
			files, ranks := gap%3-other%3, gap/3-other/3
			if tile == 0 && files*files+ranks*ranks == 1 {
				next := b
				next[gap], next[other] = b[other], 0
				boards = append(boards, next)
			}
		}
	}
	return boards
}

// Ending has the dimensions of a chess ending, and answers that no layout can compress.
func Ending() *[2][64][64][64]int8 {
	ending := new([2][64][64][64]int8)
	for n := range 2 << 18 {
		ending[n>>18][n>>12&63][n>>6&63][n&63] = int8(noise(n) % 34)
	}
	return ending
}

// cubeCorners is the number of states of the corners of Rubik's cube (Korf, 1997).
const cubeCorners = 88_179_840

func Sixteen() []uint8        { return nibbles(16_000_000, 0) }
func Tenth() []uint8          { return nibbles(cubeCorners/10, 0) }
func Corners() []uint8        { return nibbles(cubeCorners, 0) }
func Ten() []uint8            { return nibbles(10_000_000, 0) }
func TenChanged() []uint8     { return nibbles(10_000_000, 1<<30) }
func CornersChanged() []uint8 { return append(nibbles(cubeCorners-1, 0), 15) }

// nibbles stands for a search, and takes next to no time.
func nibbles(count, seed int) []uint8 {
	answers := make([]uint8, count)
	for n := range answers {
		answers[n] = uint8(noise(seed+n) % 12)
	}
	return answers
}

func noise(n int) uint32 {
	x := uint64(n+1) * 0x9E3779B97F4A7C15
	return uint32((x ^ x>>32) * 0xD6E8FEB86659FD93 >> 32)
}
