package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
	return t.fromLeaves(words)
}

func (t *Type) fromLeaves(words []uint64) Value {
	b := NewBuilder(t)
	b.AppendLeaves(words)
	return b.Values().At(0)
}

var (
	// typePrefix is what rows have before a brace.
	typePrefix = regexp.MustCompile(`(\[\d+\])*[\pL\d_.]+\{`)
	// wholeToken is a leaf, or a field's name with its colon.
	wholeToken = regexp.MustCompile(`'(\\.[^']*|[^'])'|[^\s\[\]{},:][^\[\]{},:]*:?`)
)

// parseWhole reads a whole key as reports or rows spell it. The names of fields may be left out.
func (t *Type) parseWhole(text string) (Scalar, error) {
	var spellings, names []string
	for _, token := range wholeToken.FindAllString(typePrefix.ReplaceAllString(text, "{"), -1) {
		if name, isName := strings.CutSuffix(token, ":"); isName {
			names = append(names, strings.Trim(name, `" `))
		} else {
			spellings = append(spellings, strings.TrimSpace(token))
		}
	}
	leaves := t.Leaves()
	words := make([]uint64, len(leaves))
	if len(spellings) != len(leaves) || names != nil && !slices.Equal(names, t.fieldNames()) {
		return Scalar{}, fmt.Errorf("%.60q is not a %s, which has %d values in this order: %.200s",
			text, t, len(leaves), Schema{}.SpellValue(t.fromLeaves(words)))
	}
	for i, leaf := range leaves {
		value, err := leaf.Type.ParseInput(spellings[i])
		if err != nil {
			return Scalar{}, fmt.Errorf("at %s: %w", leaf.Path(), err)
		}
		words[i] = value.Word
	}
	return t.fromLeaves(words).Scalar(), nil
}

// fieldNames lists them as they come in a value that is spelt out.
func (t *Type) fieldNames() (names []string) {
	for range t.Len {
		names = append(names, t.Elem.fieldNames()...)
	}
	for _, field := range t.Fields {
		names = append(names, field.Name)
		names = append(names, field.Type.fieldNames()...)
	}
	return names
}
