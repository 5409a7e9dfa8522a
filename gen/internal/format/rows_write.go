package format

import (
	"bytes"
	"errors"
	"go/format"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// A rowWriter writes rows as text in gofmt's layout, since a formatter would take
// most of the time and memory of a large table.
type rowWriter struct {
	*file
	text  []byte
	types map[*table.Type]string
	err   error

	lineStart, longestString int
	needsAligning            bool // the row has fields on lines of their own
}

// A list is what goes between braces.
type list struct {
	length  int
	item    func(i int) (prefix string, v table.Value)
	perLine int // if it has to wrap
	isKeyed bool
}

// A fixed count keeps the other lines as they are when one value changes.
const numbersPerLine = 16

// row writes one entry. Its label comes first and in a block comment, the one form
// that gofmt does not align with its neighbours.
func (w *rowWriter) row(label string, keys []table.Value, answer table.Value) {
	start := len(w.text)
	if w.newLine(1); label != "" {
		w.text = append(w.text, "/* "+label+" */ "...)
	}
	if keys == nil {
		w.value(answer, 1)
	} else {
		values := append(slices.Clip(keys), answer)
		w.list(list{len(values), func(i int) (string, table.Value) { return w.typeOf(values[i]), values[i] }, 1, false}, 1)
	}
	if w.text = append(w.text, ','); w.needsAligning {
		const before, after = "package p\n\nvar _ = T{", "\n}\n"
		aligned, err := format.Source(append(append([]byte(before), w.text[start:]...), after...))
		w.text = append(w.text[:start], bytes.TrimSuffix(bytes.TrimPrefix(aligned, []byte(before)), []byte(after))...)
		w.err, w.needsAligning = errors.Join(w.err, err), false
	}
}

func (w *rowWriter) newLine(depth int) {
	w.text = append(w.text, '\n')
	w.lineStart, w.longestString = len(w.text), 0
	w.text = append(w.text, strings.Repeat("\t", depth)...)
}

// value leaves out the type, as an element of an array or a slice may. It may wrap
// if it has a depth, and otherwise reports whether it fits on the line.
func (w *rowWriter) value(v table.Value, depth int) (fits bool) {
	switch kind := v.Kind(); {
	case kind.IsWord():
		w.text = append(w.text, w.Literal(v)...)
	case kind == table.String:
		start := len(w.text)
		w.text = appendQuoted(w.text, v.Text())
		w.longestString = max(w.longestString, len(w.text)-start)
	case v.IsNil():
		w.text = append(w.text, "nil"...)
	case kind == table.Struct:
		return w.list(list{v.Parts(), func(i int) (string, table.Value) {
			return v.Type().Fields[i].Name + ": " + w.typeOf(v.Field(i)), v.Field(i)
		}, 1, true}, depth)
	default:
		l := list{v.Len(), func(i int) (string, table.Value) { return "", v.Elem(i) }, 1, false}
		if v.Type().Elem.Kind.IsWord() {
			l.perLine = numbersPerLine
		}
		return w.list(l, depth)
	}
	return true
}

func (w *rowWriter) list(l list, depth int) (fits bool) {
	start, longestString, room := len(w.text), w.longestString, maxLine-len("},")
	if depth > 1 {
		room -= wrapAt // for alignment
	}
	w.text, fits = append(w.text, '{'), true
	for i := 0; fits && i < l.length; i++ {
		if i > 0 {
			w.text = append(w.text, ", "...)
		}
		prefix, v := l.item(i)
		w.text = append(w.text, prefix...)
		fits = w.value(v, 0) && len(w.text)-w.lineStart-w.longestString <= room
	}
	if !fits && depth > 0 {
		w.text, w.longestString, w.needsAligning = w.text[:start+1], longestString, w.needsAligning || l.isKeyed
		for i := range l.length {
			if i%l.perLine == 0 {
				w.newLine(depth + 1)
			} else {
				w.text = append(w.text, ' ')
			}
			prefix, v := l.item(i)
			w.text = append(w.text, prefix...)
			w.value(v, depth+1)
			w.text = append(w.text, ',')
		}
		w.newLine(depth)
	}
	w.text = append(w.text, '}')
	return fits
}

// typeOf is the type that a field's literal needs, if any.
func (w *rowWriter) typeOf(v table.Value) string {
	if v.Kind().IsWord() || v.Kind() == table.String || v.IsNil() {
		return ""
	}
	if w.types[v.Type()] == "" {
		var text strings.Builder
		w.err = errors.Join(w.err, jen.Var().Id("_").Add(w.spellWith(v.Type(), w.alias)).RenderWithFile(&text, w.File))
		w.types[v.Type()] = strings.TrimSpace(strings.TrimPrefix(text.String(), "var _ "))
	}
	return w.types[v.Type()]
}
