package format

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"example.com/answertable/gen/internal/table"
)

// A form is an encoding that a part could have, and is built only if it is tried.
type form struct {
	bytes int
	steps int // beyond a flat load
	build func() encoding
}

const (
	// A smaller column stays in the CPU's first cache anyway, so a step would only
	// slow each lookup down.
	minLargeBytes = 4096
	// Under balanced, blocks have this many bytes.
	minBlockBytes, maxBlockBytes = 16, 4096
	// Under balanced, one form beats another with a step less only by this factor.
	stepWeight = 1.5
	// Under size, a value is found through this many levels of blocks at most.
	maxLevels = 3
)

// A search finds the forms that a sequence may take under a goal.
type search struct {
	goal table.Optimize
	// unit, above 1, is the length of arrays of bytes that must each stay in one piece.
	unit int
	axes []axis // of the inputs that the sequence may follow
}

// forms lists them from the best down to one that is flat.
func (s search) forms(values table.Sequence, kind table.Kind) []form {
	var plain *flat
	if s.unit > 0 {
		plain = wholeBytes(values)
	} else {
		plain = newFlat(values, kind)
	}
	forms := s.formsOf(plain)
	best := slices.MinFunc(forms, func(a, b form) int { return cmp.Compare(a.bytes, b.bytes) }).bytes
	for _, x := range s.axes {
		if !kind.IsInteger() || s.goal != table.Smallest && best < minLargeBytes || !follows(plain, x) {
			continue
		}
		for _, inner := range s.formsOf(newFlat(differences{plain, x}, signed(kind))) {
			if s.goal == table.Smallest || inner.bytes <= best/2 {
				forms = append(forms, form{inner.bytes, inner.steps + 1, func() encoding { return &difference{inner.build(), x, kind} }})
			}
		}
	}
	slices.SortStableFunc(forms, func(a, b form) int { return cmp.Compare(s.cost(a), s.cost(b)) })
	forms = forms[:1+slices.IndexFunc(forms, func(f form) bool { return f.steps == 0 })]
	for i := range forms {
		forms[i].build = sync.OnceValue(forms[i].build)
	}
	return forms
}

func (s search) cost(f form) float64 {
	if s.goal == table.Smallest {
		const codeBytes = 16 // about what a step adds to a program
		return float64(f.bytes + codeBytes*f.steps)
	}
	return float64(f.bytes) * math.Pow(stepWeight, float64(f.steps))
}

// follows reports whether a sample of the values moves with an input: whether
// taking it off leaves neighbours along it closer together.
func follows(plain *flat, x axis) bool {
	const samples = 4096
	step, kind := plain.Count/samples|1, signed(plain.kind)
	closer, spread, ownSpread := 0, uint64(0), uint64(0)
	distance := func(a, b uint64) uint64 {
		d := int64(kind.Wrap(a - b))
		return uint64(max(d, -d))
	}
	for i, d := 0, (differences{plain, x}); i+x.stride < plain.Count; i += step {
		closer += cmp.Compare(distance(plain.At(i), plain.At(i+x.stride)), distance(d.At(i), d.At(i+x.stride)))
		spread, ownSpread = max(spread, distance(d.At(i), d.At(0))), max(ownSpread, distance(plain.At(i), plain.At(0)))
	}
	return closer > min(plain.Count, samples)/8 || spread < ownSpread/8
}

// formsOf lists the flat form, and the best for each way to share blocks.
func (s search) formsOf(plain *flat) []form {
	forms := []form{{len(plain.Data), 0, func() encoding { return plain }}}
	switch {
	case s.goal == table.Smallest:
		forms = append(forms, newCensus(plain, 1).smallest())
		if kept := beforeTail(plain); kept.Count < plain.Count {
			inner := newCensus(kept, 1).smallest()
			forms = append(forms, form{inner.bytes, inner.steps + 1, func() encoding { return &tail{inner.build(), plain.Count} }})
		}
	case s.goal == table.Balanced && len(plain.Data) >= minLargeBytes:
		c := newCensus(plain, max(s.unit, 1))
		halves := func(f form, before int) bool { return before >= minLargeBytes && f.bytes <= before/2 }
		if shared := c.oneLevel(nil); halves(shared, len(plain.Data)) {
			forms = append(forms, shared)
		}
		if dictionary := c.form([]int{1}); s.unit == 0 && halves(dictionary, len(plain.Data)) {
			if forms = append(forms, dictionary); halves(c.oneLevel([]int{1}), dictionary.bytes) {
				forms = append(forms, c.oneLevel([]int{1}))
			}
		}
	}
	return forms
}

// A census counts a sequence's distinct blocks of each size. That gives the size of
// any nesting, since the blocks of an index stand for larger blocks of values.
type census struct {
	plain    *flat
	unit     int
	distinct map[int]int // by size; 0 where there are too many to be of use
}

func newCensus(plain *flat, unit int) census { return census{plain, unit, map[int]int{}} }

func (c census) count(size int) int {
	if _, known := c.distinct[size]; !known && fillsBytes(size, c.plain.Width) {
		// Beyond nine tenths of the data, an index would eat what is saved.
		most := min(int64(maxBlocks), int64(min(len(c.plain.Data), table.MaxPackedBytes))*72/10/(int64(size)*int64(c.plain.Width)))
		c.distinct[size] = numberBlocks(c.plain, size, int(most), nil)
	}
	return c.distinct[size]
}

// form takes the size of each level's blocks, in values. It costs the most if it
// cannot be built.
func (c census) form(sizes []int) form {
	width, below, bytes := c.plain.Width, 1, int64(0)
	var relative []int
	for _, size := range sizes {
		if !fillsBytes(size/below, width) || c.count(size) == 0 {
			return form{bytes: math.MaxInt32, steps: len(sizes)}
		}
		relative = append(relative, size/below)
		bytes += table.DataLen(c.count(size)*(size/below), width)
		width, below = widthFor(uint64(c.count(size)-1)), size
	}
	bytes += table.DataLen((c.plain.Count+below-1)/below, width)
	return form{int(bytes), len(sizes), func() encoding { return newBlocks(c.plain, relative) }}
}

// oneLevel is the smallest form with one level of blocks after those given.
func (c census) oneLevel(first []int) form {
	best, width := form{bytes: math.MaxInt32}, c.plain.Width
	if first != nil {
		width = widthFor(uint64(c.count(1) - 1))
	}
	for size := c.unit; size <= max(c.unit, maxBlockBytes*8/width); size *= 2 {
		if table.DataLen(size, width) >= minBlockBytes {
			if f := c.form(append(first, size)); f.bytes <= best.bytes {
				best = f
			}
		}
	}
	return best
}

// smallest tries every nesting, with and without a dictionary.
func (c census) smallest() form {
	best := c.form(nil)
	var extend func(sizes []int, least, levels int)
	extend = func(sizes []int, least, levels int) {
		f := c.form(sizes)
		if (search{goal: table.Smallest}).cost(f) < (search{goal: table.Smallest}).cost(best) {
			best = f
		}
		for size := least; levels > 0 && f.build != nil && size < min(c.plain.Count, 1<<18); size *= 2 {
			extend(append(slices.Clip(sizes), size), 2*size, levels-1)
		}
	}
	extend(nil, 2, maxLevels)
	extend([]int{1}, 2, maxLevels)
	return best
}
