package encoding

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// A Reader reads the "name=value" attributes on a column's header line.
type Reader struct {
	attributes []string // that are left
	blobs      blob.Reader
}

// NewReader takes the attributes of one column, and the table's blobs.
func NewReader(attributes []string, blobs blob.Reader) *Reader {
	return &Reader{attributes: attributes, blobs: blobs}
}

// Column reads a column of a kind, which must have want integers.
func (r *Reader) Column(at Place, kind table.Kind, want int64) (table.Column, error) {
	count, err := r.number("count")
	if err != nil {
		return nil, r.finish(at, err)
	}
	if int64(count) != want {
		return nil, r.finish(at, fmt.Errorf("it has %d values where the inputs and lengths call for %d", count, want))
	}
	e, err := r.readEncoding(at, count, kind)
	return e, r.finish(at, err)
}

// Text reads the bytes of strings, however many there are.
func (r *Reader) Text(at Place) ([]byte, error) {
	count, err := r.number("count")
	if err != nil {
		return nil, r.finish(at, err)
	}
	if !slices.Equal(r.attributes, []string{"width=8"}) {
		return nil, r.finish(at, errors.New("it is not plain bytes"))
	}
	e, err := r.readEncoding(at, count, table.Uint8)
	if err != nil {
		return nil, r.finish(at, err)
	}
	return e.Blobs(at)[0].Data, nil
}

// finish names the column in an error, and refuses attributes that are left.
func (r *Reader) finish(at Place, err error) error {
	if err != nil {
		return fmt.Errorf("column %s: %w", at.Path, err)
	}
	if len(r.attributes) > 0 {
		return header.Malformed("column " + at.Path)
	}
	return nil
}

// readEncoding reads and checks count integers of a kind.
func (r *Reader) readEncoding(at Place, count int, kind table.Kind) (Encoding, error) {
	switch {
	case at.depth == 0 && r.has("minus"):
		return r.readDifference(at, count, kind)
	case at.depth == 0 && r.has("curve"):
		return r.readCurve(at, count, kind)
	case at.depth == 0 && r.has("keep"):
		return r.readTail(at, count, kind)
	}
	data, err := r.readFlat(at, count, kind)
	if err != nil {
		return nil, err
	}
	if r.has("block") {
		return r.readBlocks(at, count, data)
	}
	return data.withCount(count)
}

// has reports whether the next attribute has a name.
func (r *Reader) has(name string) bool {
	return len(r.attributes) > 0 && strings.HasPrefix(r.attributes[0], name+"=")
}

// take consumes the next attribute and returns its value, or "" if it has another name.
func (r *Reader) take(name string) string {
	if !r.has(name) {
		return ""
	}
	value := strings.TrimPrefix(r.attributes[0], name+"=")
	r.attributes = r.attributes[1:]
	return value
}

// numberBits keeps the sum of two numbers within an int on any target.
const numberBits = 30

// number is take for a count or a size.
func (r *Reader) number(name string) (int, error) {
	n, err := strconv.ParseUint(r.take(name), 10, numberBits)
	if err != nil {
		return 0, fmt.Errorf("its %s is missing or malformed", name)
	}
	return int(n), nil
}
