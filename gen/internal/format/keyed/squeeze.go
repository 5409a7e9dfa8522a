package keyed

import (
	"errors"
	"math/bits"
	"strings"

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
	leaves []squeezedLeaf
	words  int
}

type squeezedLeaf struct {
	table.Leaf
	table.Range
	input       int
	word, shift int
}

func (l squeezedLeaf) bits() int { return bits.Len64(l.Max - l.Min) }

func (l squeezedLeaf) mask() uint64 { return 1<<l.bits() - 1 }

// newSqueeze takes a range for each leaf of the inputs.
func newSqueeze(inputs []table.Input, ranges []table.Range) *squeeze {
	s := &squeeze{words: 1}
	first := 0 // of the leaves in the current word
	used := 0
	for input, in := range inputs {
		for _, leaf := range in.Type.Leaves() {
			l := squeezedLeaf{Leaf: leaf, Range: ranges[len(s.leaves)], input: input}
			if used+l.bits() > 64 {
				s.words++
				first = len(s.leaves)
				used = 0
			}
			for i := first; i < len(s.leaves); i++ {
				s.leaves[i].shift += l.bits()
			}
			l.word = s.words - 1
			used += l.bits()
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

// appendLeaves appends the words of an entry's leaves.
func appendLeaves(words []uint64, keys table.Domain, entry int) []uint64 {
	for _, input := range keys.Listed() {
		words = input.At(entry).AppendLeaves(words)
	}
	return words
}

// squeezeFor measures some keys.
func squeezeFor(inputs []table.Input, keys table.Domain) *squeeze {
	var ranges []table.Range
	for _, leaf := range leavesOf(inputs) {
		ranges = append(ranges, table.Range{Kind: leaf.Type.Kind})
	}
	var words []uint64
	for entry := range keys.Len() {
		words = appendLeaves(words[:0], keys, entry)
		for i, word := range words {
			if entry == 0 {
				ranges[i].Min = word
				ranges[i].Max = word
			}
			ranges[i].Widen(word)
		}
	}
	for i, r := range ranges { // starting at 0 spares a lookup a subtraction
		if !r.Kind.Less(r.Min, 0) && bits.Len64(r.Max) == bits.Len64(r.Max-r.Min) {
			ranges[i].Min = 0
		}
	}
	return newSqueeze(inputs, ranges)
}

var wordType = &table.Type{Kind: table.Uint64}

// apply returns each word of every key.
func (s *squeeze) apply(keys table.Domain) []*table.Values {
	columns := make([]table.Ints, s.words)
	for n := range columns {
		columns[n] = table.Ints{Width: 64, Data: make([]byte, 0, 8*keys.Len())}
	}
	words := make([]uint64, s.words)
	var leaves []uint64
	for entry := range keys.Len() {
		clear(words)
		leaves = appendLeaves(leaves[:0], keys, entry)
		for i, l := range s.leaves {
			words[l.word] |= (leaves[i] - l.Min) << l.shift
		}
		for n, word := range words {
			columns[n].Append(word)
		}
	}
	values := make([]*table.Values, s.words)
	for n := range values {
		values[n] = &table.Values{Type: wordType, Words: &columns[n]}
	}
	return values
}

// undo returns the inputs of the keys at some places, given the words of all.
func (s *squeeze) undo(inputs []table.Input, words []*table.Values, places []int32) ([]*table.Values, error) {
	var builders []*table.Builder
	for _, in := range inputs {
		if in.Type.MinSize().Times(len(places)).Bytes > table.MaxBytes {
			return nil, table.ErrTooLarge
		}
		builders = append(builders, table.NewBuilder(in.Type))
	}
	leaves := make([]uint64, len(s.leaves))
	for _, place := range places {
		for i, l := range s.leaves {
			leaves[i] = l.Min + words[l.word].Words.At(int(place))>>l.shift&l.mask()
			if !l.Contains(leaves[i]) {
				return nil, errors.New("a key is outside the ranges of its leaves")
			}
		}
		rest := leaves
		for _, b := range builders {
			rest = b.AppendLeaves(rest)
		}
	}
	values := make([]*table.Values, len(builders))
	for i, b := range builders {
		values[i] = b.Values()
	}
	return values, nil
}

func (s *squeeze) describe(h *header.Writer) {
	ranges := make([]string, len(s.leaves))
	for i, l := range s.leaves {
		ranges[i] = l.String()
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
