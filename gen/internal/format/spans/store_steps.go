package spans

import (
	"fmt"
	"math/bits"
	"slices"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// stepped is the store of packed columns. Its header tells the number of steps, how many share a frame, and how many
// answers are stored:
//
//	// steps: 6 1 numbered 2
//
// A gap has the mark 0. Any other mark is 1 more than the number of a distinct answer, or else, if the line says
// "marked", it is 1, and each step has an answer of its own.
type stepped struct {
	common
	layout
	frames
	marks   table.Column
	answers *table.Values
}

// A layout is what that line says.
type layout struct {
	steps, perFrame int
	isNumbered      bool
	answerCount     int
}

const (
	numbered, marked = "numbered", "marked"
	// maxNumbered is the most distinct answers that marks number.
	maxNumbered = 1<<16 - 1
	// From this many bytes of starts on, frames are quicker as well as smaller.
	minFramedBytes = 64 << 10
)

// Choose returns the domain of a table of spans in the form that serves a goal, and its packing.
func Choose[P lookup.Packing](t *table.Table, goal table.Optimize, pack lookup.Packer[P]) (lookup.Domain, P) {
	starts, entries := stepsOf(t.Spans())
	isLarge := len(starts)*t.Inputs[0].Type.Kind.Bits()/8 >= minFramedBytes
	frameSizes := []int{1}
	if goal == table.Smallest {
		frameSizes = []int{1, frameSize}
	} else if isLarge {
		frameSizes = []int{frameSize}
	}

	markings := markingsOf(t, entries)
	var best *stepped
	var smallest P
	for _, perFrame := range frameSizes {
		framed := newFrames(starts, perFrame)
		for _, s := range markings {
			s.perFrame = perFrame
			s.frames = framed
			if packing := pack.Best(s.Entries(), goal); best == nil || packing.Bytes() < smallest.Bytes() {
				best = &s
				smallest = packing
			}
		}
	}
	return best, smallest
}

// gap stands for the entry of a step that has none.
const gap = -1

// stepsOf returns the start of each step, as its distance from the least of the type, and its entry.
func stepsOf(spans *table.Spans) (starts []uint64, entries []int32) {
	least, greatest := spans.Lasts.Type.Kind.Limits()
	add := func(start uint64, entry int) {
		starts = append(starts, start-least)
		entries = append(entries, int32(entry))
	}
	next := least // the first input after the steps so far
	for entry := range spans.Len() {
		span := spans.At(entry)
		if span.Min != next {
			add(next, gap)
		}
		add(span.Min, entry)
		next = span.Max + 1
	}
	if spans.Len() == 0 || next != greatest+1 {
		add(next, gap)
	}
	return starts, entries
}

// markingsOf lists the ways to store the answers of some steps. They have no frames yet.
func markingsOf(t *table.Table, entries []int32) (markings []stepped) {
	add := func(isNumbered bool, stored []int32, markOf func(entry int) uint64) {
		marks := &table.Ints{Width: 16}
		for _, entry := range entries {
			if entry == gap {
				marks.Append(0)
			} else {
				marks.Append(markOf(int(entry)))
			}
		}
		markings = append(markings, stepped{
			common:  common{t.Spans()},
			layout:  layout{steps: len(entries), isNumbered: isNumbered, answerCount: len(stored)},
			marks:   marks,
			answers: t.Answers.Select(stored),
		})
	}

	count := t.Domain.Len()
	if numbers, firsts := t.Answers.Distinct(count, maxNumbered); numbers != nil {
		add(true, firsts, func(entry int) uint64 { return numbers.At(entry) + 1 })
	}
	if count > 0 {
		filled := slices.Clone(entries)
		filler := table.SmallestAt([]*table.Values{t.Answers}, count)
		for step, entry := range filled {
			if entry == gap {
				filled[step] = filler
			}
		}
		add(false, filled, func(int) uint64 { return 1 })
	}
	return markings
}

// The guides, by their numbers.
const (
	markGuide = iota
	headGuide
	formGuide
)

func (l layout) frameCount() int { return (l.steps + l.perFrame - 1) / l.perFrame }

func (l layout) Guides() []lookup.Guide {
	guides := []lookup.Guide{
		{Path: "mark", What: "a mark, or 0 for a gap,", Unit: "step", Kind: table.Uint16, Count: l.steps},
		{Path: "head", What: "the start", Unit: "step", Kind: table.Uint64, Count: l.frameCount()},
	}
	if l.perFrame == 1 {
		return guides
	}
	guides[headGuide].Unit = "frame"
	return append(guides, lookup.Guide{
		Path: "form", What: "the form of the distances", Unit: "frame", Kind: table.Uint64, Count: l.frameCount(),
	})
}

func (s *stepped) Entries() lookup.Entries {
	e := lookup.Entries{Count: s.answerCount, Answers: s.answers, Guides: s.Guides()}
	e.Guides[markGuide].Values = s.marks
	e.Guides[headGuide].Values = s.heads
	e.Loads = loadsFor(s.frameCount()) + bits.Len(uint(s.perFrame-1))
	if s.perFrame > 1 {
		e.Guides[formGuide].Values = s.forms
		e.Blobs = []blob.Blob{{Suffix: distancesBlob, Meaning: distancesMeaning, Data: s.distances, Style: blob.Dense}}
	}
	return e
}

func (s *stepped) Describe(h *header.Writer, schema table.Schema) {
	describeInput(h, schema)
	marking := marked
	if s.isNumbered {
		marking = numbered
	}
	h.Add("steps", fmt.Sprintf("%d %d %s %d", s.steps, s.perFrame, marking, s.answerCount))
}

func (s *stepped) Count(codeWriter) code { return gocode.Int(s.spans.Len()) }
