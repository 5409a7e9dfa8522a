package format

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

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
func newFlat(s table.Sequence, kind table.Kind) *flat {
	r := table.Extremes(s, kind)
	e := &flat{table.Ints{Width: widthFor(r.Max - r.Min), Base: r.Min}, kind}
	if e.Width == kind.Bits() || !kind.Less(r.Min, 0) && widthFor(r.Max) == e.Width {
		e.Base = 0
	}
	if same, ok := s.(*table.Ints); ok && same.Width == e.Width && same.Base == e.Base {
		return &flat{*same, kind} // saves a copy of the largest columns
	}
	e.Data = make([]byte, 0, table.DataLen(s.Len(), e.Width))
	for i := range s.Len() {
		e.Append(kind.Wrap(s.At(i)))
	}
	return e
}

// plainBytes stores bytes as they are, so that a run of them is a substring.
func plainBytes(data []byte) *flat {
	return &flat{table.Ints{Count: len(data), Width: 8, Data: data}, table.Uint8}
}

// wholeBytes is plainBytes for a sequence.
func wholeBytes(s table.Sequence) *flat {
	if same, ok := s.(*table.Ints); ok && same.Width == 8 && same.Base == 0 {
		return plainBytes(same.Data)
	}
	data := make([]byte, s.Len())
	for i := range data {
		data[i] = byte(s.At(i))
	}
	return plainBytes(data)
}

// widthFor rounds up to a power of two, so that no read straddles two loads.
func widthFor(greatest uint64) int {
	width := 1
	for width < bits.Len64(greatest) {
		width *= 2
	}
	return width
}

func widthAttribute(at level) string {
	if at.depth > 0 {
		return "index"
	}
	return "width"
}

func (*flat) loads() int { return 1 }

func (e *flat) describe(_ *headerWriter, at level) string {
	text := fmt.Sprintf("%s=%d", widthAttribute(at), e.Width)
	if e.Base != 0 {
		text += " base=" + e.kind.Stored().Format(e.Base)
	}
	return text
}

func (e *flat) blobs(at level) []blob {
	return []blob{{role: at.role(), meaning: strings.Repeat("the block numbers of ", at.depth) + at.path, data: e.Data}}
}

// readFlat leaves the count to hold.
func (a *attributes) readFlat(at level, kind table.Kind) (e *flat, err error) {
	e = &flat{kind: kind}
	if e.Width, err = a.number(widthAttribute(at)); err != nil {
		return nil, err
	}
	if bits.OnesCount(uint(e.Width)) != 1 || e.Width > kind.Bits() {
		return nil, fmt.Errorf("a width of %d bits does not fit %s", e.Width, kind)
	}
	if at.depth == 0 && a.has("base") {
		if e.Base, err = kind.Stored().Parse(a.take("base")); err != nil {
			return nil, fmt.Errorf("its base: %w", err)
		}
	}
	e.Data, err = a.blob(at.role())
	return e, err
}

func (e *flat) hold(count int) error {
	if e.Count = count; int64(len(e.Data)) != table.DataLen(count, e.Width) {
		return fmt.Errorf("it has %d bytes of data, but the header calls for %d", len(e.Data), table.DataLen(count, e.Width))
	}
	return nil
}

func (e *flat) load(l *loader, at level, i operand) loaded { return e.loadFrom(l, at.role(), i) }

// loadFrom slices a string before it converts it, since the other way round would
// copy all of it under Go 1.21.
func (e *flat) loadFrom(l *loader, role string, i operand) loaded {
	size := e.Width / 8
	offset := func(plus int) *jen.Statement {
		if plus == 0 {
			return jen.Lit(size).Op("*").Add(i.term())
		}
		return jen.Lit(size).Op("*").Add(i.term()).Op("+").Lit(plus)
	}
	result := loaded{kind: table.Unsigned(e.Width), base: e.Base}
	switch {
	case size == 1:
		result.code = l.layout.byteAt(l.file, role, i.code)
	case size == 2 && l.style < tight, size == 4 && l.style < compact:
		terms := make([]*jen.Statement, size)
		for n := range terms {
			if terms[n] = jen.Id(result.kind.String()).Call(l.layout.byteAt(l.file, role, offset(n))); n > 0 {
				terms[n].Op("<<").Lit(8 * n)
			}
		}
		result.code = join("|", terms)
	case size > 1:
		bytes := l.layout.bytesAt(l.file, role, offset(0), offset(size))
		if l.style == tight {
			bytes = l.layout.bytesAt(l.file, role, offset(0), nil).Index(jen.Empty(), jen.Lit(size))
		}
		result.code = l.standard("encoding/binary", "LittleEndian").Dot("Uint" + strconv.Itoa(e.Width)).Call(jen.Index().Byte().Call(bytes))
	default:
		perByte := 8 / e.Width
		shift := i.term().Op("&").Lit(perByte - 1)
		if e.Width > 1 {
			shift.Op("*").Lit(e.Width)
		}
		holder := l.layout.byteAt(l.file, role, i.term().Op(">>").Lit(bits.TrailingZeros(uint(perByte))))
		result.code = holder.Op(">>").Parens(shift).Op("&").Lit(1<<e.Width - 1)
	}
	return result
}
