package summary

import (
	"math"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// A counter counts words in a small hash table, which is several times quicker than a map.
type counter struct {
	kind     table.Kind
	cells    [256]cell
	distinct int

	labels    []table.Constant
	ofLabels  []int  // the count of each, once the cells are full
	low, high []cell // likewise, the ends of the other words, from the outermost

	hasExtremes     bool
	least, greatest sighting
}

type cell struct {
	word  uint64
	times int
}

type sighting struct {
	word  uint64
	entry int
}

func (c *counter) add(b batch) {
	for i, word := range b.words {
		isFull := c.distinct > MaxCounted
		if !isFull && !c.count(word) {
			continue
		}
		if c.labelOf(word) < 0 {
			c.widen(sighting{word: word, entry: b.entry + i*b.step})
		}
		if isFull {
			c.countEnds(cell{word, 1})
		} else if c.distinct > MaxCounted {
			for _, counted := range c.cells {
				c.countEnds(counted)
			}
		}
	}
}

// labelOf returns the number of a word's label, or -1.
func (c *counter) labelOf(word uint64) int {
	for i := range c.labels {
		if c.labels[i].Word == word {
			return i
		}
	}
	return -1
}

// countEnds is count once the cells are full. A word that has left an end never comes back, so the counts are exact.
func (c *counter) countEnds(more cell) {
	switch label := c.labelOf(more.word); {
	case more.times == 0, c.kind.IsFloat() && math.IsNaN(c.kind.Float(more.word)):
	case label >= 0:
		c.ofLabels[label] += more.times
	default:
		if len(c.low) < AtEachEnd || !isLess(c.kind, c.low[AtEachEnd-1].word, more.word) {
			c.low = addToEnd(c.low, more, func(other cell) bool { return isLess(c.kind, more.word, other.word) })
		}
		if len(c.high) < AtEachEnd || !isLess(c.kind, more.word, c.high[AtEachEnd-1].word) {
			c.high = addToEnd(c.high, more, func(other cell) bool { return isLess(c.kind, other.word, more.word) })
		}
	}
}

// addToEnd takes a function that tells whether the word is further out than another.
func addToEnd(end []cell, more cell, isBeyond func(cell) bool) []cell {
	for i := range end {
		if end[i].word == more.word {
			end[i].times += more.times
			return end
		}
		if isBeyond(end[i]) {
			return slices.Insert(end[:min(len(end), AtEachEnd-1)], i, more)
		}
	}
	if len(end) < AtEachEnd {
		return append(end, more)
	}
	return end
}

// kept returns the words whose counts are known.
func (c *counter) kept() []cell {
	if c.distinct <= MaxCounted {
		return c.cells[:]
	}
	kept := c.low
	for _, counted := range c.high {
		if !slices.Contains(kept, counted) {
			kept = append(kept, counted)
		}
	}
	for i, times := range c.ofLabels {
		kept = append(kept, cell{c.labels[i].Word, times})
	}
	return kept
}

// count adds one to a word's cell, and reports whether the word is new.
func (c *counter) count(word uint64) (isNew bool) {
	const odd = 0x9E3779B97F4A7C15
	for place := uint8(word * odd >> 56); ; place++ {
		cell := &c.cells[place]
		if cell.times == 0 {
			cell.word = word
			c.distinct++
		}
		if cell.word == word {
			cell.times++
			return cell.times == 1
		}
	}
}

func (c *counter) widen(s sighting) {
	switch {
	case c.kind.IsFloat() && math.IsNaN(NumberOf(c.kind, s.word)):
	case !c.hasExtremes:
		c.hasExtremes = true
		c.least = s
		c.greatest = s
	case isLess(c.kind, s.word, c.least.word):
		c.least = s
	case isLess(c.kind, c.greatest.word, s.word):
		c.greatest = s
	}
}

// isLess orders two words of a kind. It is false for a NaN.
func isLess(kind table.Kind, a, b uint64) bool {
	if kind.IsFloat() {
		return NumberOf(kind, a) < NumberOf(kind, b)
	}
	return kind.Less(a, b)
}
