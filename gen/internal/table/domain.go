package table

import (
	"cmp"
	"strings"
)

// An Input is one parameter of a table.
type Input struct {
	Name string
	Type *Type
}

// A Scalar is the value of one input: a word, or the text of a string or a whole key.
type Scalar struct {
	Word uint64
	Text string
}

// A Key holds a value for each input.
type Key []Scalar

// A Domain is the keys that a table has. It numbers them from 0 in ascending
// order, with the last input varying fastest.
type Domain interface {
	Len() int
	// Key returns the key of an entry, in the memory of reuse if that is not nil.
	Key(entry int, reuse Key) Key
	// Find is the inverse of Key.
	Find(key Key) (entry int, ok bool)
	// Range bounds a bool or integer input.
	Range(input int) Range
	// Listed returns each input's values, in the order of the entries. It is nil if the domain is
	// every combination of its ranges, where an entry's number tells its key.
	Listed() []*Values
	// Describe tells a user which keys there are, as in "n in 0..9".
	Describe(inputs []Input) string
}

// A Range is the words of a bool or integer kind from Min to Max, both included.
type Range struct {
	Kind     Kind
	Min, Max uint64
}

// Count is the number of values in the range.
func (r Range) Count() int { return int(r.Max-r.Min) + 1 }

// Contains reports whether word is in the range.
func (r Range) Contains(word uint64) bool { return word-r.Min <= r.Max-r.Min }

// Widen makes the range hold a word.
func (r *Range) Widen(word uint64) {
	if r.Kind.Less(word, r.Min) {
		r.Min = word
	} else if r.Kind.Less(r.Max, word) {
		r.Max = word
	}
}

// String spells the range, as in "2..18".
func (r Range) String() string { return r.Kind.Format(r.Min) + ".." + r.Kind.Format(r.Max) }

// Compare orders a scalar of one kind against one of another by their meaning.
func (s Scalar) Compare(kind Kind, other Scalar, otherKind Kind) int {
	if !kind.IsWord() {
		return strings.Compare(s.Text, other.Text)
	}
	negative, otherNegative := kind.Less(s.Word, 0), otherKind.Less(other.Word, 0)
	switch {
	case negative == otherNegative:
		return cmp.Compare(s.Word, other.Word)
	case negative:
		return -1
	}
	return 1
}

// ParseRange is the inverse of [Range.String].
func ParseRange(kind Kind, text string) (r Range, ok bool) {
	if !kind.IsDiscrete() {
		return r, false
	}
	first, last, _ := strings.Cut(text, "..")
	least, minErr := kind.Parse(first)
	greatest, maxErr := kind.Parse(last)
	ok = minErr == nil && maxErr == nil && !kind.Less(greatest, least)
	return Range{Kind: kind, Min: least, Max: greatest}, ok
}
