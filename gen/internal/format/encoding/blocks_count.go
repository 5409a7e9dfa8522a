package encoding

import (
	"math"
	"slices"
	"sync"

	"example.com/answertable/gen/internal/table"
)

// A blockCounter counts a column's distinct blocks of each size. That gives the size of
// any nesting without building it, since the blocks of an index stand for larger
// blocks of values.
type blockCounter struct {
	plain    *flat
	widened  func() *flat // the same, in whole bytes
	widthFor widthRule    // for the numbers of blocks
	sizes    []int        // that blocks may have, each a multiple of the one before
	distinct map[int]int  // by size; 0 where there are too many to be of use
	// unshared is a size at which nearly all blocks are distinct, or 0. So they are at each multiple of it.
	unshared int
}

const (
	// A dictionary is blocks of this size.
	dictionarySize = 1
	// With one level, blocks have at least this many bytes, or the index would be as
	// large as they are; and at most a page, since larger ones seldom repeat.
	minBlockBytes, maxBlockBytes = 16, 4096
	// A dictionary does about as well as blocks of fewer values, and is quicker to read.
	minBlockValues = 8
	// Under size, a value is found through this many levels of blocks at most.
	maxLevels = 3
	// Nested blocks stand for fewer values than this. By then an index is a few bytes.
	maxNestedSize = 1 << 18
	// This bounds the time and the memory that are spent on finding repeats.
	maxBlocks = 1 << 18
	// Once the distinct blocks are this much of the data, an index would eat what is saved.
	maxDistinctPercent = 90
)

// impossible is a candidate that loses to any other.
var impossible = candidate{bytes: math.MaxInt32}

// doublings lists a size, twice that, and so on.
func doublings(size int) []int {
	sizes := []int{size}
	for size *= 2; size < maxNestedSize; size *= 2 {
		sizes = append(sizes, size)
	}
	return sizes
}

// newBlockCounter takes nil sizes for the powers of two.
func newBlockCounter(plain *flat, widthFor widthRule, sizes []int) *blockCounter {
	if sizes == nil {
		sizes = doublings(2)
	}
	widened := sync.OnceValue(func() *flat { return plain.inWholeBytes(1) })
	return &blockCounter{plain: plain, widened: widened, widthFor: widthFor, sizes: sizes, distinct: map[int]int{}}
}

// count is the number of distinct blocks of a size, or 0 if those are of no use.
func (c *blockCounter) count(size int) int {
	if _, known := c.distinct[size]; !known {
		c.distinct[size] = c.countAfresh(size)
	}
	return c.distinct[size]
}

func (c *blockCounter) countAfresh(size int) int {
	if c.unshared > 0 && size%c.unshared == 0 {
		return 0
	}
	values := c.plain
	if !fillsBytes(size, values.Width) {
		values = c.widened()
	}
	dataBits := 8 * int64(min(len(c.plain.Data), table.MaxPackedBytes))
	blockBits := int64(size) * int64(c.plain.Width)
	mostThatSave := dataBits * maxDistinctPercent / 100 / blockBits
	most := int(min(maxBlocks, mostThatSave))
	if c.widthFor(1<<16) == 32 { // numbers that wide would eat what is saved
		most = min(most, 1<<16)
	}
	distinct := 0
	for number := range numberBlocks(values, size) {
		if number < distinct {
			continue
		}
		distinct++
		if int64(distinct) > mostThatSave {
			c.unshared = size
		}
		isNumberAsLarge := int64(c.widthFor(uint64(number))) >= blockBits // as the block that it stands for
		if distinct > most || isNumberAsLarge {
			return 0
		}
	}
	return distinct
}

// candidate takes the size of each level's blocks, in values of the column.
func (c *blockCounter) candidate(sizes ...int) candidate {
	var bytes int64
	var relative []int     // each size, in values of the level before
	width := c.plain.Width // of the values of the current level
	span := 1              // how many of the column's each of them stands for
	for _, size := range sizes {
		if c.count(size) == 0 {
			return impossible
		}
		relative = append(relative, size/span)
		bytes += table.DataLen(c.count(size)*(size/span), width)
		width = c.widthFor(uint64(c.count(size) - 1))
		span = size
	}
	bytes += table.DataLen(ceilDiv(c.plain.Count, span), width)
	build := func() Encoding { return newBlocks(c.plain, relative, c.widthFor) }
	return candidate{bytes: int(bytes), steps: len(sizes), build: build}
}

// oneLevel is the smallest candidate with one level of blocks.
func (c *blockCounter) oneLevel() candidate {
	return c.smallestOfSizes(c.plain.Width, func(size int) candidate { return c.candidate(size) })
}

// oneLevelOfCodes is the smallest candidate with a dictionary, whose codes are in blocks.
func (c *blockCounter) oneLevelOfCodes() candidate {
	codeWidth := c.widthFor(uint64(c.count(dictionarySize) - 1))
	return c.smallestOfSizes(codeWidth, func(size int) candidate { return c.candidate(dictionarySize, size) })
}

// smallestOfSizes tries blocks of each size, for values of a width.
func (c *blockCounter) smallestOfSizes(width int, candidateOf func(size int) candidate) candidate {
	best := impossible
	for i, size := range c.sizes {
		isTooSmall := table.DataLen(size, width) < minBlockBytes || size < minBlockValues
		if isTooSmall || i > 0 && size > maxBlockBytes*8/width {
			continue
		}
		if next := candidateOf(size); next.bytes <= best.bytes {
			best = next
		}
	}
	return best
}

// smallest tries every nesting, with and without a dictionary.
func (c *blockCounter) smallest() candidate {
	return smaller(c.smallestAbove(nil, maxLevels), c.smallestAbove([]int{dictionarySize}, maxLevels))
}

// smallestAbove is the best candidate that has blocks of some sizes, and larger ones
// above those, to a depth of at most levels.
func (c *blockCounter) smallestAbove(sizes []int, levels int) candidate {
	best := c.candidate(sizes...)
	if levels == 0 || best.build == nil {
		return best
	}
	for _, size := range c.sizes {
		if (sizes == nil || size > slices.Max(sizes)) && size < min(c.plain.Count, maxNestedSize) {
			best = smaller(best, c.smallestAbove(append(slices.Clip(sizes), size), levels-1))
		}
	}
	return best
}

// smaller prefers a in a tie.
func smaller(a, b candidate) candidate {
	if b.cost(table.Smallest) < a.cost(table.Smallest) {
		return b
	}
	return a
}
