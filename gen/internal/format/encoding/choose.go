package encoding

import (
	"cmp"
	"slices"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/table"
)

// A candidate is an encoding that a column could have. It is built only if it is tried.
type candidate struct {
	bytes int
	steps int // that a lookup takes beyond a flat load
	build func() Encoding
}

func flatCandidate(plain *flat) candidate {
	return candidate{bytes: len(plain.Data), build: func() Encoding { return plain }}
}

const (
	// A smaller column stays in the CPU's first cache anyway, so a step would only
	// slow each lookup down.
	minLargeBytes = 4096
	// Under size, a step counts as this many bytes: about what its code adds to a program.
	stepBytes = 16
)

// cost weighs a candidate's size against its steps. Under balanced, each counts for half as much again.
func (c candidate) cost(goal table.Optimize) int64 {
	if goal == table.Smallest {
		return int64(c.bytes) + stepBytes*int64(c.steps)
	}
	cost := int64(c.bytes) << maxDepth // so that no halving rounds
	for range c.steps {
		cost += cost / 2
	}
	return cost
}

// halves reports whether a candidate is worth its extra step, for a column that takes so
// many bytes without it.
func (c candidate) halves(bytes int) bool { return Halves(c.bytes, bytes) }

// Halves is the rule of balanced for a step that takes a column from before bytes to after.
func Halves(after, before int) bool { return before >= minLargeBytes && after <= before/2 }

// A Shape is what the inputs tell of a column with a value for each entry. The zero value is nothing.
type Shape struct {
	Axes []Axis // that the values may follow
	// Blocks has the sizes of the runs of entries that are worth sharing, each a multiple of the one before.
	// If it is nil, they are the powers of two.
	Blocks []int
	// IsShallow keeps size to two levels of blocks, and no other step.
	IsShallow bool
	// IsSnug is for a lookup of many loads. Balanced then takes any width that saves a quarter, and adds a
	// load only to a column that outgrows the CPU's first cache.
	IsSnug bool
	// IsShuffled is for values that will be in the order of a hash, where they follow no curve.
	IsShuffled bool
}

// WithoutAxes is the shape for a column whose values follow no input, such as lengths.
func (s Shape) WithoutAxes() Shape {
	s.Axes = nil
	return s
}

func bestCandidate(values table.Column, kind table.Kind, goal table.Optimize, shape Shape) candidate {
	if goal == table.Speed {
		if fast, ok := fastestCandidate(values, kind); ok {
			return fast
		}
	}
	s := candidateSearch{goal: goal, widthFor: powerOfTwo, Shape: shape}
	if goal == table.Smallest {
		s.widthFor = anyWidth
	} else if shape.IsSnug && goal == table.Balanced {
		s.widthFor = snugWidth
	}
	plain := newFlat(values, kind, s.widthFor)
	candidates := s.sharedCandidates(plain)
	smallest := slices.MinFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.bytes, b.bytes) })
	for _, x := range shape.Axes {
		candidates = append(candidates, s.differenceCandidates(plain, x, smallest.bytes)...)
	}
	best := s.cheapest(candidates)
	return s.cheapest([]candidate{best, s.curveCandidate(plain, best.bytes, 0)})
}

// cheapest prefers the first in a tie.
func (s candidateSearch) cheapest(candidates []candidate) candidate {
	return slices.MinFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost(s.goal), b.cost(s.goal)) })
}

// fastestCandidate has whole bytes and no base: flat if that is small, or else in one level of
// blocks. There is none for large data that blocks do not make small.
func fastestCandidate(values table.Column, kind table.Kind) (c candidate, ok bool) {
	r := table.Extremes(values, kind)
	width := wholeBytes(r.Max)
	if kind.Less(r.Min, 0) {
		width = kind.Bits()
	}
	plain := storeAs(values, kind, width, 0)
	if plain.Count <= blob.MaxArrayValues {
		return flatCandidate(plain), true
	}
	shared := newBlockCounter(plain, wholeBytes, nil).oneLevel()
	return shared, shared.halves(len(newFlat(values, kind, powerOfTwo).Data))
}

// wholeArrayCandidates lists those for arrays of length bytes, from the best down to the flat one.
// Only one level of blocks can keep each array in one piece.
func wholeArrayCandidates(bytes table.Column, length int, goal table.Optimize) []candidate {
	plain := storeAs(bytes, table.Uint8, 8, 0)
	if goal != table.Speed {
		if shared := newBlockCounter(plain, wholeBytes, doublings(length)).oneLevel(); shared.halves(len(plain.Data)) {
			return []candidate{shared, flatCandidate(plain)}
		}
	}
	return []candidate{flatCandidate(plain)}
}

// Best returns the encoding that serves a goal.
func Best(values table.Column, kind table.Kind, goal table.Optimize, shape Shape) Encoding {
	return bestCandidate(values, kind, goal, shape).build()
}

// Tight returns the flat encoding that wastes no bit.
func Tight(values table.Column, kind table.Kind) Encoding { return newFlat(values, kind, anyWidth) }

// BestInPieces is [Best] for arrays of length bytes, each of which must stay in one piece.
func BestInPieces(bytes table.Column, length int, goal table.Optimize) InPieces {
	return firstInPieces(wholeArrayCandidates(bytes, length, goal), length)
}

// A candidateSearch lists the candidates that a column may take under a goal.
type candidateSearch struct {
	goal     table.Optimize
	widthFor widthRule
	Shape
}

// sharedCandidates lists the flat candidate, and the best for each way to share blocks.
func (s candidateSearch) sharedCandidates(plain *flat) []candidate {
	candidates := []candidate{flatCandidate(plain)}
	switch {
	case s.goal == table.Smallest:
		candidates = append(candidates, s.smallestCandidates(plain)...)
	case s.goal == table.Balanced && len(plain.Data) >= s.leastShared():
		candidates = append(candidates, s.balancedCandidates(plain)...)
	}
	return candidates
}

// leastShared is the size from which balanced gives a column another step.
func (s candidateSearch) leastShared() int {
	if s.IsSnug {
		return 16 * minLargeBytes
	}
	return minLargeBytes
}

// smallestCandidates lists the best nesting of blocks, with the constant tail and without.
func (s candidateSearch) smallestCandidates(plain *flat) []candidate {
	if s.IsShallow {
		return []candidate{newBlockCounter(plain, anyWidth, s.Blocks).smallestAbove(nil, 2)}
	}
	candidates := []candidate{newBlockCounter(plain, anyWidth, s.Blocks).smallest()}
	if kept := beforeTail(plain); kept.Count < plain.Count {
		inner := newBlockCounter(kept, anyWidth, s.Blocks).smallest()
		build := func() Encoding { return &tail{kept: inner.build(), count: plain.Count} }
		candidates = append(candidates, candidate{bytes: inner.bytes, steps: inner.steps + 1, build: build})
	}
	return candidates
}

// balancedCandidates tries blocks, a dictionary, and both.
func (s candidateSearch) balancedCandidates(plain *flat) []candidate {
	var candidates []candidate
	c := newBlockCounter(plain, wholeBytes, s.Blocks)
	if shared := c.oneLevel(); shared.halves(len(plain.Data)) {
		candidates = append(candidates, shared)
	}
	if plain.Width < 16 { // a code takes a byte, which is more than half of that
		return candidates
	}
	dictionary := c.candidate(dictionarySize)
	if !dictionary.halves(len(plain.Data)) {
		return candidates
	}
	candidates = append(candidates, dictionary)
	if both := c.oneLevelOfCodes(); both.halves(dictionary.bytes) {
		candidates = append(candidates, both)
	}
	return candidates
}

// differenceCandidates lists the candidates of the values less an input, where those beat the
// smallest candidate so far, whose size is bytes.
func (s candidateSearch) differenceCandidates(plain *flat, x Axis, bytes int) []candidate {
	wantsSmallest := s.goal == table.Smallest
	if !plain.kind.IsInteger() || !wantsSmallest && bytes < minLargeBytes || !follows(plain, x) {
		return nil
	}
	var candidates []candidate
	for _, inner := range s.sharedCandidates(newFlat(differences{plain, x}, signed(plain.kind), s.widthFor)) {
		if wantsSmallest || inner.halves(bytes) {
			build := func() Encoding { return &difference{inner: inner.build(), Axis: x, kind: plain.kind} }
			candidates = append(candidates, candidate{bytes: inner.bytes, steps: inner.steps + 1, build: build})
		}
	}
	return candidates
}

const (
	// follows looks at about this many values, which spares most columns a full search
	// of their differences.
	followSamples = 4096
	// Random values come closer as often as they move apart, give or take a few in a
	// hundred. So a lead of one sample in this many is no chance.
	samplesPerLead = 8
	// Values that lie this many times closer together save at least three bits each.
	narrowingFactor = 8
)

// follows reports whether a sample of the values moves with an input: whether taking
// the input off brings neighbours along it closer, or narrows the values as a whole.
func follows(plain *flat, x Axis) bool {
	distance := func(c table.Column, i, j int) uint64 {
		d := int64(signed(plain.kind).Wrap(c.At(i) - c.At(j)))
		return uint64(max(d, -d))
	}
	less := differences{plain, x}
	step := plain.Count/followSamples | 1 // odd, so as not to keep pace with a power of two
	lead := 0                             // of the samples that come closer, over those that move apart
	var spreadBefore, spreadAfter uint64
	for i := 0; i+x.Stride < plain.Count; i += step {
		lead += cmp.Compare(distance(plain, i, i+x.Stride), distance(less, i, i+x.Stride))
		spreadBefore = max(spreadBefore, distance(plain, i, 0))
		spreadAfter = max(spreadAfter, distance(less, i, 0))
	}
	return lead > min(plain.Count, followSamples)/samplesPerLead || spreadAfter < spreadBefore/narrowingFactor
}

// firstInPieces builds the first candidate that keeps arrays of length bytes in one piece, as the
// flat one does.
func firstInPieces(candidates []candidate, length int) InPieces {
	for _, c := range candidates {
		if e, ok := c.build().(InPieces); ok && e.keepsInOnePiece(length) {
			return e
		}
	}
	return nil
}
