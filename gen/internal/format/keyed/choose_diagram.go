package keyed

import (
	"cmp"
	"slices"

	"example.com/answertable/gen/internal/format/diagram"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

const (
	// layerBytes is about what a layer's code adds to a program.
	layerBytes = 64
	// A diagram is quicker than a hash if it has at most quickLayers. One that fits the CPU's nearer caches,
	// where the hash does not, may have twice as many.
	quickLayers, cachedBytes = 3, 1 << 20
)

// A proposal is the plan of a diagram, with what it leads to.
type proposal struct {
	diagram.Plan
	entries lookup.Entries
	bytes   int64 // with the answers
}

// tryDiagrams offers the one that serves the goal, if the bytes of any are within most.
func (c *chooser[P]) tryDiagrams(most int64, distinct func() ends) {
	keys := diagram.NewKeys(c.keys.wordBits(), c.keys.columns)
	proposalsOf := func(plans []diagram.Plan, entries lookup.Entries) (proposals []proposal) {
		entries.Shape.IsSnug = true
		answers := int64(c.pack(entries, c.goal).Bytes())
		for _, plan := range plans {
			proposals = append(proposals, proposal{Plan: plan, entries: entries, bytes: plan.Bytes + answers})
		}
		return proposals
	}
	plans := keys.Plans(diagram.Ends{}, most)
	if plans == nil { // and more ends make no fewer nodes
		return
	}
	ranked := lookup.Entries{Count: c.table.Domain.Len(), Answers: c.table.Answers, MayShareRows: true}
	proposals := proposalsOf(plans, ranked)
	if e := distinct(); e.answers != nil {
		toAnswers := proposalsOf(keys.Plans(e.Ends, most), lookup.Entries{Count: e.Count, Answers: e.answers})
		proposals = append(proposals, toAnswers...)
	}
	proposals = slices.DeleteFunc(proposals, func(d proposal) bool { return d.bytes > most })
	for _, d := range bestProposals(proposals, c.goal, most) {
		if layers := keys.Build(d.Plan); layers != nil {
			s := newLayered(c.keys.squeeze, layers, d.entries, c.table.Domain.Len())
			c.offer(s, c.pack.Best(s.entries, c.goal))
		}
	}
}

// bestProposals picks one for a goal, if any will do. For size it adds those of the other goals, and the
// smallest of either form, since a plan does not know what packing will save.
func bestProposals(proposals []proposal, goal table.Optimize, most int64) []proposal {
	isSlow := func(d proposal) bool {
		fitsCache := d.bytes <= 2*cachedBytes && most > 8*cachedBytes
		return len(d.Bits) > quickLayers && (!fitsCache || len(d.Bits) > 2*quickLayers)
	}
	var best []proposal
	pick := func(cost func(proposal) int64, isUnfit func(proposal) bool) {
		fit := slices.DeleteFunc(slices.Clone(proposals), func(d proposal) bool { return d.IsBare || isUnfit(d) })
		if len(fit) == 0 {
			return
		}
		d := slices.MinFunc(fit, func(a, b proposal) int { return cmp.Compare(cost(a), cost(b)) })
		if goal == table.Balanced {
			d = d.orBare(proposals)
		}
		isSame := func(other proposal) bool {
			return slices.Equal(d.Bits, other.Bits) && d.HasRanks() == other.HasRanks()
		}
		if !slices.ContainsFunc(best, isSame) {
			best = append(best, d)
		}
	}
	if goal == table.Smallest {
		withCode := func(d proposal) int64 { return d.bytes + layerBytes*int64(len(d.Bits)) }
		pick(withCode, proposal.HasRanks)
		pick(withCode, func(d proposal) bool { return !d.HasRanks() })
	}
	if goal != table.Speed {
		pick(proposal.weighed, func(proposal) bool { return false })
	}
	if goal != table.Balanced {
		pick(proposal.weighed, isSlow)
	}
	return best
}

// orBare returns the smallest of some proposals that has no symbols and fewer loads than d, if that is smaller than d.
func (d proposal) orBare(proposals []proposal) proposal {
	best := d
	for _, other := range proposals {
		if other.IsBare && other.Loads < d.Loads && other.bytes < best.bytes {
			best = other
		}
	}
	return best
}

// weighed counts each layer for a quarter as much again.
func (d proposal) weighed() int64 {
	cost := d.bytes
	for range d.Bits {
		cost += cost/4 + 1
	}
	return cost
}
