package symmetry

import (
	"cmp"
	"slices"
	"sync"

	"example.com/answertable/gen/internal/table"
)

const (
	// These keep the tables of a mirror small, with one lead and with two.
	maxGrid, maxGridOfTwo = 1 << 16, 1 << 8
	// maxTrade keeps the products that number a set within 32 bits.
	maxTrade = 8
	// A symmetry nearly holds if it fails for under one entry in this many.
	nearly = 1000
	// Of this many samples, one that nearly holds is all but sure to fail for no more than mostOddSamples.
	samples, mostOddSamples = 2000, 16
)

// A NearMiss is a symmetry that fails for just a few entries.
type NearMiss struct {
	Entries      int // that differ from their images
	First, Image int
}

// A change is a candidate for a symmetry: dimension i of an entry's image comes from dimension from[i] of
// the entry, through images[i] unless that is nil.
type change struct {
	from   []int
	images [][]int
}

func unchanged(dimensions int) change {
	c := change{images: make([][]int, dimensions)}
	for dimension := range dimensions {
		c.from = append(c.from, dimension)
	}
	return c
}

// imageOf returns the number of an entry's image.
func (c change) imageOf(entry, lengths []int) int {
	image := 0
	for dimension, length := range lengths {
		value := entry[c.from[dimension]]
		if images := c.images[dimension]; images != nil {
			value = images[value]
		}
		image = image*length + value
	}
	return image
}

type symmetrySearch struct {
	answers  *table.Values
	lengths  []int
	nearMiss *NearMiss
	mostOdd  func() int
}

// Find returns the ways to fold the answers for some dimensions, by the symmetries that hold for every
// entry. It also tells of the one that comes nearest without holding, if any comes near.
func Find(answers *table.Values, lengths []int) ([]Folding, *NearMiss) {
	s := &symmetrySearch{answers: answers, lengths: lengths}
	s.mostOdd = sync.OnceValue(s.countMostOdd)
	var mirrors []Mirror
	for dimension, length := range lengths {
		if slices.Index(lengths, length) != dimension {
			continue
		}
		if m := s.bestMirror(length); len(m.Moves) > 1 {
			m.Leads = []int{dimension}
			mirrors = append(mirrors, m)
		}
	}
	return foldings(lengths, mirrors, s.trades()), s.nearMiss
}

// bestMirror tries each grid of a length, and returns the one with the most moves.
func (s *symmetrySearch) bestMirror(length int) (best Mirror) {
	if length > maxGrid || 4*length > Entries(s.lengths) { // its tables would eat what it saves
		return best
	}
	reverses := sync.OnceValue(func() bool { return s.holds(s.moving(Grid{length, 1}, mirrorFiles)) })
	for files := length; files > 1; files-- {
		if length%files != 0 {
			continue
		}
		m := Mirror{Grid: Grid{Files: files, Ranks: length / files}, Moves: []Move{0}}
		if len(m.allMoves()) < len(best.Moves) { // it cannot have more, and to find that out may take a scan of each
			continue
		}
		for _, move := range m.allMoves() {
			switch {
			case slices.Contains(m.Moves, move):
			case move == mirrorFiles|mirrorRanks || m.Ranks == 1: // which is the same on every grid
				if reverses() {
					m.add(move)
				}
			case s.holds(s.moving(m.Grid, move)):
				m.add(move)
			}
		}
		if len(m.Moves) > len(best.Moves) {
			best = m
		}
		if len(best.Moves) == int(moves) {
			break
		}
	}
	return best
}

func (g Grid) allMoves() []Move {
	switch g.Ranks {
	case 1:
		return []Move{mirrorFiles}
	case g.Files:
		return []Move{1, 2, 3, 4, 5, 6, 7}
	}
	return []Move{1, 2, 3}
}

// add adds a move, with all that it gives after the others.
func (m *Mirror) add(move Move) {
	m.Moves = append(m.Moves, move)
	for before := 0; before < len(m.Moves); {
		before = len(m.Moves)
		for _, first := range m.Moves[:before] {
			for _, second := range m.Moves[:before] {
				m.Moves = append(m.Moves, first.then(second))
			}
		}
		slices.Sort(m.Moves)
		m.Moves = slices.Compact(m.Moves)
	}
}

// then is the move that two make together. After a transposition, files and ranks have traded places.
func (m Move) then(next Move) Move {
	if m&transpose != 0 {
		next = next&transpose | next&mirrorFiles<<1 | next&mirrorRanks>>1
	}
	return m ^ next
}

// moving is the change in which each dimension of a grid's length makes a move.
func (s *symmetrySearch) moving(g Grid, move Move) change {
	c := unchanged(len(s.lengths))
	images := g.images(move)
	for dimension, length := range s.lengths {
		if length == g.length() {
			c.images[dimension] = images
		}
	}
	return c
}

// trades returns the largest sets of dimensions that can trade places.
func (s *symmetrySearch) trades() []Trade {
	var trades []Trade
	for dimension, length := range s.lengths {
		joins := func(trade Trade) bool {
			c := unchanged(len(s.lengths))
			c.from[dimension], c.from[trade[0]] = trade[0], dimension
			return length > 1 && s.lengths[trade[0]] == length && len(trade) < maxTrade && s.holds(c)
		}
		if i := slices.IndexFunc(trades, joins); i >= 0 {
			trades[i] = append(trades[i], dimension)
		} else {
			trades = append(trades, Trade{dimension})
		}
	}
	return slices.DeleteFunc(trades, func(trade Trade) bool { return len(trade) == 1 })
}

func (s *symmetrySearch) differ(a, b int) bool { return !s.answers.At(a).Equal(s.answers.At(b)) }

// sample is an entry, the same in every run.
func (s *symmetrySearch) sample(n int) int {
	return int(table.Mix(0, uint64(n)) % uint64(Entries(s.lengths)))
}

// holds reports whether every entry equals its image. Samples can only rule that out.
func (s *symmetrySearch) holds(c change) bool {
	odd := 0
	values := make([]int, len(s.lengths))
	for n := range samples {
		entry := s.sample(n)
		for dimension, rest := len(values)-1, entry; dimension >= 0; dimension-- {
			values[dimension] = rest % s.lengths[dimension]
			rest /= s.lengths[dimension]
		}
		if s.differ(entry, c.imageOf(values, s.lengths)) {
			odd++
		}
		if odd > mostOddSamples {
			return false
		}
	}
	return s.holdsForAll(c)
}

func (s *symmetrySearch) holdsForAll(c change) bool {
	var miss NearMiss
	entry := 0
	for values := range eachEntry(s.lengths) {
		if image := c.imageOf(values, s.lengths); s.differ(entry, image) {
			if miss.Entries == 0 {
				miss = NearMiss{First: entry, Image: image}
			}
			miss.Entries++
			if miss.Entries > s.mostOdd() || s.nearMiss != nil && miss.Entries >= s.nearMiss.Entries {
				return false
			}
		}
		entry++
	}
	if miss.Entries > 0 {
		s.nearMiss = &miss
	}
	return miss.Entries == 0
}

// countMostOdd is the most entries that a near miss has. Where nearly all the answers are one, any change
// comes near. So it must also hold for nine in ten of the others.
func (s *symmetrySearch) countMostOdd() int {
	count := Entries(s.lengths)
	usual, others := s.sample(0), 0
	if s.differ(usual, s.sample(1)) {
		usual = s.sample(2)
	}
	for entry := 0; entry < count && others/10 < count/nearly; entry++ {
		if s.differ(entry, usual) {
			others++
		}
	}
	return min((count-1)/nearly, others/10)
}

// foldings lists the ways to use some symmetries. Which dimension leads matters, and so does whether the
// trades are worth the order that they spoil.
func foldings(lengths []int, mirrors []Mirror, trades []Trade) []Folding {
	var all []Folding
	if len(trades) > 0 {
		all = append(all, Folding{Lengths: lengths, Trades: trades})
	}
	if mirrors == nil {
		return all
	}
	best := slices.MaxFunc(mirrors, func(a, b Mirror) int { return cmp.Compare(len(a.Moves), len(b.Moves)) })
	for lead, length := range lengths {
		if length != best.length() {
			continue
		}
		f := Folding{Lengths: lengths, Mirrors: slices.Clone(mirrors)}
		f.Mirrors[slices.IndexFunc(mirrors, func(m Mirror) bool { return m.Grid == best.Grid })].Leads = []int{lead}
		all = append(all, f)
		for _, trade := range trades {
			trade = slices.DeleteFunc(slices.Clone(trade), f.leads)
			if len(trade) > 1 {
				f.Trades = append(f.Trades, trade)
			}
		}
		if f.Trades != nil {
			all = append(all, f)
		}
	}
	return all
}

// WithSecondLeads lists the foldings in which another dimension settles what a mirror's lead leaves open,
// as a square on a diagonal does. They store fewer entries, and have larger tables.
func (f Folding) WithSecondLeads() []Folding {
	var all []Folding
	for i, m := range f.Mirrors {
		_, _, orbits := m.orbits()
		isSettled := orbits*len(m.Moves) == m.length()
		hasRoom := m.length() <= maxGridOfTwo && 16*m.length()*m.length() <= Entries(f.Folded())
		if isSettled || !hasRoom {
			continue
		}
		for _, second := range f.followers(m) {
			if !f.isTraded(second) {
				other := f
				other.Mirrors = slices.Clone(f.Mirrors)
				other.Mirrors[i].Leads = []int{max(m.lead(), second), min(m.lead(), second)} // see fillRow
				all = append(all, other)
			}
		}
	}
	return all
}

func (f Folding) isTraded(dimension int) bool {
	return slices.ContainsFunc(f.Trades, func(trade Trade) bool { return slices.Contains(trade, dimension) })
}

func (f Folding) leads(dimension int) bool {
	return slices.ContainsFunc(f.Mirrors, func(m Mirror) bool { return slices.Contains(m.Leads, dimension) })
}
