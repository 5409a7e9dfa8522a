package table

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Constant is one value of an enum.
type Constant struct {
	Name string
	Word uint64
	// Guarded tells that generated code can refer to it, and stop compiling if it changes.
	Guarded bool
}

// Constants returns the type's, in the order of their words, if it is an enum.
func (t *Type) Constants() []Constant {
	if t.Name == nil {
		return nil
	}
	return t.Name.Constants
}

// SortConstants puts constants in the order of their words.
func SortConstants(constants []Constant) {
	slices.SortStableFunc(constants, func(a, b Constant) int { return cmp.Compare(a.Word, b.Word) })
}

// ConstantFor returns the type's first constant with a word.
func (t *Type) ConstantFor(word uint64) (Constant, bool) {
	constants := t.Constants()
	i, found := slices.BinarySearchFunc(constants, word, func(c Constant, word uint64) int {
		return cmp.Compare(c.Word, word)
	})
	if !found {
		return Constant{}, false
	}
	return constants[i], true
}

// IsRune reports whether the type is spelt rune.
func (t *Type) IsRune() bool { return t.Name != nil && t.Name.Path == "" && t.Name.Ident == "rune" }

// maxUnion is the most flags that read better than their number.
const maxUnion = 4

// NamesFor returns the constants that make up a word: the one that has it, or else the
// few flags that it combines, lowest first. It is nil for any other word.
func (t *Type) NamesFor(word uint64) []Constant {
	if c, ok := t.ConstantFor(word); ok {
		return []Constant{c}
	}
	if t.Name == nil || !t.Name.IsFlags || bits.OnesCount64(word) > maxUnion {
		return nil
	}
	var flags []Constant
	for rest := word; rest != 0; rest &= rest - 1 {
		lowest := rest & -rest
		flag, ok := t.ConstantFor(lowest)
		if !ok || !flag.Guarded {
			return nil
		}
		flags = append(flags, flag)
	}
	return flags
}

// Spell writes a bool, an integer or a string for people: a rune as U+00E9, and a
// value of an enum as its constant, or as Read|Write.
func (t *Type) Spell(value Scalar) string {
	if constants := t.NamesFor(value.Word); constants != nil {
		names := make([]string, len(constants))
		for i, c := range constants {
			names[i] = c.Name
		}
		return strings.Join(names, "|")
	}
	switch {
	case t.Kind == String:
		return strconv.Quote(value.Text)
	case t.IsRune() && value.Word <= unicode.MaxRune:
		return fmt.Sprintf("%U", value.Word)
	}
	return t.Kind.Format(value.Word)
}

// ParseInput reads what Spell writes, any other Go literal, and a bare string. It takes no whole key.
func (t *Type) ParseInput(text string) (Scalar, error) {
	if t.Kind == String {
		if unquoted, err := strconv.Unquote(text); err == nil && text[0] != '\'' {
			text = unquoted
		}
		return Scalar{Text: text}, nil
	}
	if word, ok := t.parseNames(text); ok {
		return Scalar{Word: word}, nil
	}
	if digits, ok := strings.CutPrefix(strings.ToUpper(text), "U+"); ok {
		text = "0x" + digits
	}
	word, err := t.Kind.Parse(text)
	return Scalar{Word: word}, err
}

// parseNames reads one of the type's constants, or several with | between them.
func (t *Type) parseNames(text string) (word uint64, ok bool) {
	for name := range strings.SplitSeq(text, "|") {
		name = strings.TrimSpace(name)
		i := slices.IndexFunc(t.Constants(), func(c Constant) bool {
			return name == c.Name || name == t.Name.Qualifier+"."+c.Name
		})
		if i < 0 {
			return 0, false
		}
		word |= t.Constants()[i].Word
	}
	return word, true
}

// Literal spells a bool or a number in a key or an answer, in the table's radix.
func (s Schema) Literal(v Value) string {
	if kind := v.Kind(); s.Hex && kind.IsInteger() && !kind.IsSigned() {
		return kind.FormatHex(v.Word())
	}
	return v.FormatWord()
}

// SpellValue writes an answer or a whole key for people, on one line.
func (s Schema) SpellValue(v Value) string { return s.Notation().Spell(v) }

// Notation is that of [Schema.SpellValue].
func (s Schema) Notation() Notation {
	return Notation{
		Nil:    "nil",
		Word:   s.spellWord,
		Text:   func(text []byte) string { return strconv.Quote(string(text)) },
		Member: func(name string) string { return name },
	}
}

// spellWord adds the bits of an unusual NaN, so that two that differ look it.
func (s Schema) spellWord(v Value) string {
	if v.Type().IsRune() || v.Type().Constants() != nil {
		if name := v.Type().Spell(v.Scalar()); name != v.FormatWord() {
			return name
		}
	}
	usual := math.Float64bits(math.NaN())
	if v.Kind() == Float32 {
		usual = 0x7FC00000
	}
	if v.Kind().IsFloat() && math.IsNaN(v.Float()) && v.Word() != usual {
		return fmt.Sprintf("NaN(%#x)", v.Word())
	}
	return s.Literal(v)
}

// SpellScalar is [Type.Spell] in the table's radix. It takes a whole key too.
func (s Schema) SpellScalar(t *Type, value Scalar) string {
	switch {
	case t.IsWhole():
		return s.SpellValue(t.ValueOf(value))
	case s.Hex && t.Kind.IsInteger():
		return s.SpellValue(t.Of(value.Word))
	}
	return t.Spell(value)
}

// Label spells a key, as in "n=5, k=2".
func (t *Table) Label(key Key) string {
	labels := make([]string, len(key))
	for i, in := range t.Inputs {
		labels[i] = in.Name + "=" + t.SpellScalar(in.Type, key[i])
	}
	return strings.Join(labels, ", ")
}

// Call names an entry, as in "Binomial(n=5, k=2)" or "Country(ip=100..199)".
func (t *Table) Call(entry int) string {
	label := t.Label(t.Domain.Key(entry, nil))
	if spans := t.Spans(); spans != nil && spans.At(entry).Min != spans.At(entry).Max {
		label += ".." + t.SpellScalar(t.Inputs[0].Type, t.LastKey(entry)[0])
	}
	return t.Name + "(" + label + ")"
}
