package encoding

import (
	"bytes"
	"hash/maphash"
)

// A numbering gives each distinct chunk of one length the next number. Where few chunks repeat, it is nearly
// twice as quick as a map. Its seed has no effect on the numbers.
type numbering struct {
	seed   maphash.Seed
	cells  []int32  // a hash table of numbers, each plus 1
	chunks [][]byte // the distinct ones, which must not change
}

func (n *numbering) of(chunk []byte) int {
	cell := n.find(chunk)
	if *cell > 0 {
		return int(*cell - 1)
	}
	n.chunks = append(n.chunks, chunk)
	*cell = int32(len(n.chunks))
	if 2*len(n.chunks) > len(n.cells) {
		n.cells = make([]int32, 4*len(n.cells))
		for number, known := range n.chunks {
			*n.find(known) = int32(number + 1)
		}
	}
	return len(n.chunks) - 1
}

// find returns the cell with a chunk's number, or else the empty one where that belongs.
func (n *numbering) find(chunk []byte) *int32 {
	for place := maphash.Bytes(n.seed, chunk); ; place++ {
		cell := &n.cells[place&uint64(len(n.cells)-1)]
		if *cell == 0 || bytes.Equal(chunk, n.chunks[*cell-1]) {
			return cell
		}
	}
}
