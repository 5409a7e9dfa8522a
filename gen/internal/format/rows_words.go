package format

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// word spells a bool or a number as a person would: Select, Read | Write, 'é' or 7.
func (w *rowWriter) word(v table.Value) string {
	if constants := guardedNames(v); constants != nil {
		names := make([]string, len(constants))
		for i, c := range constants {
			names[i] = w.constant(nameOf(v.Type(), c))
		}
		return strings.Join(names, " | ")
	}
	switch {
	case w.areSpans && openEndOf(v) != "":
		return w.constant(table.Name{Path: "math", Qualifier: "math", Ident: openEndOf(v)})
	case w.file.Hex && v.Type().IsRune() && int64(v.Word()) >= 0:
		return fmt.Sprintf("0x%04X", v.Word())
	case isCharacter(v):
		return gocode.Rune(rune(v.Word()))
	}
	return w.file.Literal(v)
}

// openEnds has the extremes of the integers that follow the width of a word, by their names in package math. A span
// that reaches one does so on every target.
var openEnds = map[string]uint64{"MinInt": 1 << 63, "MaxInt": math.MaxInt64, "MaxUint": math.MaxUint64}

// openEndOf names v if it is one of those.
func openEndOf(v table.Value) string {
	for name, word := range openEnds {
		if v.Kind().FollowsWord() && v.Word() == word && v.Kind().IsSigned() == (name != "MaxUint") {
			return name
		}
	}
	return ""
}

// guardedNames returns the constants that rows spell a value with, or nil. Only those with
// guards will do, or the row could come to mean another value.
func guardedNames(v table.Value) []table.Constant {
	constants := v.Type().NamesFor(v.Word())
	if constants == nil || !constants[0].Guarded {
		return nil
	}
	return constants
}

// isCharacter reports whether v is a rune that has a literal.
func isCharacter(v table.Value) bool { return v.Type().IsRune() && utf8.ValidRune(rune(v.Word())) }

func (w *rowWriter) constant(name table.Name) string {
	id := [2]string{name.Path, name.Ident}
	if w.constants[id] == "" {
		spelling, err := w.file.NameAsText(name)
		w.err = errors.Join(w.err, err)
		w.constants[id] = spelling
	}
	return w.constants[id]
}

// label names an entry for people. A row that holds its keys needs one only for an enum's
// constant that it cannot use.
func (r *rows) label(inputs []table.Input, entry int) string {
	var labels []string
	for i, value := range r.domain.Key(entry, nil) {
		t := inputs[i].Type
		if r.Keys == nil || t.NamesFor(value.Word) != nil && guardedNames(r.Keys[i].At(entry)) == nil {
			labels = append(labels, inputs[i].Name+"="+t.Spell(value))
		}
	}
	return strings.Join(labels, ", ")
}
