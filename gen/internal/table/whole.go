package table

import (
	"slices"
	"strconv"
)

// A whole key is an input that is an array or a struct. Its leaves are the integers and bools
// in it, depth first. As a [Scalar] it is a text: each leaf at its own width, highest byte first
// and with any sign bit flipped, so that keys sort as their texts do.

// IsWhole reports whether an input of the type is a whole key.
func (t *Type) IsWhole() bool { return t.Kind == Array || t.Kind == Struct }

// CanBeWholeKey reports whether t has from 1 to MaxLeaves integers and bools, and nothing else.
func (t *Type) CanBeWholeKey() bool {
	var hasOther func(t *Type) bool
	hasOther = func(t *Type) bool {
		return !t.IsWhole() && !t.Kind.IsDiscrete() || slices.ContainsFunc(t.children(), hasOther)
	}
	return t.IsWhole() && !hasOther(t) && t.MinSize().Values <= MaxLeaves && len(t.Leaves()) > 0
}

// A Leaf is one integer or bool in a key.
type Leaf struct {
	Type   *Type
	key    *Type
	number int // among the key's leaves
}

// Leaves lists those of an input that is not a string.
func (t *Type) Leaves() []Leaf { return t.appendLeaves(nil, t) }

func (t *Type) appendLeaves(leaves []Leaf, key *Type) []Leaf {
	if !t.IsWhole() {
		return append(leaves, Leaf{Type: t, key: key, number: len(leaves)})
	}
	for range t.Len {
		leaves = t.Elem.appendLeaves(leaves, key)
	}
	for _, field := range t.Fields {
		leaves = field.Type.appendLeaves(leaves, key)
	}
	return leaves
}

// Path is the leaf as Go selects it, such as ".Cells[4]". It is empty for an input that is not whole.
func (l Leaf) Path() string { return l.key.pathOfLeaf(l.number) }

func (t *Type) pathOfLeaf(number int) string {
	if t.Kind == Array {
		each := len(t.Elem.Leaves())
		return "[" + strconv.Itoa(number/each) + "]" + t.Elem.pathOfLeaf(number%each)
	}
	for _, field := range t.Fields {
		inside := len(field.Type.Leaves())
		if number < inside {
			return "." + field.Name + field.Type.pathOfLeaf(number)
		}
		number -= inside
	}
	return ""
}

// AppendLeaves appends the word of each of v's leaves.
func (v Value) AppendLeaves(words []uint64) []uint64 {
	if !v.Type().IsWhole() {
		return append(words, v.Word())
	}
	for i := range v.Parts() {
		words = v.Part(i).AppendLeaves(words)
	}
	return words
}

// AppendLeaves adds a value from the words of its leaves, and returns the words after those.
func (b *Builder) AppendLeaves(words []uint64) (rest []uint64) {
	if !b.Type.IsWhole() {
		b.Words.Append(words[0])
		return words[1:]
	}
	for range b.Type.Len {
		words = b.Elem.AppendLeaves(words)
	}
	for _, field := range b.Fields {
		words = field.AppendLeaves(words)
	}
	return words
}

// appendSortable appends the text that v has in a [Scalar].
func (v Value) appendSortable(text []byte) []byte {
	if v.Type().IsWhole() {
		for i := range v.Parts() {
			text = v.Part(i).appendSortable(text)
		}
		return text
	}
	least, _ := v.Kind().Limits()
	distance := v.Word() - least
	for i := v.Kind().bytes() - 1; i >= 0; i-- {
		text = append(text, byte(distance>>(8*i)))
	}
	return text
}

// ValueOf is the inverse of [Value.Scalar], for a whole key.
func (t *Type) ValueOf(key Scalar) Value {
	var words []uint64
	text := key.Text
	for _, leaf := range t.Leaves() {
		kind := leaf.Type.Kind
		var distance uint64
		for _, b := range []byte(text[:kind.bytes()]) {
			distance = distance<<8 | uint64(b)
		}
		text = text[kind.bytes():]
		least, _ := kind.Limits()
		words = append(words, least+distance)
	}
	return t.FromLeaves(words)
}

// FromLeaves returns the value whose leaves have some words.
func (t *Type) FromLeaves(words []uint64) Value {
	b := NewBuilder(t)
	b.AppendLeaves(words)
	return b.Values().At(0)
}
