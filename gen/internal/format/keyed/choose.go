package keyed

import (
	"math"
	"runtime/debug"
	"sync"

	"example.com/answertable/gen/internal/format/diagram"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

const (
	// Under balanced, a store must halve one of at least this many bytes.
	minLargeBytes = 64 << 10
	// maxEnds is the most distinct answers that a store may lead to, in place of an answer for each key.
	maxEnds = 1 << 16
)

// Choose returns the domain of a table whose keys are listed, in the store that serves a goal, and its packing.
func Choose[P lookup.Packing](t *table.Table, goal table.Optimize, pack lookup.Packer[P]) (lookup.Domain, P) {
	c := &chooser[P]{table: t, goal: goal, pack: pack}
	if !t.HasStringInput() {
		c.keys = squeezeKeys(t)
	}
	var leastHashed int
	var mostHashed int64
	if c.keys != nil && t.Domain.Len() > 0 {
		collectAfter(t)
		leastHashed, mostHashed = c.hashedBytes()
		c.tryOthers(mostHashed)
	}
	// A hash takes long to build, so it is not if it is sure to lose.
	if c.best == nil || !c.beats(c.packing.Bytes(), leastHashed) {
		if !t.HasWholeKey() && len(t.Inputs) == 1 { // whose column is stored as it is
			c.keys = nil
		}
		collectAfter(t)
		hashed, packing := c.hash(mostHashed)
		if c.best == nil || !c.beats(c.packing.Bytes(), packing.Bytes()) {
			c.best, c.packing = hashed, packing
		}
	}
	return domain{keyStore: c.best, keys: t.Domain}, c.packing
}

// InArray is Choose for keys that fill much of some ranges, and should cost what an answer for each of those would.
// It reports whether an array can hold them.
func InArray[P lookup.Packing](t *table.Table, goal table.Optimize, pack lookup.Packer[P],
) (d lookup.Domain, packing P, ok bool) {
	if t.Domain.Len() == 0 {
		return nil, packing, false
	}
	var ranges table.Box
	for input := range t.Inputs {
		ranges = append(ranges, t.Domain.Range(input))
	}
	if !fillsRanges(t, ranges) {
		return nil, packing, false
	}
	distinct := endsOf(t)
	store, packing := chooseDirect(t, ranges, distinct.upTo(maxNumbered), goal, pack)
	// With wide marks, one column may do the work of two.
	if distinct.Count > maxNumbered && distinct.Count <= math.MaxUint16 {
		wide, rival := chooseDirect(t, ranges, distinct, goal, pack)
		if rival.Bytes() <= packing.Bytes() {
			store, packing = wide, rival
		}
	}
	return domain{keyStore: store, keys: t.Domain}, packing, packing.Bytes() < lookup.TooLarge
}

// collectAfter frees what the last step left, if a table is large. The next one would otherwise add to that.
func collectAfter(t *table.Table) {
	if t.Domain.Len() > 1<<18 {
		debug.FreeOSMemory()
	}
}

// A chooser keeps the best store so far, other than the hash.
type chooser[P lookup.Packing] struct {
	table *table.Table
	keys  *squeezed // nil if they have strings
	goal  table.Optimize
	pack  lookup.Packer[P]

	best    keyStore
	packing P
}

// hash returns the hash's store, whose bytes are within most. If its entries are too large even in
// ascending order, that saves placing them.
func (c *chooser[P]) hash(most int64) (keyStore, P) {
	hashed := newHashedSlots(c.table, c.keys)
	if most > table.MaxPackedBytes {
		if unplaced := c.pack(hashed.Entries(), c.goal); unplaced.Bytes() == lookup.TooLarge {
			return hashed, unplaced
		}
	}
	if hashed.count > 0 {
		hashed.fillSlots(c.table)
	}
	return hashed, c.pack.Best(hashed.Entries(), c.goal)
}

// hashedBytes bounds what the hash's store takes.
func (c *chooser[P]) hashedBytes() (least int, most int64) {
	count := int64(c.table.Domain.Len())
	var keyBits int64
	for _, l := range c.keys.leaves {
		keyBits += int64(l.Bits())
	}
	least = int(count * keyBits / 8)
	if len(c.keys.leaves) == 1 { // which is packed as any number is
		keyBits = int64(c.keys.leaves[0].Kind.Bits())
	}
	const spare = 64 // of which a hash of few keys has some
	return least, (count*(keyBits+8))/8 + c.table.Answers.Size(int(count)).Bytes + spare
}

// beats reports whether a store whose size is bytes should replace an earlier one, whose size is before.
func (c *chooser[P]) beats(bytes, before int) bool {
	return int64(bytes) <= c.mostToBeat(int64(before))
}

func (c *chooser[P]) mostToBeat(before int64) int64 {
	switch {
	case c.goal != table.Balanced:
		return before - 1
	case before < minLargeBytes:
		return -1
	}
	return before / 2
}

func (c *chooser[P]) offer(s keyStore, packing P) {
	if c.best == nil || c.beats(packing.Bytes(), c.packing.Bytes()) {
		c.best, c.packing = s, packing
	}
}

// tryOthers tries the stores that could beat the hash, whose size is hashed.
func (c *chooser[P]) tryOthers(hashed int64) {
	most := c.mostToBeat(hashed)
	if most < 0 {
		return
	}
	distinct := sync.OnceValue(func() ends { return endsOf(c.table) })
	if fillsRanges(c.table, c.keys.extremes) {
		c.offer(chooseDirect(c.table, c.keys.extremes, distinct().upTo(maxNumbered), c.goal, c.pack))
		if c.goal == table.Speed && c.beats(c.packing.Bytes(), int(min(hashed, lookup.TooLarge))) {
			return // nothing is quicker
		}
		if c.goal == table.Balanced {
			most = min(most, c.mostToBeat(int64(c.packing.Bytes())))
		}
	}
	if most >= 0 {
		c.tryDiagrams(most, distinct)
	}
}

// ends are a table's distinct answers, with the number of each key's. There are none if they are too many.
type ends struct {
	diagram.Ends
	answers *table.Values
}

// upTo returns none if there are more than most.
func (e ends) upTo(most int) ends {
	if e.Count > most {
		return ends{}
	}
	return e
}

func endsOf(t *table.Table) ends {
	numbers, firsts := t.Answers.Distinct(t.Domain.Len(), maxEnds)
	if numbers == nil {
		return ends{}
	}
	return ends{Ends: diagram.Ends{Of: numbers, Count: len(firsts)}, answers: t.Answers.Select(firsts)}
}
