package keyed

import (
	"math/bits"
	"strings"

	"example.com/answertable/gen/internal/format/diagram"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// A squeeze puts the leaves of a key into a few words, each leaf in the bits that its range
// needs. The header has the ranges:
//
//	// leaves: 0..8 0..8 -1..1 false..true
//
// A leaf goes below the last in the same word, or starts the next if it does not fit. So keys
// sort as their words do.
type squeeze struct {
	leaves  []squeezedLeaf
	words   int
	isWhole bool // some input is
}

type squeezedLeaf struct {
	table.Leaf
	table.Range
	input       int
	word, shift int
}

func (l *squeezedLeaf) mask() uint64 { return 1<<l.Bits() - 1 }

// newSqueeze takes a range for each leaf of the inputs.
func newSqueeze(inputs []table.Input, ranges []table.Range) *squeeze {
	s := &squeeze{words: 1}
	first := 0 // of the leaves in the current word
	used := 0
	for input, in := range inputs {
		s.isWhole = s.isWhole || in.Type.IsWhole()
		for _, leaf := range in.Type.Leaves() {
			l := squeezedLeaf{Leaf: leaf, Range: ranges[len(s.leaves)], input: input}
			if used+l.Bits() > 64 {
				s.words++
				first = len(s.leaves)
				used = 0
			}
			for i := first; i < len(s.leaves); i++ {
				s.leaves[i].shift += l.Bits()
			}
			l.word = s.words - 1
			used += l.Bits()
			s.leaves = append(s.leaves, l)
		}
	}
	return s
}

func leavesOf(inputs []table.Input) (leaves []table.Leaf) {
	for _, in := range inputs {
		leaves = append(leaves, in.Type.Leaves()...)
	}
	return leaves
}

// wordBits has the bits that are used in each word.
func (s *squeeze) wordBits() diagram.WordBits {
	widths := make(diagram.WordBits, s.words)
	for _, l := range s.leaves {
		widths[l.word] += l.Bits()
	}
	return widths
}

// squeezed is the keys of a table without strings.
type squeezed struct {
	*squeeze
	extremes table.Box     // of each leaf
	columns  []table.Words // each word of every key
}

func squeezeKeys(t *table.Table) *squeezed {
	leaves := table.LeafColumns(t.Domain.Listed())
	keys := new(squeezed)
	var ranges []table.Range
	for _, leaf := range leaves {
		r := table.Extremes(leaf, leaf.Kind)
		keys.extremes = append(keys.extremes, r)
		if !r.Kind.Less(r.Min, 0) && bits.Len64(r.Max) == r.Bits() { // which spares a lookup a subtraction
			r.Min = 0
		}
		ranges = append(ranges, r)
	}
	keys.squeeze = newSqueeze(t.Inputs, ranges)
	first := 0
	for n, l := range keys.leaves {
		if n+1 == len(leaves) || keys.leaves[n+1].word != l.word {
			words := make(table.Words, t.Domain.Len())
			for key, word := range table.Squeeze(leaves[first:n+1], ranges[first:n+1], len(words)) {
				words[key] = word
			}
			keys.columns = append(keys.columns, words)
			first = n + 1
		}
	}
	return keys
}

var wordType = &table.Type{Kind: table.Uint64}

// unsqueeze fills in the leaves of the key that has some words. It reports whether they are in their ranges.
func (s *squeeze) unsqueeze(words, leaves []uint64) bool {
	for i := range s.leaves {
		l := &s.leaves[i]
		distance := words[l.word] >> l.shift & l.mask()
		if distance > l.Max-l.Min {
			return false
		}
		leaves[i] = l.Min + distance
	}
	return true
}

func (s *squeeze) describe(h *header.Writer) {
	ranges := make([]string, len(s.leaves))
	for i, l := range s.leaves {
		ranges[i] = l.String()
	}
	if !s.isWhole {
		h.NeedsFormat(5)
	}
	h.Add("leaves", strings.Join(ranges, " "))
}

// readSqueeze takes the value of the header's line.
func readSqueeze(inputs []table.Input, line string) (*squeeze, error) {
	leaves, spellings := leavesOf(inputs), strings.Fields(line)
	if len(spellings) != len(leaves) {
		return nil, header.Malformed("leaves")
	}
	ranges := make([]table.Range, len(leaves))
	for i, leaf := range leaves {
		var ok bool
		if ranges[i], ok = table.ParseRange(leaf.Type.Kind, spellings[i]); !ok {
			return nil, header.Malformed("leaves")
		}
	}
	return newSqueeze(inputs, ranges), nil
}
