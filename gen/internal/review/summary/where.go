package summary

import (
	"cmp"
	"math"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// mostRuns is the most values, or runs of them, that can be read at a glance.
const mostRuns = 8

// A Bound is some values of an axis, at most half, that all of a kind has.
type Bound struct {
	*Axis
	Runs     []table.Range // nil if they are too many to name
	Kept, Of uint64        // the count of those values, and of them all
}

// breadth is the share of the values, and puts those that cannot be named last.
func (b Bound) breadth() float64 {
	if b.Runs == nil {
		return 1
	}
	return float64(b.Kept) / float64(b.Of)
}

// A Standout is a value that far more of a kind have than of the table.
type Standout struct {
	*Axis
	Word    uint64
	Percent int // of the kind, rounded down
}

// Where returns the bounds of a kind, from the narrowest. Failing those, it returns any value that stands out.
func (a *Atlas) Where(k *Kind) ([]Bound, *Standout) {
	spreads := append(a.spreads(k.entries), k.indexes...)
	var bounds []Bound
	for _, s := range spreads {
		if b, ok := s.bound(); ok {
			bounds = append(bounds, b)
		}
	}
	slices.SortStableFunc(bounds, func(a, b Bound) int {
		return cmp.Compare(a.breadth(), b.breadth())
	})
	if bounds != nil {
		return bounds, nil
	}
	return nil, standout(spreads)
}

func (s *Spread) bound() (b Bound, ok bool) {
	if s.Shift > 0 {
		return s.wideBound()
	}
	b = Bound{Axis: s.Axis}
	var before, spanned uint64 // values of the table's before the first run, and from that to the last
	isInRun := false
	for bin, count := range s.Counts {
		if s.Entries[bin] == 0 {
			continue
		}
		word := s.Min + uint64(bin)
		if count > 0 && b.Runs == nil {
			before = b.Of
		}
		if count > 0 && !isInRun {
			b.Runs = append(b.Runs, table.Range{Kind: s.Kind, Min: word})
		}
		b.Of++
		isInRun = count > 0
		if isInRun {
			b.Runs[len(b.Runs)-1].Max = word
			b.Kept++
			spanned = b.Of - before
		}
	}
	switch {
	case len(b.Runs) <= mostRuns:
	case 2*spanned <= b.Of:
		b.Runs = []table.Range{{Kind: s.Kind, Min: b.Runs[0].Min, Max: b.Runs[len(b.Runs)-1].Max}}
		b.Kept = spanned
	case uint64(s.Total) < 4*b.Kept: // so it has few values only because it has few entries
		return b, false
	default:
		b.Runs = nil
	}
	return b, 2*b.Kept <= b.Of
}

// wideBound takes a few values or one run, of an axis with too many to count each.
func (s *Spread) wideBound() (b Bound, ok bool) {
	b = Bound{Axis: s.Axis}
	for bin, entries := range s.Entries { // which stand in for values
		b.Of += uint64(entries)
		isSpanned := s.extremes.Min>>s.Shift < uint64(bin) && uint64(bin) < s.extremes.Max>>s.Shift
		if s.Counts[bin] > 0 || len(s.few) > mostRuns && isSpanned {
			b.Kept += uint64(entries)
		}
	}
	if len(s.few) > mostRuns {
		b.Runs = []table.Range{{Kind: s.Kind, Min: s.Min + s.extremes.Min, Max: s.Min + s.extremes.Max}}
		return b, 2*b.Kept <= b.Of
	}
	for _, distance := range slices.Sorted(slices.Values(s.few)) {
		b.Runs = append(b.Runs, table.Range{Kind: s.Kind, Min: s.Min + distance, Max: s.Min + distance})
	}
	return b, 2*b.Kept <= b.Of
}

// standout returns the value whose share of a kind is furthest above its share of the table, if that is far.
func standout(spreads []*Spread) (best *Standout) {
	lead := 0.05
	for _, s := range spreads {
		all := 0
		for _, entries := range s.Entries {
			all += entries
		}
		for bin, count := range s.Counts {
			share, usual := float64(count)/float64(s.Total), float64(s.Entries[bin])/float64(all)
			isFar := share >= 1.5*usual || share >= usual+0.2
			expected := max(usual*float64(s.Total), 1)
			isChance := float64(count) < expected+4*math.Sqrt(expected)
			if s.Shift == 0 && isFar && !isChance && share-usual > lead {
				lead = share - usual
				best = &Standout{Axis: s.Axis, Word: s.Min + uint64(bin)}
				best.Percent = int(100 * int64(count) / int64(s.Total))
			}
		}
	}
	return best
}
