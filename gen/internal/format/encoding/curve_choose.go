package encoding

import (
	"math/bits"

	"example.com/answertable/gen/internal/parallel"
	"example.com/answertable/gen/internal/table"
)

const (
	// A stretch has from 1<<minShift to 1<<maxShift values. The search starts between those.
	minShift, firstShift, maxShift = 2, 5, 12
	// A shorter column would not repay the code of a curve.
	minCurveValues = 64
	// A candidate holds a copy of its column. Of a longer one than this, the search keeps only one copy at a time.
	maxHeldValues = 1 << 21

	// Under balanced, a curve must shrink a column of at least this many bytes by curveGain. Its loads then hit
	// the CPU's nearer caches where the column's one load would miss them.
	minBalancedCurveBytes, curveGain = 2 << 20, 4
)

// curveCandidate returns the best curve, if that is worth taking in place of a candidate of some bytes. Otherwise it
// is impossible. depth counts the curves around the column.
func (s candidateSearch) curveCandidate(plain *flat, bytes, depth int) candidate {
	isWanted := s.goal == table.Smallest && !s.IsShallow || s.goal == table.Balanced && bytes >= minBalancedCurveBytes
	isPossible := depth < maxCurves && !s.IsShuffled && plain.kind != table.Bool && plain.Count >= minCurveValues
	if !isWanted || !isPossible || !isSmooth(plain, bytes) {
		return impossible
	}

	// Sizes fall and then rise with the length of a stretch, so the search walks downhill for each kind of line.
	var found [2]candidate
	walk := func(n int) {
		found[n] = s.downhill(func(shift int) candidate {
			l := line{shift: shift, hasSlope: n == 1, kind: fixedWidth(plain.kind)}
			c := s.curveAlong(plain, l, depth)
			if plain.Count > maxHeldValues {
				c.build = func() Encoding { return s.curveAlong(plain, l, depth).build() }
			}
			return c
		})
	}
	if plain.Count > maxHeldValues {
		walk(0)
		walk(1)
	} else {
		parallel.For(len(found), walk)
	}
	best := s.cheapest(found[:])
	if s.goal == table.Balanced && best.bytes > bytes/curveGain {
		return impossible
	}
	return best
}

// downhill tries shifts from firstShift on, in either direction, for as long as the cost falls.
func (s candidateSearch) downhill(along func(shift int) candidate) candidate {
	best := along(firstShift)
	for _, step := range []int{1, -1} {
		hasMoved := false
		for shift := firstShift + step; minShift <= shift && shift <= maxShift; shift += step {
			next := along(shift)
			if next.cost(s.goal) >= best.cost(s.goal) {
				break
			}
			best = next
			hasMoved = true
		}
		if hasMoved {
			break
		}
	}
	return best
}

// curveAlong sizes the curve with a line.
func (s candidateSearch) curveAlong(plain *flat, l line, depth int) candidate {
	// Deeper blocks save a curve a few bytes in a hundred, and cost its lookup a sixth more time.
	inner := candidateSearch{goal: s.goal, widthFor: s.widthFor, Shape: Shape{IsShallow: true}}
	anchorsOf := l.anchorsOf(plain)
	plainAnchors := newFlat(anchorsOf, l.kind, s.widthFor)
	anchors := flatCandidate(plainAnchors)
	if s.goal == table.Smallest {
		anchors = inner.cheapest(inner.sharedCandidates(plainAnchors))
		anchors = smaller(anchors, s.curveCandidate(plainAnchors, anchors.bytes, depth+1))
	}
	rests := inner.cheapest(inner.sharedCandidates(newFlat(restsOf{plain, l, anchorsOf}, signed(l.kind), s.widthFor)))

	steps := 1 + anchors.steps + rests.steps
	if l.hasSlope {
		steps += 1 + anchors.steps
	}
	build := func() Encoding { return &curve{line: l, anchors: anchors.build(), rests: rests.build()} }
	return candidate{bytes: anchors.bytes + rests.bytes, steps: steps, build: build}
}

// anchorsOf gives a level line the least value of each stretch, so that no rest is negative. One with a slope gets
// the first value of each, and goes on after the last as it did before.
func (l line) anchorsOf(values *flat) table.Words {
	at := func(i int) uint64 { return l.kind.Wrap(values.At(i)) }
	var anchors table.Words
	start := 0
	for ; start < values.Count; start += 1 << l.shift {
		anchor := at(start)
		for i := start; !l.hasSlope && i < min(start+1<<l.shift, values.Count); i++ {
			if l.kind.Less(at(i), anchor) {
				anchor = at(i)
			}
		}
		anchors = append(anchors, anchor)
	}
	if !l.hasSlope {
		return anchors
	}

	start -= 1 << l.shift
	last := values.Count - 1
	rise := int64(at(last)-at(start)) << l.shift / int64(max(last-start, 1))
	end := at(start) + uint64(rise)
	if l.kind.Wrap(end) != end { // beyond the type, so its last value is the nearest that there is
		end = at(last)
	}
	return append(anchors, end)
}

// restsOf is the column that a curve stores beside its anchors.
type restsOf struct {
	table.Column
	line    line
	anchors table.Words
}

func (r restsOf) At(i int) uint64 { return r.Column.At(i) - r.line.at(r.anchors, i) }

// isSmooth tells from a sample whether a curve could store a column in fewer than some bytes. The steps between
// neighbours, or the changes of those steps, must take clearly fewer bits than that leaves each value. And few steps
// may be jumps across much of the column's range, as those of a game's table are.
func isSmooth(plain *flat, bytes int) bool {
	bitsOf := func(difference uint64) int {
		d := int64(signed(plain.kind).Wrap(difference))
		return bits.Len64(uint64(d<<1 ^ d>>63))
	}
	var samples, stepBits, bendBits int64
	var stepsByBits [65]int64
	reach := 0 // the bits of the greatest distance from the first value
	for i := 0; i+2 < plain.Count; i += plain.Count/followSamples | 1 {
		step, next := plain.At(i+1)-plain.At(i), plain.At(i+2)-plain.At(i+1)
		samples++
		stepBits += int64(bitsOf(step))
		bendBits += int64(bitsOf(next - step))
		stepsByBits[bitsOf(step)]++
		reach = max(reach, bitsOf(plain.At(i)-plain.At(0)))
	}

	const jumpBits, samplesPerJump = 2, 32 // a jump falls short of the reach by no more than those bits
	var jumps int64
	for _, count := range stepsByBits[max(reach-jumpBits, 1):] {
		jumps += count
	}
	const spareHalfBits = 3 // which noise does not save
	allowedHalfBits := 2 * 8 * int64(bytes) * samples / int64(plain.Count)
	return jumps*samplesPerJump <= samples && 2*min(stepBits, bendBits)+spareHalfBits*samples < allowedHalfBits
}
