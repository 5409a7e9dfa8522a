package encoding

import (
	"bytes"
	"fmt"
	"slices"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// flat is the encoding that stores each integer in turn, at one width:
//
//	width=2 base=-101
type flat struct {
	table.Ints
	kind table.Kind
}

// newFlat uses the least width that spans the values. It uses a base only where
// that saves width, since a base costs every lookup an addition.
func newFlat(c table.Column, kind table.Kind, widthFor widthRule) *flat {
	r := table.Extremes(c, kind)
	width := widthFor(r.Max - r.Min)
	isFullWidth := width >= kind.Bits()
	fitsWithoutBase := !kind.Less(r.Min, 0) && widthFor(r.Max) == width
	if isFullWidth || fitsWithoutBase {
		return storeAs(c, kind, width, 0)
	}
	return storeAs(c, kind, width, r.Min)
}

// storeAs copies a column at a width and from a base, unless it is in that form.
func storeAs(c table.Column, kind table.Kind, width int, base uint64) *flat {
	if same, ok := c.(*table.Ints); ok && same.Width == width && same.Base == base {
		return &flat{Ints: *same, kind: kind} // saves a copy of the largest columns
	}
	e := &flat{Ints: table.Ints{Width: width, Base: base}, kind: kind}
	e.Data = make([]byte, 0, table.DataLen(c.Len(), width))
	if bytes, ok := c.(*table.Ints); ok && bytes.Width == 8 && 8%width == 0 {
		e.appendBytes(bytes)
	}
	buffer := make([]uint64, min(c.Len(), 1<<10))
	for e.Count < c.Len() {
		words := buffer[:min(len(buffer), c.Len()-e.Count)]
		table.Read(c, kind, e.Count, words)
		e.AppendAll(words)
	}
	return e
}

// appendBytes is the quick way for the answers of most searches. It takes integers of 8 bits,
// for as long as they fill whole bytes of e.
func (e *flat) appendBytes(from *table.Ints) {
	perByte := 8 / e.Width
	offset := byte(from.Base - e.Base)
	e.Count = from.Count - from.Count%perByte
	for rest := from.Data[:e.Count]; len(rest) > 0; rest = rest[perByte:] {
		var packed byte
		for i, b := range rest[:perByte] {
			packed |= (b + offset) << (uint(i*e.Width) & 7)
		}
		e.Data = append(e.Data, packed)
	}
}

// plainBytes stores bytes as they are, so that a run of them is a substring.
func plainBytes(data []byte) *flat {
	return &flat{Ints: table.Ints{Count: len(data), Width: 8, Data: data}, kind: table.Uint8}
}

func widthAttribute(at Place) string {
	if at.depth > 0 {
		return "index"
	}
	return "width"
}

func (*flat) Loads() int { return 1 }

func (e *flat) Describe(h *header.Writer, at Place) string {
	if !isPowerOfTwo(e.Width) || e.Width > e.kind.Bits() {
		h.NeedsFormat(3)
	}
	text := fmt.Sprintf("%s=%d", widthAttribute(at), e.Width)
	if e.Base != 0 {
		text += " base=" + e.kind.Stored().Format(e.Base)
	}
	return text
}

// isArray reports whether the data is an array of integers in the Go file.
func (e *flat) isArray(at Place) bool {
	return at.InArrays && e.Width >= 8 && isPowerOfTwo(e.Width) && e.Count <= blob.MaxArrayValues
}

// storedKind is the type of one integer as it is loaded. An array shows negative numbers as such.
func (e *flat) storedKind(at Place) table.Kind {
	if e.isArray(at) && e.kind.IsSigned() && e.Width == e.kind.Bits() {
		return table.Signed(e.Width)
	}
	return table.Unsigned(e.Width)
}

func (e *flat) Blobs(at Place) []blob.Blob {
	return []blob.Blob{e.blobHolding(at, at.What+" for each "+at.each())}
}

// blobHolding adds to what the data holds how that is stored.
func (e *flat) blobHolding(at Place, holds string) blob.Blob {
	b := blob.Blob{Suffix: at.Suffix(), Meaning: holds, Data: e.Data}
	if e.Base != 0 {
		b.Meaning += ", as its distance from " + e.kind.Stored().Format(e.Base)
	}
	switch {
	case e.isArray(at):
		elem := e.storedKind(at)
		b.Array = &blob.Array{Elem: elem, Hex: at.Hex && !e.kind.IsSigned()}
	case e.Width == 1:
		b.Meaning += ". A value takes one bit, from the lowest of each byte on"
	case e.Width == 8:
		b.Meaning += ". A value takes one byte"
	default:
		b.Meaning += fmt.Sprintf(". A value takes %d bits, the lowest first", e.Width)
	}
	if !isPowerOfTwo(e.Width) { // the load of the last value may take in one more byte
		b.Data = append(slices.Clip(b.Data), 0)
	}
	return b
}

// readFlat reads the width, the base and the data. The result has no count yet, since
// the data may turn out to be blocks.
func (r *Reader) readFlat(at Place, count int, kind table.Kind) (*flat, error) {
	width, err := r.number(widthAttribute(at))
	if err != nil {
		return nil, err
	}
	if width == 0 || width > max(kind.Bits(), 8) || width > table.MaxOddWidth && width != 64 {
		return nil, fmt.Errorf("a width of %d bits does not fit %s", width, kind)
	}
	e := &flat{Ints: table.Ints{Width: width}, kind: kind}
	if at.depth == 0 && r.has("base") {
		if e.Base, err = kind.Stored().Parse(r.take("base")); err != nil {
			return nil, fmt.Errorf("its base: %w", err)
		}
	}
	e.Data, err = r.blobs(at.Suffix())
	switch {
	case err != nil && count == 0: // an empty blob may be left out
		return e, nil
	case err != nil:
		return nil, err
	}
	if !isPowerOfTwo(width) {
		var isPadded bool
		if e.Data, isPadded = bytes.CutSuffix(e.Data, []byte{0}); !isPadded {
			return nil, fmt.Errorf("data with a width of %d bits must end in a zero byte", width)
		}
	}
	return e, nil
}

// withCount returns the data as count integers, if it has just that many.
func (e *flat) withCount(count int) (Encoding, error) {
	if want := table.DataLen(count, e.Width); int64(len(e.Data)) != want {
		return nil, fmt.Errorf("it has %d bytes of data, but the header calls for %d", len(e.Data), want)
	}
	counted := *e
	counted.Count = count
	return &counted, nil
}

func (e *flat) keepsInOnePiece(int) bool { return e.Width == 8 && e.Base == 0 }

func (*flat) Position(_ *Loader, _ Place, i gocode.Operand) gocode.Operand { return i }
