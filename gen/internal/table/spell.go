package table

import (
	"strconv"
	"strings"
)

// Spell writes the value of an input for people.
func (t *Type) Spell(value Scalar) string {
	if t.Kind == String {
		return strconv.Quote(value.Text)
	}
	return t.Kind.Format(value.Word)
}

// ParseInput reads what Spell writes, any other Go literal, and a bare string.
func (t *Type) ParseInput(text string) (Scalar, error) {
	if t.Kind == String {
		if unquoted, err := strconv.Unquote(text); err == nil && text[0] != '\'' {
			text = unquoted
		}
		return Scalar{Text: text}, nil
	}
	word, err := t.Kind.Parse(text)
	return Scalar{Word: word}, err
}

// Label spells a key, as in "n=5, k=2".
func (s Schema) Label(key Key) string {
	labels := make([]string, len(key))
	for i, in := range s.Inputs {
		labels[i] = in.Name + "=" + in.Type.Spell(key[i])
	}
	return strings.Join(labels, ", ")
}

// Call names an entry, as in "Binomial(n=5, k=2)".
func (t *Table) Call(entry int) string { return t.Name + "(" + t.Label(t.Domain.Key(entry, nil)) + ")" }
