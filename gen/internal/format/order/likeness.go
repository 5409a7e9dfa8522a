package order

import "math/bits"

// Costs are in 256ths of a bit, so that no float decides an order.
const (
	fractionBits = 8
	one          = 1 << fractionBits
)

// log2 takes a number above 0.
func log2(n int) int64 {
	whole := bits.Len64(uint64(n)) - 1
	result := int64(whole)
	// Squaring a number from 1 to 2 gives the next bit of its logarithm. x has 30 bits after the point.
	x := uint64(n) << (63 - whole) >> 33
	for range fractionBits {
		x = x * x >> 30
		bit := x >> 31
		x >>= bit
		result = result<<1 | int64(bit)
	}
	return result
}

// A likeness tells how alike some blocks are.
type likeness struct {
	blocks, distinct int
	entropy          int64 // of all their numbers
}

// cost is that of the blocks' numbers, and of the list of the distinct ones, each of which has parts smaller blocks.
func (t likeness) cost(parts int, ofParts likeness) int64 {
	return t.entropy + int64(t.distinct*parts)*log2(ofParts.distinct)
}

// costOfAll is that of the numbers of all such blocks, which blocks counts.
func (t likeness) costOfAll(blocks int) int64 {
	if blocks == t.blocks {
		return t.entropy
	}
	return t.entropy / int64(t.blocks) * int64(blocks)
}

// A counter counts hashes in a table of its own, which is several times quicker than a map.
type counter struct {
	cells    []cell
	distinct int
}

type cell struct{ hash, times uint32 }

func newCounter() *counter { return &counter{cells: make([]cell, 1<<10)} }

func (c *counter) add(hashes []uint32) {
	for _, hash := range hashes {
		found := c.find(hash)
		found.times++
		if found.times > 1 {
			continue
		}
		found.hash = hash
		c.distinct++
		if 2*c.distinct > len(c.cells) {
			c.grow()
		}
	}
}

// find returns the cell with a hash, or else the empty one where it belongs.
func (c *counter) find(hash uint32) *cell {
	mask := uint32(len(c.cells) - 1)
	for place := hash; ; place++ {
		if found := &c.cells[place&mask]; found.hash == hash || found.times == 0 {
			return found
		}
	}
}

func (c *counter) grow() {
	old := c.cells
	c.cells = make([]cell, 4*len(old))
	for _, kept := range old {
		if kept.times > 0 {
			*c.find(kept.hash) = kept
		}
	}
}

func (c *counter) likeness() likeness {
	t := likeness{distinct: c.distinct}
	for _, counted := range c.cells {
		t.blocks += int(counted.times)
		if counted.times > 1 {
			t.entropy -= int64(counted.times) * log2(int(counted.times))
		}
	}
	t.entropy += int64(t.blocks) * log2(t.blocks)
	return t
}
