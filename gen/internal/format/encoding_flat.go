package format

import (
	"bytes"
	"fmt"
	"slices"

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
func newFlat(s table.Sequence, kind table.Kind, widthFor widthRule) *flat {
	r := table.Extremes(s, kind)
	width := widthFor(r.Max - r.Min)
	isFullWidth := width >= kind.Bits()
	fitsWithoutBase := !kind.Less(r.Min, 0) && widthFor(r.Max) == width
	if isFullWidth || fitsWithoutBase {
		return storeAs(s, kind, width, 0)
	}
	return storeAs(s, kind, width, r.Min)
}

// storeAs copies a sequence at a width and from a base, unless it is in that form.
func storeAs(s table.Sequence, kind table.Kind, width int, base uint64) *flat {
	if same, ok := s.(*table.Ints); ok && same.Width == width && same.Base == base {
		return &flat{Ints: *same, kind: kind} // saves a copy of the largest columns
	}
	e := &flat{Ints: table.Ints{Width: width, Base: base}, kind: kind}
	e.Data = make([]byte, 0, table.DataLen(s.Len(), width))
	for i := range s.Len() {
		e.Append(kind.Wrap(s.At(i)))
	}
	return e
}

// plainBytes stores bytes as they are, so that a run of them is a substring.
func plainBytes(data []byte) *flat {
	return &flat{Ints: table.Ints{Count: len(data), Width: 8, Data: data}, kind: table.Uint8}
}

func widthAttribute(at level) string {
	if at.depth > 0 {
		return "index"
	}
	return "width"
}

func (*flat) loads() int { return 1 }

func (e *flat) describe(h *headerWriter, at level) string {
	if !isPowerOfTwo(e.Width) || e.Width > e.kind.Bits() {
		h.needsFormat(3)
	}
	text := fmt.Sprintf("%s=%d", widthAttribute(at), e.Width)
	if e.Base != 0 {
		text += " base=" + e.kind.Stored().Format(e.Base)
	}
	return text
}

// isArray reports whether the data is an array of integers in the source.
func (e *flat) isArray(at level) bool {
	return at.inArrays && e.Width >= 8 && e.Count <= maxArrayValues
}

// storedKind is the type of one integer as it is loaded. An array shows negative numbers as such.
func (e *flat) storedKind(at level) table.Kind {
	if e.isArray(at) && e.kind.IsSigned() && e.Width == e.kind.Bits() {
		return table.Signed(e.Width)
	}
	return table.Unsigned(e.Width)
}

func (e *flat) blobs(at level) []blob {
	return []blob{e.blob(at, at.what+" for each "+at.each())}
}

// blob adds to what the data holds how that is stored.
func (e *flat) blob(at level, holds string) blob {
	b := blob{role: at.role(), meaning: holds, data: e.Data}
	if e.Base != 0 {
		b.meaning += ", as its distance from " + e.kind.Stored().Format(e.Base)
	}
	switch {
	case e.isArray(at):
		elem := e.storedKind(at)
		b.array = &arrayShape{elem: elem, hex: at.hex && !e.kind.IsSigned()}
	case e.Width == 1:
		b.meaning += ". A value takes one bit, from the lowest of each byte on"
	case e.Width == 8:
		b.meaning += ". A value takes one byte"
	default:
		b.meaning += fmt.Sprintf(". A value takes %d bits, the lowest first", e.Width)
	}
	if !isPowerOfTwo(e.Width) { // the load of the last value may take in one more byte
		b.data = append(slices.Clip(b.data), 0)
	}
	return b
}

// readFlat reads the width, the base and the data. The result has no count yet, since
// the data may turn out to be blocks.
func (a *attributeReader) readFlat(at level, kind table.Kind) (*flat, error) {
	width, err := a.number(widthAttribute(at))
	if err != nil {
		return nil, err
	}
	if width == 0 || width > max(kind.Bits(), 8) || width > table.MaxOddWidth && width != 64 {
		return nil, fmt.Errorf("a width of %d bits does not fit %s", width, kind)
	}
	e := &flat{Ints: table.Ints{Width: width}, kind: kind}
	if at.depth == 0 && a.has("base") {
		if e.Base, err = kind.Stored().Parse(a.take("base")); err != nil {
			return nil, fmt.Errorf("its base: %w", err)
		}
	}
	if e.Data, err = a.blobs(at.role()); err != nil {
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
func (e *flat) withCount(count int) (encoding, error) {
	if want := table.DataLen(count, e.Width); int64(len(e.Data)) != want {
		return nil, fmt.Errorf("it has %d bytes of data, but the header calls for %d", len(e.Data), want)
	}
	counted := *e
	counted.Count = count
	return &counted, nil
}

func (e *flat) keepsWhole(int) bool { return e.Width == 8 && e.Base == 0 }

func (*flat) position(_ *loadWriter, _ level, i operand) operand { return i }
