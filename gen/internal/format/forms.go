package format

import (
	"cmp"
	"math"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// A form is an encoding that a part could have. It is built only if it is tried.
type form struct {
	bytes int
	steps int // that a lookup takes beyond a flat load
	build func() encoding
}

func flatForm(plain *flat) form {
	return form{bytes: len(plain.Data), build: func() encoding { return plain }}
}

const (
	// A smaller column stays in the CPU's first cache anyway, so a step would only
	// slow each lookup down.
	minLargeBytes = 4096
	// Under balanced, one form beats another with a step less only by this factor.
	stepWeight = 1.5
	// Under size, a step counts as this many bytes: about what its code adds to a program.
	stepBytes = 16
)

// cost weighs a form's size against its steps.
func (f form) cost(goal table.Optimize) float64 {
	if goal == table.Smallest {
		return float64(f.bytes + stepBytes*f.steps)
	}
	return float64(f.bytes) * math.Pow(stepWeight, float64(f.steps))
}

// halves reports whether a form is worth its extra step, for a column that takes so
// many bytes without it.
func (f form) halves(bytes int) bool { return bytes >= minLargeBytes && f.bytes <= bytes/2 }

// bestForm returns the one that serves a goal. It takes the axes of the inputs that the
// values may follow.
func bestForm(values table.Sequence, kind table.Kind, goal table.Optimize, axes []axis) form {
	if goal == table.Speed {
		if fast, ok := fastestForm(values, kind); ok {
			return fast
		}
	}
	s := search{goal: goal, widthFor: powerOfTwo}
	if goal == table.Smallest {
		s.widthFor = anyWidth
	}
	plain := newFlat(values, kind, s.widthFor)
	forms := s.sharedForms(plain)
	smallest := slices.MinFunc(forms, func(a, b form) int { return cmp.Compare(a.bytes, b.bytes) })
	for _, x := range axes {
		forms = append(forms, s.differenceForms(plain, x, smallest.bytes)...)
	}
	return slices.MinFunc(forms, func(a, b form) int { return cmp.Compare(a.cost(goal), b.cost(goal)) })
}

// fastestForm has whole bytes and no base: flat if that is small, or else in one level of
// blocks. There is none for large data that blocks do not make small.
func fastestForm(values table.Sequence, kind table.Kind) (f form, ok bool) {
	r := table.Extremes(values, kind)
	width := wholeBytes(r.Max)
	if kind.Less(r.Min, 0) {
		width = kind.Bits()
	}
	plain := storeAs(values, kind, width, 0)
	if plain.Count <= maxArrayValues {
		return flatForm(plain), true
	}
	shared := newCensus(plain, wholeBytes).oneLevel(1)
	return shared, shared.halves(len(newFlat(values, kind, powerOfTwo).Data))
}

// wholeArrayForms lists those for arrays of so many bytes, from the best down to the flat one.
// Only one level of blocks can keep each array in one piece.
func wholeArrayForms(bytes table.Sequence, length int, goal table.Optimize) []form {
	plain := storeAs(bytes, table.Uint8, 8, 0)
	if goal != table.Speed {
		if shared := newCensus(plain, wholeBytes).oneLevel(length); shared.halves(len(plain.Data)) {
			return []form{shared, flatForm(plain)}
		}
	}
	return []form{flatForm(plain)}
}

// A search lists the forms that a sequence may take under a goal.
type search struct {
	goal     table.Optimize
	widthFor widthRule
}

// sharedForms lists the flat form, and the best for each way to share blocks.
func (s search) sharedForms(plain *flat) []form {
	forms := []form{flatForm(plain)}
	switch {
	case s.goal == table.Smallest:
		forms = append(forms, smallestForms(plain)...)
	case s.goal == table.Balanced && len(plain.Data) >= minLargeBytes:
		forms = append(forms, balancedForms(plain)...)
	}
	return forms
}

// smallestForms lists the best nesting of blocks, with the constant tail and without.
func smallestForms(plain *flat) []form {
	forms := []form{newCensus(plain, anyWidth).smallest()}
	if kept := beforeTail(plain); kept.Count < plain.Count {
		inner := newCensus(kept, anyWidth).smallest()
		build := func() encoding { return &tail{kept: inner.build(), count: plain.Count} }
		forms = append(forms, form{bytes: inner.bytes, steps: inner.steps + 1, build: build})
	}
	return forms
}

// balancedForms tries blocks, a dictionary, and both.
func balancedForms(plain *flat) []form {
	var forms []form
	c := newCensus(plain, wholeBytes)
	if shared := c.oneLevel(1); shared.halves(len(plain.Data)) {
		forms = append(forms, shared)
	}
	dictionary := c.form(dictionarySize)
	if !dictionary.halves(len(plain.Data)) {
		return forms
	}
	forms = append(forms, dictionary)
	if both := c.oneLevelOfCodes(); both.halves(dictionary.bytes) {
		forms = append(forms, both)
	}
	return forms
}

// differenceForms lists the forms of the values less an input, where those beat the
// smallest form so far, which has so many bytes.
func (s search) differenceForms(plain *flat, x axis, bytes int) []form {
	wantsSmallest := s.goal == table.Smallest
	if !plain.kind.IsInteger() || !wantsSmallest && bytes < minLargeBytes || !follows(plain, x) {
		return nil
	}
	var forms []form
	for _, inner := range s.sharedForms(newFlat(differences{plain, x}, signed(plain.kind), s.widthFor)) {
		if wantsSmallest || inner.halves(bytes) {
			build := func() encoding { return &difference{inner: inner.build(), axis: x, kind: plain.kind} }
			forms = append(forms, form{bytes: inner.bytes, steps: inner.steps + 1, build: build})
		}
	}
	return forms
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
func follows(plain *flat, x axis) bool {
	distance := func(s table.Sequence, i, j int) uint64 {
		d := int64(signed(plain.kind).Wrap(s.At(i) - s.At(j)))
		return uint64(max(d, -d))
	}
	less := differences{plain, x}
	step := plain.Count/followSamples | 1 // odd, so as not to keep pace with a power of two
	lead := 0                             // of the samples that come closer, over those that move apart
	var spreadBefore, spreadAfter uint64
	for i := 0; i+x.stride < plain.Count; i += step {
		lead += cmp.Compare(distance(plain, i, i+x.stride), distance(less, i, i+x.stride))
		spreadBefore = max(spreadBefore, distance(plain, i, 0))
		spreadAfter = max(spreadAfter, distance(less, i, 0))
	}
	return lead > min(plain.Count, followSamples)/samplesPerLead || spreadAfter < spreadBefore/narrowingFactor
}
