package array

import (
	"math/bits"

	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/format/order"
	"example.com/answertable/gen/internal/format/symmetry"
	"example.com/answertable/gen/internal/table"
)

const (
	// Under balanced, data is folded from foldedBytes on, and also put in another order beyond largeBytes. Either must
	// shrink it by leastGain.
	foldedBytes, largeBytes, leastGain = 64 << 10, 4 << 20, 4
	// Under size, it must save more than its code adds to a program.
	codeBytes = 64
	// With up to this many entries, any search is quick.
	fewEntries = 1 << 16
)

// Choose returns the arrangement of a plain array that serves a goal, and its packing.
func Choose[P lookup.Packing](plain *Array, goal table.Optimize, pack lookup.Packer[P]) (*Array, P) {
	c := chooser[P]{pack: pack, best: plain, packing: pack.Best(plain.Entries(), goal)}
	bytes := c.packing.Bytes()
	c.most = bytes - codeBytes
	switch {
	case goal == table.Speed, goal == table.Balanced && bytes < foldedBytes, c.most <= 0:
		return plain, c.packing
	case goal == table.Balanced && bytes < lookup.TooLarge:
		c.most = bytes / leastGain
	}
	foldings, nearMiss := symmetry.Find(plain.stored, plain.folding.Lengths)
	if goal == table.Balanced && bytes <= largeBytes {
		for _, folding := range foldings {
			c.try(plain.foldedBy(folding), table.Balanced)
		}
	} else {
		c.arrange(plain, foldings, goal)
	}

	chosen := *c.best
	chosen.nearMiss = nearMiss
	return &chosen, c.packing
}

// arrange tries some foldings of a plain array, each in its best order. It packs for size under either goal, since an
// order pays in small blocks, several levels deep.
func (c *chooser[P]) arrange(plain *Array, foldings []symmetry.Folding, goal table.Optimize) {
	// Folding a large table saves more than any order of it.
	if foldings == nil || plain.Count() <= fewEntries {
		foldings = append(foldings, plain.folding)
	}
	// Blocks save enough only if each is several times as large as its number.
	blockBits := map[table.Optimize]int{table.Smallest: 32, table.Balanced: 64}[goal]
	tryAll := func(foldings []symmetry.Folding) {
		for _, folding := range foldings {
			for _, a := range plain.foldedBy(folding).orders(blockBits) {
				c.try(a, table.Smallest)
			}
		}
	}
	most := c.most
	tryAll(foldings)
	tryAll(c.best.folding.WithSecondLeads())
	if goal == table.Balanced && c.best != plain {
		c.shorten(most)
	}
}

// A chooser keeps the best arrangement so far.
type chooser[P lookup.Packing] struct {
	pack    lookup.Packer[P]
	best    *Array
	packing P
	most    int // bytes, that another may have to take its place
}

func (c *chooser[P]) try(a *Array, goal table.Optimize) {
	if packing := c.pack(a.Entries(), goal); packing.Bytes() <= c.most {
		c.best = a
		c.packing = packing
		c.most = packing.Bytes() - 1
	}
}

// shorten gives up an eighth more bytes for lookups with fewer steps, as long as the bytes stay within most.
func (c *chooser[P]) shorten(most int) {
	entries := c.best.Entries()
	entries.Shape.IsShallow = true
	if packing := c.pack(entries, table.Smallest); packing.Bytes() <= min(most, c.most+c.most/8) {
		c.packing = packing
	}
}

// foldedBy returns a plain array with a folding, in the natural order.
func (a *Array) foldedBy(folding symmetry.Folding) *Array {
	natural := order.Natural(folding.Folded())
	return &Array{names: a.names, folding: folding, order: natural, stored: folding.Apply(a.stored)}
}

// orders lists the ways to store an array that is in the natural order: as it is, and in the best order that a search
// finds, if blocks of blockBits bits repeat in any.
func (a *Array) orders(blockBits int) []*Array {
	lengths := a.folding.Folded()
	isLarge := a.Count() > fewEntries
	mayRepeat := !isLarge || order.MayRepeat(a.stored, lengths, a.entriesIn(blockBits))
	var arrays []*Array
	if !a.IsPlain() && (!isLarge || !mayRepeat) {
		arrays = append(arrays, a)
	}
	if !mayRepeat {
		return arrays
	}
	ordered := *a
	ordered.order = order.Find(a.stored, lengths)
	ordered.stored = ordered.order.Apply(a.stored)
	return append(arrays, &ordered)
}

// entriesIn is about how many answers take blockBits bits, by a sample of their words. It is 2 at least.
func (a *Array) entriesIn(blockBits int) int {
	const samples = 256
	distinct := map[uint64]bool{}
	for n := range uint64(samples) {
		distinct[a.stored.At(int(table.Mix(0, n)%uint64(a.Count()))).Hash()] = true
	}
	return max(2, blockBits/max(1, bits.Len(uint(len(distinct)-1))))
}
