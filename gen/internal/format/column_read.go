package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// anyCount stands for a count that only the data can tell.
const anyCount = -1

// maxValuesInSlots allows for spare slots, which are up to half of a table with few keys.
const maxValuesInSlots = 3 * table.MaxBytes

// A columnReader reads the columns of a packed table. It checks them, so that
// reading any value stays in bounds, and allocates nothing for the values.
type columnReader struct {
	header *headerReader
	blobs  blobReader
	shapes columns
	// valuesLeft stops a file that claims more values than any table may have, as
	// shared blocks let a small one do.
	valuesLeft int64
}

// readColumns reads count entries, with stored inputs of the types in keys.
func (h *headerReader) readColumns(blobs blobReader, keys []*table.Type, count int) (entries, error) {
	if count == anyCount {
		return entries{}, malformed("slots")
	}
	r := &columnReader{header: h, blobs: blobs, valuesLeft: table.MaxBytes}
	if keys != nil {
		r.valuesLeft = maxValuesInSlots
	}
	answers, err := r.read(r.shapes.add(h.Answer, answerPath, ""), int64(count))
	if err != nil {
		return entries{}, err
	}
	stored := entries{count: count, answers: answers}
	for i, t := range keys {
		key, err := r.read(r.shapes.add(t, keyPath(i), ""), int64(count))
		if err != nil {
			return entries{}, err
		}
		stored.keys = append(stored.keys, key)
	}
	return stored, nil
}

// read reads count values of a column, and the columns inside it.
func (r *columnReader) read(c *column, count int64) (*table.Column, error) {
	if c.words != nil || c.length != nil {
		r.valuesLeft -= count
	}
	if r.valuesLeft < 0 || count > maxValuesInSlots {
		return nil, table.ErrTooLarge
	}
	model := &table.Column{Type: c.typ}
	var err error
	switch c.typ.Kind {
	case table.String:
		err = r.readStrings(c, count, model)
	case table.Slice:
		err = r.readSlices(c, count, model)
	case table.Array:
		model.Elem, err = r.read(c.elem, count*int64(c.typ.Len))
	case table.Struct:
		model.Fields, err = r.readFields(c, count)
	default:
		model.Words, err = r.readPart(c.words, count)
	}
	return model, err
}

func (r *columnReader) readFields(c *column, count int64) ([]*table.Column, error) {
	var fields []*table.Column
	for _, shape := range c.fields {
		field, err := r.read(shape, count)
		if err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// readSpans reads where each string or slice is.
func (r *columnReader) readSpans(c *column, count int64, into *table.Column) (err error) {
	into.Len, err = r.readPart(c.length, count)
	if err != nil {
		return err
	}
	into.Start, err = r.readPart(c.start, count)
	return err
}

func (r *columnReader) readStrings(c *column, count int64, into *table.Column) error {
	if err := r.readSpans(c, count, into); err != nil {
		return err
	}
	text, err := r.readPart(c.text, anyCount)
	if err != nil {
		return err
	}
	into.Text = text.blobs(c.text.level)[0].data
	size := uint64(len(into.Text))
	for i := range into.Len.Len() {
		if start := into.Start.At(i); start > size || into.Len.At(i) > size-start {
			return errors.New("a string runs past the end of its text")
		}
	}
	return nil
}

func (r *columnReader) readSlices(c *column, count int64, into *table.Column) (err error) {
	into.Nil, err = r.readPart(c.null, count)
	if err != nil {
		return err
	}
	if err := r.readSpans(c, count, into); err != nil {
		return err
	}
	var elements int64
	for i := range into.Len.Len() {
		length := into.Len.At(i)
		if length > 0 && (into.Nil.At(i) != 0 || into.Start.At(i) != uint64(elements)) {
			return errors.New("a slice's start or nil flag does not agree with the lengths")
		}
		elements += int64(min(length, maxValuesInSlots+1)) // so that the sum cannot overflow
	}
	into.Elem, err = r.read(c.elem, elements)
	return err
}

// readPart reads a part's line of the header, and its blobs. It must have want
// values, or with anyCount be plain bytes.
func (r *columnReader) readPart(p *part, want int64) (encoding, error) {
	line, _ := r.header.take("column")
	words := strings.Fields(line)
	if len(words) == 0 || words[0] != p.path {
		return nil, malformed("column " + p.path)
	}
	attributes := &attributeReader{words: words[1:], blobs: r.blobs}
	e, err := attributes.readPart(p, want)
	if err != nil {
		return nil, fmt.Errorf("column %s: %w", p.path, err)
	}
	if len(attributes.words) > 0 {
		return nil, malformed("column " + p.path)
	}
	return e, nil
}

func (a *attributeReader) readPart(p *part, want int64) (encoding, error) {
	count, err := a.number("count")
	switch {
	case err != nil:
		return nil, err
	case want == anyCount && slices.ContainsFunc(a.words, func(word string) bool { return word != "width=8" }):
		return nil, errors.New("it is not plain bytes")
	case want != anyCount && int64(count) != want:
		return nil, fmt.Errorf("it has %d values where the inputs and lengths call for %d", count, want)
	}
	return a.readEncoding(p.level, count, p.kind)
}
