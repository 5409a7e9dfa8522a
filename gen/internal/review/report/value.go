// Package report prints tables and their differences as text, Markdown, HTML, JSON
// and CSV. Whatever an answer holds stays text in each of them.
//
// Its functions write to a bufio.Writer, whose Flush tells of any error.
package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/answertable/gen/internal/table"
)

// A notation is a way to spell values on one line.
type notation struct {
	null   string
	word   func(v table.Value) string
	text   func(text []byte) string
	member func(name string) string
}

func textNotation(schema table.Schema) notation {
	return notation{
		null:   "nil",
		word:   func(v table.Value) string { return textWord(schema, v) },
		text:   func(text []byte) string { return strconv.Quote(string(text)) },
		member: func(name string) string { return name },
	}
}

func (n notation) spell(v table.Value) string { return string(n.append(nil, v)) }

func (n notation) append(out []byte, v table.Value) []byte {
	switch kind := v.Kind(); {
	case kind.IsWord():
		return append(out, n.word(v)...)
	case kind == table.String:
		return append(out, n.text(v.Text())...)
	case v.IsNil():
		return append(out, n.null...)
	case kind.IsList():
		out = append(out, '[')
		for i := range v.Len() {
			out = append(out, separator(i)...)
			out = n.append(out, v.Elem(i))
		}
		return append(out, ']')
	default:
		out = append(out, '{')
		for i, field := range v.Type().Fields {
			out = append(out, separator(i)+n.member(field.Name)+": "...)
			out = n.append(out, v.Field(i))
		}
		return append(out, '}')
	}
}

func separator(i int) string {
	if i == 0 {
		return ""
	}
	return ", "
}

// textWord spells a bool or a number for people. It adds the bits of an unusual NaN, so
// that two that differ look it.
func textWord(schema table.Schema, v table.Value) string {
	if v.Type().IsRune() || v.Type().Constants() != nil {
		if name := v.Type().Spell(v.Scalar()); name != v.FormatWord() {
			return name
		}
	}
	usual := math.Float64bits(math.NaN())
	if v.Kind() == table.Float32 {
		usual = 0x7FC00000
	}
	if v.Kind().IsFloat() && math.IsNaN(v.Float()) && v.Word() != usual {
		return fmt.Sprintf("NaN(%#x)", v.Word())
	}
	return schema.Literal(v)
}

// Printable escapes what a terminal would act on, apart from newlines and tabs.
func Printable(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == '\n' || r == '\t' || r != utf8.RuneError && strconv.IsGraphic(r) {
			out.WriteString(text[:size])
		} else {
			out.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return out.String()
}

// Count spells a number with thousands separators and the right noun.
func Count(n int, one, many string) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	if n == 1 {
		return digits + " " + one
	}
	return digits + " " + many
}
