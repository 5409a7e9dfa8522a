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

// A draft is the plan of a diagram, with what it leads to.
type draft struct {
	diagram.Plan
	entries lookup.Entries
	bytes   int64 // with the answers
}

// tryDiagrams offers the one that serves the goal, if any takes at most so many bytes.
func (c *chooser[P]) tryDiagrams(most int64, distinct func() ends) {
	keys := diagram.NewKeys(c.keys.shape(), c.keys.columns)
	draftsOf := func(plans []diagram.Plan, entries lookup.Entries) (drafts []draft) {
		entries.Shape.IsSnug = true
		answers := int64(c.pack(entries, c.goal).Bytes())
		for _, plan := range plans {
			drafts = append(drafts, draft{Plan: plan, entries: entries, bytes: plan.Bytes + answers})
		}
		return drafts
	}
	plans := keys.Plans(diagram.Ends{}, most)
	if plans == nil { // and more ends make no fewer nodes
		return
	}
	drafts := draftsOf(plans, lookup.Entries{Count: c.table.Domain.Len(), Answers: c.table.Answers, MayShareRows: true})
	if e := distinct(); e.answers != nil {
		toAnswers := draftsOf(keys.Plans(e.Ends, most), lookup.Entries{Count: e.Count, Answers: e.answers})
		drafts = append(drafts, toAnswers...)
	}
	drafts = slices.DeleteFunc(drafts, func(d draft) bool { return d.bytes > most })
	for _, d := range bestDrafts(drafts, c.goal, most) {
		if layers := keys.Build(d.Plan); layers != nil {
			s := newLayered(c.keys.squeeze, layers, d.entries, c.table.Domain.Len())
			c.offer(s, c.pack.Best(s.entries, c.goal))
		}
	}
}

// bestDrafts picks one for a goal, if any will do. For size it adds those of the other goals, and the
// smallest of either form, since a plan does not know what packing will save.
func bestDrafts(drafts []draft, goal table.Optimize, most int64) []draft {
	isSlow := func(d draft) bool {
		fitsCache := d.bytes <= 2*cachedBytes && most > 8*cachedBytes
		return len(d.Bits) > quickLayers && (!fitsCache || len(d.Bits) > 2*quickLayers)
	}
	var best []draft
	pick := func(cost func(draft) int64, isUnfit func(draft) bool) {
		fit := slices.DeleteFunc(slices.Clone(drafts), isUnfit)
		if len(fit) == 0 {
			return
		}
		d := slices.MinFunc(fit, func(a, b draft) int { return cmp.Compare(cost(a), cost(b)) })
		isSame := func(other draft) bool { return slices.Equal(d.Bits, other.Bits) && d.HasRanks() == other.HasRanks() }
		if !slices.ContainsFunc(best, isSame) {
			best = append(best, d)
		}
	}
	if goal == table.Smallest {
		withCode := func(d draft) int64 { return d.bytes + layerBytes*int64(len(d.Bits)) }
		pick(withCode, draft.HasRanks)
		pick(withCode, func(d draft) bool { return !d.HasRanks() })
	}
	if goal != table.Speed {
		pick(draft.weighed, func(draft) bool { return false })
	}
	if goal != table.Balanced {
		pick(draft.weighed, isSlow)
	}
	return best
}

// weighed counts each layer for a quarter as much again.
func (d draft) weighed() int64 {
	cost := d.bytes
	for range d.Bits {
		cost += cost/4 + 1
	}
	return cost
}
