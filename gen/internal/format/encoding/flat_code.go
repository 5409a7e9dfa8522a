package encoding

import (
	"math/bits"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

func (e *flat) Load(w *Loader, at Place, i gocode.Operand) Loaded {
	result := Loaded{kind: e.storedKind(at), base: e.Base}
	switch {
	case e.isArray(at):
		result.code = w.store.ByteAt(at.Suffix(), i)
	case isPowerOfTwo(e.Width):
		result.code = e.loadFromString(w, at.Suffix(), i)
	default:
		result.code, result.kind = e.loadOddWidth(w, at.Suffix(), i)
	}
	return result
}

// loadFromString reads an integer whose width is a power of two.
func (e *flat) loadFromString(w *Loader, suffix string, i gocode.Operand) code {
	if e.Width == 8 {
		return w.store.ByteAt(suffix, i)
	}
	i = w.repeatable(i)
	if e.Width < 8 {
		return e.loadBits(w, suffix, i)
	}
	size := e.Width / 8
	start := gocode.Join("*", gocode.Int(size), i.Term())
	if e.Width == 16 {
		return w.joinBytes(suffix, start, size)
	}
	return w.Fill(loadLittleEndian, holes{
		"Uint":  gocode.Name("Uint" + strconv.Itoa(e.Width)),
		"bytes": w.store.BytesAt(suffix, start, gocode.Join("+", start, gocode.Int(size))),
	})
}

// loadLittleEndian costs the inliner less than four shifts do. It slices a string before it
// converts it, since the other way round would copy all of it under Go 1.21.
const loadLittleEndian = `binary.LittleEndian.$Uint([]byte($bytes))`

// joinBytes reads count bytes as one integer: uint16(data[at+1])<<8 | uint16(data[at]). The last byte comes first,
// so that the compiler's test of its bounds can serve for the others.
func (w *Loader) joinBytes(suffix string, start code, count int) code {
	unsigned := gocode.Name(table.Unsigned(8 * count).String())
	terms := []code{gocode.Call(unsigned, w.store.ByteAt(suffix, gocode.Arithmetic(start)))}
	for n := 1; n < count; n++ {
		offset := gocode.Arithmetic(gocode.Join("+", start, gocode.Int(n)))
		next := gocode.Call(unsigned, w.store.ByteAt(suffix, offset))
		terms = append(terms, gocode.Join("<<", next, gocode.Int(8*n)))
	}
	slices.Reverse(terms)
	return gocode.Join("|", terms...)
}

// loadBits reads an integer that shares its byte with others.
func (e *flat) loadBits(w *Loader, suffix string, i gocode.Operand) code {
	w.Uses(gocode.SignedShifts)
	perByte := 8 / e.Width
	shift := i.With("&", perByte-1).Code
	if e.Width > 1 {
		shift = gocode.Join("*", shift, gocode.Int(e.Width))
	}
	return w.Fill(`$byte >> ($shift) & $mask`, holes{
		"byte":  w.store.ByteAt(suffix, i.With(">>", bits.TrailingZeros(uint(perByte)))),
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
func (e *flat) loadOddWidth(w *Loader, suffix string, i gocode.Operand) (code, table.Kind) {
	step := min(e.Width&-e.Width, 8) // every start is a multiple of this
	latestStart := 8 - step
	count := ceilDiv(latestStart+e.Width, 8)
	bit := w.Assign(w.Fill(firstBit, holes{"i": i.Code, "width": gocode.Int(e.Width)}))
	return w.Fill(cutOutOfBytes, holes{
		"bytes": w.joinBytes(suffix, bit.With(">>", 3).Code, count),
		"bit":   bit.Code,
		"mask":  gocode.Word(table.Uint64, 1<<e.Width-1),
	}), table.Unsigned(8 * count)
}
