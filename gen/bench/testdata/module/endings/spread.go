package endings

import "unsafe"

// Spread stands for an ending of four pieces, with a board's symmetries, and takes next to no time.
func Spread() *[2][64][64][64][64]int8 { return (*[2][64][64][64][64]int8)(spread(8)) }

// SmallSpread has a tenth as many entries.
func SmallSpread() *[2][36][36][36][36]int8 { return (*[2][36][36][36][36]int8)(spread(6)) }

func spread(size int) unsafe.Pointer {
	squares := size * size
	var apart [64][64]int8
	for a := range squares {
		for b := range squares {
			files, ranks := a%size-b%size, a/size-b/size
			apart[a][b] = int8(max(files, -files, ranks, -ranks))
		}
	}
	answers := make([]int8, 0, 2*squares*squares*squares*squares)
	for side := range int8(2) {
		for a := range squares {
			for b := range squares {
				for c := range squares {
					for d := range squares {
						answers = append(answers, side+2*apart[a][d]+apart[b][d]*apart[c][d]/4+apart[b][c]/3)
					}
				}
			}
		}
	}
	return unsafe.Pointer(&answers[0])
}
