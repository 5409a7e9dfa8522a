package order

import (
	"slices"

	"example.com/answertable/gen/internal/parallel"
	"example.com/answertable/gen/internal/table"
)

// A digitSearch chooses the lowest digit first. For each that is left, it joins the blocks so far that differ
// only in that digit, and sees how well the larger blocks would compress. It keeps the best, and goes on
// with those blocks. A block is known by its hash alone, since a clash can only make an order worse.

const (
	// With more blocks than this, a digit is judged by a sample of them.
	maxCounted = 1 << 23
	// maxDistinct is where blocks have stopped repeating, as far as packing can use that.
	maxDistinct = 1 << 18
	// searchSamples is enough to tell which of the first digits is best.
	searchSamples = 1 << 16
)

type digitSearch struct {
	answers *table.Values
	chosen  Order
	left    Order    // in their natural order
	hashes  []uint32 // of all the blocks, in that order; nil while they are too many
	last    likeness // of those blocks
}

// Find returns an order in which blocks of the answers for some dimensions repeat.
func Find(answers *table.Values, lengths []int) Order {
	s := &digitSearch{answers: answers, left: Natural(lengths)}
	for s.left.count() > maxCounted {
		s.stepBySample(searchSamples)
	}
	s.hashBlocks()
	for len(s.left) > 1 && s.last.distinct < min(maxDistinct, len(s.hashes)) {
		s.step()
	}
	return slices.Concat(s.chosen, s.left)
}

// MayRepeat tells from a sample whether blocks could be shared in any order. entries is the length of a block.
func MayRepeat(answers *table.Values, lengths []int, entries int) bool {
	// Even with 65,536 distinct blocks, all as common, this many samples have 32 pairs that are equal.
	const samples, leastRepeats = 2048, 8
	s := &digitSearch{answers: answers, left: Natural(lengths)}
	for len(s.left) > 0 && s.chosen.count() < entries {
		repeating := s.chosen.count()
		s.stepBySample(samples)
		// A block that is drawn twice is no repeat.
		drawn := len(slices.Compact(slices.Sorted(slices.Values(s.firstsOf(s.chosen, samples)))))
		if s.last.distinct > drawn-leastRepeats {
			// A large digit may overshoot, and then the blocks before it count if they were nearly long enough.
			return s.chosen.count() > 2*entries && 2*repeating > entries
		}
	}
	return true
}

// choose takes the digit whose blocks, by a tally for each, save the most for its size.
func (s *digitSearch) choose(tallies []likeness) (chosen int) {
	saving := func(i int) int64 {
		base := s.left[i].Base
		return (s.last.costOfAll(tallies[i].blocks*base) - tallies[i].cost(base, s.last)) * one / log2(base)
	}
	for i := range tallies {
		if saving(i) > saving(chosen) {
			chosen = i
		}
	}
	s.last = tallies[chosen]
	s.chosen = append(s.chosen, s.left[chosen])
	s.left = slices.Delete(slices.Clone(s.left), chosen, chosen+1)
	return chosen
}

func (s *digitSearch) step() {
	before := s.left
	tallies := make([]likeness, len(before))
	parallel.For(len(before), func(i int) {
		c := newCounter()
		s.join(before, i, c.add)
		tallies[i] = c.likeness()
	})
	chosen := s.choose(tallies)
	joined := make([]uint32, 0, s.left.count())
	s.join(before, chosen, func(hashes []uint32) { joined = append(joined, hashes...) })
	s.hashes = joined
}

// join visits the hashes of the larger blocks that one of some digits would give, a batch at a time.
func (s *digitSearch) join(digits Order, i int, visit func([]uint32)) {
	stride, base := digits[:i].count(), digits[i].Base
	batch := make([]uint32, 0, 1<<10)
	for start := 0; start < len(s.hashes); start += stride * base {
		for first := start; first < start+stride; first++ {
			var hash uint32
			for n := range base {
				hash = mix(hash, s.hashes[first+n*stride])
			}
			batch = append(batch, hash)
			if len(batch) == cap(batch) {
				visit(batch)
				batch = batch[:0]
			}
		}
	}
	visit(batch)
}

func mix(hash, next uint32) uint32 {
	x := (uint64(hash)<<32 + uint64(next) + 1) * 0x9E3779B97F4A7C15
	return uint32((x ^ x>>32) * 0xD6E8FEB86659FD93 >> 32)
}

// hashBlocks goes through all the entries.
func (s *digitSearch) hashBlocks() {
	size := s.chosen.count()
	s.hashes = make([]uint32, 0, s.left.count())
	var hash uint32
	inBlock := 0
	for batch := range slices.Concat(s.chosen, s.left).entries() {
		for _, entry := range batch {
			hash = mix(hash, uint32(s.answers.At(int(entry)).Hash()))
			inBlock++
			if inBlock == size {
				s.hashes = append(s.hashes, hash)
				hash, inBlock = 0, 0
			}
		}
	}
	c := newCounter()
	c.add(s.hashes)
	s.last = c.likeness()
}

// maxSampled bounds the entries that are read of one block.
const maxSampled = 256

func (s *digitSearch) stepBySample(samples int) {
	if s.chosen == nil {
		s.last = s.sample(nil, samples)
	}
	tallies := make([]likeness, len(s.left))
	parallel.For(len(s.left), func(i int) {
		tallies[i] = s.sample(append(slices.Clip(s.chosen), s.left[i]), samples)
	})
	s.choose(tallies)
}

// sample tallies some blocks that have the given digits, at places that are the same in every run.
func (s *digitSearch) sample(digits Order, samples int) likeness {
	var offsets []int32
	for batch := range digits.entries() {
		offsets = slices.Clone(batch[:min(len(batch), maxSampled)])
		break
	}
	hashes := make([]uint32, samples)
	for n, first := range s.firstsOf(digits, samples) {
		for _, offset := range offsets {
			hashes[n] = mix(hashes[n], uint32(s.answers.At(first+int(offset)).Hash()))
		}
	}
	c := newCounter()
	c.add(hashes)
	return c.likeness()
}

// firstsOf returns the first entry of each block in such a sample.
func (s *digitSearch) firstsOf(digits Order, samples int) []int {
	count := uint64(s.chosen.count() * s.left.count())
	firsts := make([]int, samples)
	for n := range firsts {
		first := int(table.Mix(0, uint64(n)) % count)
		for _, d := range digits {
			first -= first / d.Stride % d.Base * d.Stride
		}
		firsts[n] = first
	}
	return firsts
}
