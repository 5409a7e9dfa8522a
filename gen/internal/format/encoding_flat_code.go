package format

import (
	"math/bits"
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

func (e *flat) load(w *loadWriter, at level, i operand) loaded {
	result := loaded{kind: e.storedKind(at), base: e.Base}
	switch {
	case e.isArray(at):
		result.code = w.layout.byteAt(w.codeWriter, at.role(), i.code)
	case isPowerOfTwo(e.Width):
		result.code = e.loadFromString(w, at.role(), i)
	default:
		result.code, result.kind = e.loadOddWidth(w, at.role(), i)
	}
	return result
}

// loadFromString reads an integer whose width is a power of two.
func (e *flat) loadFromString(w *loadWriter, role string, i operand) code {
	if e.Width == 8 {
		return w.layout.byteAt(w.codeWriter, role, i.code)
	}
	i = w.repeatable(i)
	if e.Width < 8 {
		return e.loadBits(w, role, i)
	}
	size := e.Width / 8
	start := gocode.Join("*", gocode.Int(size), i.term())
	if e.Width == 16 {
		return w.joinBytes(role, start, size)
	}
	return w.Fill(loadLittleEndian, holes{
		"Uint":  gocode.Name("Uint" + strconv.Itoa(e.Width)),
		"bytes": w.layout.bytesAt(w.codeWriter, role, start, gocode.Join("+", start, gocode.Int(size))),
	})
}

// loadLittleEndian costs the inliner less than four shifts do. It slices a string before it
// converts it, since the other way round would copy all of it under Go 1.21.
const loadLittleEndian = `binary.LittleEndian.$Uint([]byte($bytes))`

// joinBytes reads so many bytes as one integer: uint16(data[at]) | uint16(data[at+1])<<8.
func (w codeWriter) joinBytes(role string, start code, count int) code {
	unsigned := gocode.Name(table.Unsigned(8 * count).String())
	terms := []code{gocode.Call(unsigned, w.layout.byteAt(w, role, start))}
	for n := 1; n < count; n++ {
		next := gocode.Call(unsigned, w.layout.byteAt(w, role, gocode.Join("+", start, gocode.Int(n))))
		terms = append(terms, gocode.Join("<<", next, gocode.Int(8*n)))
	}
	return gocode.Join("|", terms...)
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

// The number of an integer's first bit is a uint, since it may not fit an int on a 32-bit target.
const (
	firstBit      = `uint($i) * $width`
	cutOutOfBytes = `($bytes) >> ($bit & 7) & $mask`
)

// loadOddWidth reads an integer that may start anywhere in a byte, and tells its type.
func (e *flat) loadOddWidth(w *loadWriter, role string, i operand) (code, table.Kind) {
	step := min(e.Width&-e.Width, 8) // every start is a multiple of this
	latestStart := 8 - step
	count := ceilDiv(latestStart+e.Width, 8)
	bit := w.assign(w.Fill(firstBit, holes{"i": i.code, "width": gocode.Int(e.Width)}))
	return w.Fill(cutOutOfBytes, holes{
		"bytes": w.joinBytes(role, bit.with(">>", 3).code, count),
		"bit":   bit.code,
		"mask":  gocode.Word(table.Uint64, 1<<e.Width-1),
	}), table.Unsigned(8 * count)
}
