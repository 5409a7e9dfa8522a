package format

import (
	"bytes"
	"fmt"
	"iter"
	"math/bits"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// blocks is the encoding that cuts a sequence into stretches of one size, and
// stores each distinct one once, as a block. Blocks of one value are a dictionary.
// The index is an encoding too, so this is a dictionary whose codes are in blocks
// of 128:
//
//	width=32 block=1 index=8 block=128 index=8
type blocks struct {
	count, size int
	data        *flat
	index       encoding // which block each stretch is
}

const (
	maxBlocks = 1 << 16 // in one encoding, which bounds the memory spent on finding repeats
	maxDepth  = 4       // of indexes: a dictionary and three levels of blocks
)

// fillsBytes reports whether so many values of a width fill whole bytes.
func fillsBytes(size, width int) bool { return int64(size)*int64(width)%8 == 0 }

// numberBlocks yields the block of each stretch in turn. Blocks are numbered from 0
// as they first appear. The stretches must fill whole bytes; see [flat.inWholeBytes].
func numberBlocks(plain *flat, size int) iter.Seq[int] {
	return func(yield func(int) bool) {
		numbers := map[string]int{}
		buffer := make([]byte, table.DataLen(size, plain.Width))
		var previous []byte
		number := 0
		for start := 0; start < plain.Count; start += size {
			stretch := plain.stretch(start, buffer)
			if !bytes.Equal(stretch, previous) { // runs are common, and this is quicker than the map
				number = numberOf(stretch, numbers)
				previous = stretch
			}
			if !yield(number) {
				return
			}
		}
	}
}

// numberOf gives a stretch the next number, unless it has one.
func numberOf(stretch []byte, numbers map[string]int) int {
	number, known := numbers[string(stretch)]
	if !known {
		number = len(numbers)
		numbers[string(stretch)] = number
	}
	return number
}

// stretch returns as many bytes from value start on as buffer has. It uses that for the
// last stretch, which it fills up with zeros.
func (e *flat) stretch(start int, buffer []byte) []byte {
	rest := e.Data[table.DataLen(start, e.Width):]
	if len(rest) >= len(buffer) {
		return rest[:len(buffer)]
	}
	copy(buffer, rest)
	return buffer
}

// inWholeBytes returns the same values in a form where each size of them fill whole bytes.
func (e *flat) inWholeBytes(size int) *flat {
	if fillsBytes(size, e.Width) {
		return e
	}
	return storeAs(e, e.kind, table.Unsigned(e.Width).Bits(), e.Base)
}

// newBlocks takes a size for each level of blocks, in values of the level before, and the
// rule for the width of their numbers.
func newBlocks(plain *flat, sizes []int, widthFor widthRule) encoding {
	if len(sizes) == 0 {
		return plain
	}
	size := sizes[0]
	data := &flat{Ints: table.Ints{Width: plain.Width, Base: plain.Base}, kind: plain.kind}
	numbers := &table.Ints{Width: 32}
	for number := range numberBlocks(plain.inWholeBytes(size), size) {
		if isNew := number*size == data.Count; isNew {
			data.appendStretch(plain, numbers.Count*size, size)
		}
		numbers.Append(uint64(number))
	}
	index := newBlocks(newFlat(numbers, table.Uint32, widthFor), sizes[1:], widthFor)
	return &blocks{count: plain.Count, size: size, data: data, index: index}
}

// appendStretch copies size values, and stores zeros for those that from lacks.
func (e *flat) appendStretch(from *flat, start, size int) {
	for i := start; i < start+size; i++ {
		if i < from.Count {
			e.Append(from.At(i))
		} else {
			e.Append(e.Base)
		}
	}
}

func (e *blocks) Len() int { return e.count }

func (e *blocks) At(i int) uint64 {
	stretch := int(uint32(i) / uint32(e.size)) // several times quicker than in 64 bits
	offset := i - stretch*e.size
	return e.data.At(int(e.index.At(stretch))*e.size + offset)
}

func (e *blocks) loads() int { return 1 + e.index.loads() }

func (e *blocks) describe(h *headerWriter, at level) string {
	if at.depth > 0 || e.size == 1 || !isPowerOfTwo(e.size) {
		h.needsFormat(2)
	}
	if e.size > 1 && !fillsBytes(e.size, e.data.Width) {
		h.needsFormat(3)
	}
	return fmt.Sprintf("%s block=%d %s", e.data.describe(h, at), e.size, e.index.describe(h, at.deeper()))
}

func (e *blocks) blobs(at level) []blob {
	index := at.deeper()
	index.span *= e.size
	if e.size == dictionarySize {
		index.what = "a position in " + at.role()
		data := e.data.blob(at, "each distinct value of "+at.what)
		if data.array != nil && e.data.Count <= byteCodes {
			data.array.length = byteCodes
		}
		return append([]blob{data}, e.index.blobs(index)...)
	}
	index.what = "the number of a block in " + at.role()
	holds := fmt.Sprintf("each distinct block of %d values, with %s for each %s", e.size, at.what, at.each())
	data := e.data.blob(at, holds)
	if data.array != nil {
		data.array.block = e.size
	}
	return append([]blob{data}, e.index.blobs(index)...)
}

// byteCodes is the length of a dictionary that any byte can index, which spares a lookup
// its bounds check.
const byteCodes = 256

const (
	loadFromDictionary = `$data[$block]`
	loadFromBlock      = `$data[$block][$i&$mask]`
)

func (a *attributeReader) readBlocks(at level, count int, data *flat) (encoding, error) {
	size, err := a.number("block")
	if err != nil {
		return nil, err
	}
	dataBits := int64(len(data.Data)) * 8
	blockBits := int64(size) * int64(data.Width)
	if size == 0 || dataBits%blockBits >= 8 {
		return nil, fmt.Errorf("its %d bytes of data are not whole blocks of %d values", len(data.Data), size)
	}
	if at.depth == maxDepth {
		return nil, fmt.Errorf("its indexes are over %d deep", maxDepth)
	}
	index, err := a.readEncoding(at.deeper(), ceilDiv(count, size), table.Uint32)
	if err != nil {
		return nil, fmt.Errorf("index: %w", err)
	}
	stored := uint64(dataBits / blockBits)
	for i := range index.Len() {
		if index.At(i) >= stored {
			return nil, fmt.Errorf("its index names block %d of %d", index.At(i), stored)
		}
	}
	return &blocks{count: count, size: size, data: data, index: index}, nil
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (e *blocks) load(w *loadWriter, at level, i operand) loaded {
	if !e.data.isArray(at) {
		return e.data.load(w, at, e.position(w, at, i))
	}
	template := loadFromBlock
	if e.size == dictionarySize {
		template = loadFromDictionary
	}
	parts := e.locate(w, at, i)
	parts["data"] = w.Helper(at.role())
	return loaded{code: w.Fill(template, parts), kind: e.data.storedKind(at), base: e.data.Base}
}

func (e *blocks) keepsWhole(length int) bool { return e.data.keepsWhole(length) && e.size%length == 0 }

const (
	positionInDictionary = `int($block)`
	positionByShifting   = `int($block)<<$shift | $i&$mask`
	positionByDividing   = `int($block)*$size + $i%$size`
)

func (e *blocks) position(w *loadWriter, at level, i operand) operand {
	parts := e.locate(w, at, i)
	switch {
	case e.size == dictionarySize:
		return call(w.Fill(positionInDictionary, parts))
	case isPowerOfTwo(e.size):
		return w.assign(w.Fill(positionByShifting, parts))
	}
	return w.assign(w.Fill(positionByDividing, parts))
}

// locate loads the number of integer i's block, and returns the holes of the templates above.
func (e *blocks) locate(w *loadWriter, at level, i operand) holes {
	if e.size == dictionarySize {
		return holes{"block": e.index.load(w, at.deeper(), i).code}
	}
	i = w.repeatable(i)
	shift := bits.TrailingZeros(uint(e.size))
	stretch := i.with("/", e.size)
	if isPowerOfTwo(e.size) {
		stretch = i.with(">>", shift)
	}
	return holes{
		"block": e.index.load(w, at.deeper(), stretch).code,
		"i":     i.term(),
		"size":  gocode.Int(e.size),
		"shift": gocode.Int(shift),
		"mask":  gocode.Int(e.size - 1),
	}
}
