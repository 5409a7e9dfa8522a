package format

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// A column is a [table.Column] as a packed file stores it.
type column struct {
	typ    *table.Type
	number int

	words, null, length, start, text *part
	elem                             *column
	fields                           []*column
	inOnePiece                       bool // an array of bytes, each of which is a run of its data
}

// A part is one of the sequences that make up a column, and one line of a header.
type part struct {
	encoding
	level
	kind  table.Kind
	forms []form // that it could have instead
}

// columns numbers all the columns and parts of one file.
type columns struct {
	count int
	parts []*part
}

// add lays out the columns of a type, with nothing in them.
func (all *columns) add(t *table.Type, path string) *column {
	c := &column{typ: t, number: all.count}
	all.count++
	newPart := func(suffix string, kind table.Kind) *part {
		all.parts = append(all.parts, &part{level: level{column: len(all.parts), path: path + suffix}, kind: kind})
		return all.parts[len(all.parts)-1]
	}
	switch {
	case t.Kind.IsWord():
		c.words = newPart("", t.Kind)
	case t.Kind == table.String:
		c.length, c.start, c.text = newPart("/len", table.Uint32), newPart("/start", table.Uint32), newPart("/text", table.Uint8)
	case t.Kind == table.Slice:
		c.null, c.length, c.start = newPart("/nil", table.Bool), newPart("/len", table.Uint32), newPart("/start", table.Uint32)
	}
	if t.Elem != nil {
		c.elem = all.add(t.Elem, path+"[]")
	}
	for _, field := range t.Fields {
		c.fields = append(c.fields, all.add(field.Type, path+"."+field.Name))
	}
	return c
}

func (all *columns) describe(h *headerWriter) {
	for _, p := range all.parts {
		h.add("column", fmt.Sprintf("%s count=%d %s", p.path, p.Len(), p.describe(h, p.level)))
	}
}

// keyPath names the column of a stored input.
func keyPath(input int) string { return "key" + strconv.Itoa(input) }

// readColumns reads and checks count entries, so that reading any of them stays in
// bounds. It allocates nothing for the values.
func (h *header) readColumns(blob blobReader, keys []*table.Type, count int) (e entries, err error) {
	if count == anyCount {
		return e, malformed("slots")
	}
	r, all := columnReader{h, blob, table.MaxBytes}, new(columns)
	read := func(t *table.Type, path string) (c *table.Column) {
		if err == nil {
			if c, err = r.read(all.add(t, path), int64(count)); err == nil {
				err = table.Packed.CheckSize(c.Size(count))
			}
		}
		return c
	}
	e.count, e.answers = count, read(h.Answer, "answer")
	for i, t := range keys {
		e.keys = append(e.keys, read(t, keyPath(i)))
	}
	return e, err
}

// A columnReader stops once the columns claim more values than any table may have,
// since shared blocks let a small file claim a great many.
type columnReader struct {
	*header
	blob   blobReader
	budget int64
}

func (r *columnReader) read(c *column, count int64) (model *table.Column, err error) {
	if c.words != nil || c.length != nil {
		r.budget -= count
	}
	if r.budget < 0 || count > table.MaxBytes {
		return nil, table.ErrTooLarge
	}
	model = &table.Column{Type: c.typ}
	for _, into := range []struct {
		part     *part
		sequence *table.Sequence
	}{{c.words, &model.Words}, {c.null, &model.Nil}, {c.length, &model.Len}, {c.start, &model.Start}} {
		if into.part != nil {
			if *into.sequence, err = r.readPart(into.part, count); err != nil {
				return nil, err
			}
		}
	}
	switch c.typ.Kind {
	case table.String:
		model.Text, err = r.readText(c.text, model)
	case table.Array:
		model.Elem, err = r.read(c.elem, count*int64(c.typ.Len))
	case table.Slice:
		if count, err = countElements(model); err == nil {
			model.Elem, err = r.read(c.elem, count)
		}
	}
	for i := 0; err == nil && i < len(c.fields); i++ {
		model.Fields = append(model.Fields, nil)
		model.Fields[i], err = r.read(c.fields[i], count)
	}
	return model, err
}

const anyCount = -1

func (r *columnReader) readPart(p *part, want int64) (e encoding, err error) {
	line, _ := r.take("column")
	words := strings.Fields(line)
	if len(words) == 0 || words[0] != p.path {
		return nil, malformed("column " + p.path)
	}
	a := attributes{words[1:], r.blob}
	count, err := a.number("count")
	if err == nil && want != anyCount && int64(count) != want {
		err = fmt.Errorf("it has %d values where the inputs and lengths call for %d", count, want)
	}
	if err == nil && want == anyCount && slices.ContainsFunc(a.words, func(word string) bool { return word != "width=8" }) {
		err = errors.New("it is not plain bytes")
	}
	if err == nil {
		e, err = a.readEncoding(p.level, count, p.kind)
	}
	if err != nil {
		return nil, fmt.Errorf("column %s: %w", p.path, err)
	}
	if len(a.words) > 0 {
		return nil, malformed("column " + p.path)
	}
	return e, nil
}

func (r *columnReader) readText(p *part, strings *table.Column) ([]byte, error) {
	e, err := r.readPart(p, anyCount)
	if err != nil {
		return nil, err
	}
	text := e.blobs(p.level)[0].data
	for i := range strings.Len.Len() {
		if start, size := strings.Start.At(i), uint64(len(text)); start > size || strings.Len.At(i) > size-start {
			return nil, errors.New("a string runs past the end of its text")
		}
	}
	return text, nil
}

func countElements(slices *table.Column) (elements int64, err error) {
	for i := range slices.Len.Len() {
		length := slices.Len.At(i)
		if length > 0 && (slices.Nil.At(i) != 0 || slices.Start.At(i) != uint64(elements)) {
			return 0, errors.New("a slice's start or nil flag does not agree with the lengths")
		}
		elements += int64(min(length, table.MaxBytes+1))
	}
	return elements, nil
}
