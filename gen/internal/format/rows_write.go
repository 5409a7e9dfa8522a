package format

import (
	"bytes"
	"errors"
	"go/format"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// writeArray returns the declaration of the rows, after an empty line.
func (r *rows) writeArray(file codeWriter) ([]byte, error) {
	w := &rowWriter{
		file:      file,
		types:     map[*table.Type]string{},
		constants: map[[2]string]string{},
		most:      r.mostText,
		areSpans:  r.areSpans,
	}
	for entry := range r.Count {
		var keys []table.Value
		for _, values := range r.Keys {
			keys = append(keys, values.At(entry))
		}
		w.row(r.label(file.Inputs, entry), keys, r.Answers.At(entry))
		if w.isTooLong() {
			return nil, errRowsTooLong
		}
		w.setAside()
	}
	if r.Count > 0 {
		w.newLine(0)
	}
	if w.err != nil {
		return nil, w.err
	}
	doc := "" // labels tell what the rows of ranges are
	if r.Keys != nil {
		doc = naming.Helper(file.Name, "rows") + " holds the entries, in ascending order of their keys."
	}
	array := file.Fill(`var _rows = [...]$Row{}`, holes{"Row": r.rowType(file)})
	empty, err := file.Text(gocode.Documented(doc, array))
	if err != nil {
		return nil, err
	}
	empty, err = gocode.WrapCode(empty)
	opening := bytes.TrimSuffix(bytes.TrimSpace(empty), []byte("}"))
	pieces := slices.Concat([][]byte{[]byte("\n"), opening}, w.earlier, [][]byte{w.text, []byte("}\n")})
	return slices.Concat(pieces...), err
}

// A rowWriter writes rows as text in gofmt's layout, since a formatter would take
// most of the time and memory of a large table.
type rowWriter struct {
	file      codeWriter
	types     map[*table.Type]string // as they are spelt
	constants map[[2]string]string   // the same, by package and name
	text      []byte
	earlier   [][]byte // rows, which text no longer has
	most      int      // bytes that text may have
	err       error
	areSpans  bool

	lineStart     int  // in text
	longestString int  // on the line, which does not count towards its length
	needsAligning bool // the row has fields on lines of their own
}

// A list is what goes between braces.
type list struct {
	length   int
	item     func(i int) (prefix string, v table.Value)
	perLine  int // if it has to wrap
	hasNames bool
}

// row writes one entry. Its label comes first and in a block comment, the one form
// that gofmt does not align with its neighbours.
func (w *rowWriter) row(label string, keys []table.Value, answer table.Value) {
	start := len(w.text)
	w.newLine(1)
	if label != "" {
		w.write("/* " + label + " */ ")
	}
	if keys == nil {
		w.value(answer, 1)
	} else {
		values := append(slices.Clip(keys), answer)
		item := func(i int) (string, table.Value) { return w.typeOf(values[i]), values[i] }
		w.wrapped(list{length: len(values), item: item, perLine: 1}, 1)
	}
	w.write(",")
	if w.needsAligning && !w.isTooLong() {
		w.alignFrom(start)
		w.needsAligning = false
	}
}

// alignFrom has gofmt line up the fields of the row that starts there.
func (w *rowWriter) alignFrom(start int) {
	before, after := []byte("package p\n\nvar _ = T{"), []byte("\n}\n")
	aligned, err := format.Source(slices.Concat(before, w.text[start:], after))
	w.err = errors.Join(w.err, err)
	aligned = bytes.TrimSuffix(bytes.TrimPrefix(aligned, before), after)
	w.text = append(w.text[:start], aligned...)
}

// setAside starts a new text after a row, once there is much. Growing one would double the
// peak memory.
func (w *rowWriter) setAside() {
	const pieceBytes = 1 << 20
	if len(w.text) > pieceBytes {
		w.earlier = append(w.earlier, w.text)
		w.most -= len(w.text)
		w.text = nil
	}
}

func (w *rowWriter) isTooLong() bool { return len(w.text) > w.most }

func (w *rowWriter) write(text string) { w.text = append(w.text, text...) }

func (w *rowWriter) newLine(depth int) {
	w.write("\n")
	w.lineStart = len(w.text)
	w.longestString = 0
	w.write(strings.Repeat("\t", depth))
}

// value writes v at a depth of indentation, on as many lines as it needs. It leaves
// out the type, as an element of an array or a slice may.
func (w *rowWriter) value(v table.Value, depth int) {
	if hasBraces(v) {
		w.wrapped(w.listOf(v), depth)
	} else {
		w.leaf(v, depth)
	}
}

func hasBraces(v table.Value) bool {
	return !v.Kind().IsWord() && v.Kind() != table.String && !v.IsNil()
}

// leaf writes a value without braces. A very long string takes several lines.
func (w *rowWriter) leaf(v table.Value, depth int) {
	switch {
	case v.Kind().IsWord():
		w.write(w.word(v))
	case v.Kind() == table.String:
		start := len(w.text)
		w.text = gocode.AppendString(w.text, v.Text(), depth+1)
		w.longestString = max(w.longestString, len(w.text)-start)
	default:
		w.write("nil")
	}
}

// listOf returns the fields or the elements of v.
func (w *rowWriter) listOf(v table.Value) list {
	if v.Kind() == table.Struct {
		field := func(i int) (string, table.Value) {
			return v.Type().Fields[i].Name + ": " + w.typeOf(v.Field(i)), v.Field(i)
		}
		return list{length: v.Parts(), item: field, perLine: 1, hasNames: true}
	}
	element := func(i int) (string, table.Value) { return "", v.Elem(i) }
	if v.Type().Elem.Kind.IsWord() {
		return list{length: v.Len(), item: element, perLine: gocode.NumbersPerLine}
	}
	return list{length: v.Len(), item: element, perLine: 1}
}

// wrapped writes a list on the current line if it fits, and otherwise on several.
func (w *rowWriter) wrapped(l list, depth int) {
	room := gocode.MaxLine - len("},")
	if depth > 1 {
		room -= gocode.WrapAt // for the spaces that align fields
	}
	start := len(w.text)
	if fits := w.tryOneLine(l, room); fits {
		return
	}
	w.text = w.text[:start]
	w.needsAligning = w.needsAligning || l.hasNames
	w.write("{")
	for i := 0; i < l.length && !w.isTooLong(); i++ {
		if i%l.perLine == 0 {
			w.newLine(depth + 1)
		} else {
			w.write(" ")
		}
		prefix, v := l.item(i)
		w.write(prefix)
		w.value(v, depth+1)
		w.write(",")
	}
	w.newLine(depth)
	w.write("}")
}

// tryOneLine writes a list, but gives up as soon as the line is longer than room.
func (w *rowWriter) tryOneLine(l list, room int) (fits bool) {
	w.write("{")
	for i := range l.length {
		if i > 0 {
			w.write(", ")
		}
		prefix, v := l.item(i)
		w.write(prefix)
		if v.Kind() == table.String && v.Len() > gocode.MaxLiteral {
			return false
		}
		if !hasBraces(v) {
			w.leaf(v, 0)
		} else if fits := w.tryOneLine(w.listOf(v), room); !fits {
			return false
		}
		if len(w.text)-w.lineStart-w.longestString > room {
			return false
		}
	}
	w.write("}")
	return true
}

// typeOf is the type that a field's literal needs, if any.
func (w *rowWriter) typeOf(v table.Value) string {
	if !hasBraces(v) {
		return ""
	}
	if w.types[v.Type()] == "" {
		spelling, err := w.file.TypeOnOneLine(v.Type())
		w.err = errors.Join(w.err, err)
		w.types[v.Type()] = spelling
	}
	return w.types[v.Type()]
}
