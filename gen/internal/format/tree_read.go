package format

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// maxValuesInSlots allows for spare slots, which are up to half of a table with few keys.
const maxValuesInSlots = 3 * table.MaxBytes

// A columnReader reads the columns of a packed table. It checks them, so that
// reading any value stays in bounds, and allocates nothing for the values.
type columnReader struct {
	header *headerReader
	blobs  blob.Reader
	trees  forest
	// valuesLeft stops a file that claims more values than any table may have, as
	// shared blocks let a small one do.
	valuesLeft int64
}

// readColumns reads count entries, with stored inputs of the types in keys.
func (h *headerReader) readColumns(blobs blob.Reader, keys []*table.Type, count int) (lookup.Entries, error) {
	if count == lookup.AnyCount {
		return lookup.Entries{}, header.Malformed("slots")
	}
	r := &columnReader{header: h, blobs: blobs, valuesLeft: table.MaxBytes}
	guides := h.domain.Guides()
	if keys != nil || guides != nil {
		r.valuesLeft = maxValuesInSlots
	}
	answers, err := r.readAnswers(count)
	if err != nil {
		return lookup.Entries{}, err
	}
	stored := lookup.Entries{Count: count, Answers: answers, ReadBlob: blobs}
	for i, t := range keys {
		key, err := r.read(r.trees.add(t, keyPath(i), ""), int64(count))
		if err != nil {
			return lookup.Entries{}, err
		}
		stored.Keys = append(stored.Keys, key)
	}
	for _, g := range guides {
		if g.Values, err = r.readColumn(r.trees.addGuide(g).words, int64(g.Count)); err != nil {
			return lookup.Entries{}, err
		}
		stored.Guides = append(stored.Guides, g)
	}
	return stored, nil
}

// readAnswers reads one for each of count entries, though the file may have each distinct one only once.
func (r *columnReader) readAnswers(count int) (*table.Values, error) {
	answers := r.trees.add(r.header.Answer, answerPath, "")
	line, areShared := r.header.Take("distinct")
	if !areShared {
		return r.read(answers, int64(count))
	}
	distinct, err := strconv.Atoi(line)
	if err != nil || distinct < 1 || distinct > count {
		return nil, header.Malformed("distinct")
	}
	rows, err := r.read(answers, int64(distinct))
	if err != nil {
		return nil, err
	}
	numbers, err := r.readColumn(r.trees.addRows(""), int64(count))
	if err != nil {
		return nil, err
	}
	if greatest := table.Extremes(numbers, table.Uint32).Max; greatest >= uint64(distinct) {
		return nil, fmt.Errorf("an entry has answer %d of %d", greatest, distinct)
	}
	if rows.BytesAt(count, table.IndexesIn(numbers)) > table.MaxBytes {
		return nil, table.ErrTooLarge
	}
	return rows.Gather(count, table.IndexesIn(numbers)), nil
}

// read reads count values of a tree.
func (r *columnReader) read(t *tree, count int64) (*table.Values, error) {
	if t.words != nil || t.length != nil {
		r.valuesLeft -= count
	}
	if r.valuesLeft < 0 || count > maxValuesInSlots {
		return nil, table.ErrTooLarge
	}
	model := &table.Values{Type: t.typ}
	var err error
	switch t.typ.Kind {
	case table.String:
		err = r.readStrings(t, count, model)
	case table.Slice:
		err = r.readSlices(t, count, model)
	case table.Array:
		model.Elem, err = r.read(t.elem, count*int64(t.typ.Len))
	case table.Struct:
		model.Fields, err = r.readFields(t, count)
	default:
		model.Words, err = r.readColumn(t.words, count)
	}
	return model, err
}

func (r *columnReader) readFields(t *tree, count int64) ([]*table.Values, error) {
	var fields []*table.Values
	for _, inner := range t.fields {
		field, err := r.read(inner, count)
		if err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// readPlaces reads where each string or slice is.
func (r *columnReader) readPlaces(t *tree, count int64, into *table.Values) (err error) {
	into.Len, err = r.readColumn(t.length, count)
	if err != nil {
		return err
	}
	into.Start, err = r.readColumn(t.start, count)
	return err
}

func (r *columnReader) readStrings(t *tree, count int64, into *table.Values) error {
	if err := r.readPlaces(t, count, into); err != nil {
		return err
	}
	text, err := r.readText(t.text)
	if err != nil {
		return err
	}
	into.Text = text
	size := uint64(len(into.Text))
	for i := range into.Len.Len() {
		if start := into.Start.At(i); start > size || into.Len.At(i) > size-start {
			return errors.New("a string runs past the end of its text")
		}
	}
	return nil
}

func (r *columnReader) readSlices(t *tree, count int64, into *table.Values) (err error) {
	into.Nil, err = r.readColumn(t.null, count)
	if err != nil {
		return err
	}
	if err := r.readPlaces(t, count, into); err != nil {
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
	into.Elem, err = r.read(t.elem, elements)
	return err
}

// attributesOf reads a column's line of the header, and returns what follows its path.
func (r *columnReader) attributesOf(c *column) (*encoding.Reader, error) {
	line, _ := r.header.Take("column")
	fields := strings.Fields(line)
	if len(fields) == 0 || fields[0] != c.Path {
		return nil, header.Malformed("column " + c.Path)
	}
	return encoding.NewReader(fields[1:], r.blobs), nil
}

// readColumn reads a column that must have count integers.
func (r *columnReader) readColumn(c *column, count int64) (table.Column, error) {
	attributes, err := r.attributesOf(c)
	if err != nil {
		return nil, err
	}
	return attributes.Column(c.Place, c.kind, count)
}

// readText reads the column of a string's bytes.
func (r *columnReader) readText(c *column) ([]byte, error) {
	attributes, err := r.attributesOf(c)
	if err != nil {
		return nil, err
	}
	return attributes.Text(c.Place)
}
