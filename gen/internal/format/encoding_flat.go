package format

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/format/gocode"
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
	e := &flat{Ints: table.Ints{Width: widthFor(r.Max - r.Min), Base: r.Min}, kind: kind}
	isFullWidth := e.Width == kind.Bits()
	fitsWithoutBase := !kind.Less(r.Min, 0) && widthFor(r.Max) == e.Width
	if isFullWidth || fitsWithoutBase {
		e.Base = 0
	}
	if same, ok := s.(*table.Ints); ok && same.Width == e.Width && same.Base == e.Base {
		return &flat{Ints: *same, kind: kind} // saves a copy of the largest columns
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

// widthFor is the bits that hold values up to greatest. It rounds up to a power of
// two, so that no read straddles two loads.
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
	meaning := strings.Repeat("the block numbers of ", at.depth) + at.path
	return []blob{{role: at.role(), meaning: meaning, data: e.Data}}
}

// readFlat reads the width, the base and the data. The result has no count yet, since
// the data may turn out to be blocks.
func (a *attributeReader) readFlat(at level, kind table.Kind) (*flat, error) {
	width, err := a.number(widthAttribute(at))
	if err != nil {
		return nil, err
	}
	if !isPowerOfTwo(width) || width > kind.Bits() {
		return nil, fmt.Errorf("a width of %d bits does not fit %s", width, kind)
	}
	e := &flat{Ints: table.Ints{Width: width}, kind: kind}
	if at.depth == 0 && a.has("base") {
		if e.Base, err = kind.Stored().Parse(a.take("base")); err != nil {
			return nil, fmt.Errorf("its base: %w", err)
		}
	}
	e.Data, err = a.blobs(at.role())
	return e, err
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

func (e *flat) load(w *loadWriter, at level, i operand) loaded { return e.loadFrom(w, at.role(), i) }

// loadFrom is load for the blob with a role.
func (e *flat) loadFrom(w *loadWriter, role string, i operand) loaded {
	result := loaded{kind: table.Unsigned(e.Width), base: e.Base}
	switch {
	case e.Width < 8:
		result.code = e.loadBits(w, role, i)
	case e.Width == 8:
		result.code = w.layout.byteAt(w.codeWriter, role, i.code)
	case e.Width == 16 && w.style != tight, e.Width == 32 && w.style == quick:
		result.code = e.loadByShifting(w, role, i)
	default:
		result.code = e.loadByLibrary(w, role, i)
	}
	return result
}

// loadBits reads an integer that shares its byte with others.
func (e *flat) loadBits(w *loadWriter, role string, i operand) code {
	w.Uses(gocode.SignedShifts)
	perByte := 8 / e.Width
	shift := i.with("&", perByte-1).code
	if e.Width > 1 {
		shift = gocode.Join("*", shift, gocode.Int(e.Width))
	}
	return w.Fill(`$byte >> ($shift) & $mask`, holes{
		"byte":  w.layout.byteAt(w.codeWriter, role, i.with(">>", bits.TrailingZeros(uint(perByte))).code),
		"shift": shift,
		"mask":  gocode.Int(1<<e.Width - 1),
	})
}

// offsetOf is where byte n of integer i is.
func (e *flat) offsetOf(i operand, n int) code {
	start := gocode.Join("*", gocode.Int(e.Width/8), i.term())
	if n == 0 {
		return start
	}
	return gocode.Join("+", start, gocode.Int(n))
}

// loadByShifting joins single bytes, as in uint16(data[2*i]) | uint16(data[2*i+1])<<8.
func (e *flat) loadByShifting(w *loadWriter, role string, i operand) code {
	unsigned := gocode.Name(table.Unsigned(e.Width).String())
	terms := make([]code, e.Width/8)
	for n := range terms {
		terms[n] = gocode.Call(unsigned, w.layout.byteAt(w.codeWriter, role, e.offsetOf(i, n)))
		if n > 0 {
			terms[n] = gocode.Join("<<", terms[n], gocode.Int(8*n))
		}
	}
	return gocode.Join("|", terms...)
}

// loadLittleEndian slices a string before it converts it, since the other way round
// would copy all of it under Go 1.21.
const loadLittleEndian = `binary.LittleEndian.$Uint([]byte($bytes))`

func (e *flat) loadByLibrary(w *loadWriter, role string, i operand) code {
	bytes := w.layout.bytesAt(w.codeWriter, role, e.offsetOf(i, 0), e.offsetOf(i, e.Width/8))
	if w.style == tight {
		rest := w.layout.bytesAt(w.codeWriter, role, e.offsetOf(i, 0), nil)
		bytes = w.Fill(`$rest[:$size]`, holes{"rest": rest, "size": gocode.Int(e.Width / 8)})
	}
	return w.Fill(loadLittleEndian, holes{"Uint": gocode.Name("Uint" + strconv.Itoa(e.Width)), "bytes": bytes})
}
