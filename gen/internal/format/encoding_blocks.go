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

// fillsBytes reports whether blocks can have a size: one value, or whole bytes.
func fillsBytes(size, width int) bool { return size == 1 || int64(size)*int64(width)%8 == 0 }

func isPowerOfTwo(n int) bool { return bits.OnesCount(uint(n)) == 1 }

// numberBlocks yields the block of each stretch in turn. Blocks are numbered from 0
// as they first appear.
func numberBlocks(plain *flat, size int) iter.Seq[int] {
	return func(yield func(int) bool) {
		numbers := map[string]int{}
		buffer := make([]byte, table.DataLen(size, plain.Width))
		var previous []byte
		number := 0
		for start := 0; start < plain.Count; start += size {
			stretch := plain.stretch(start, size, buffer)
			if !bytes.Equal(stretch, previous) { // runs are common, and this is quicker than the map
				number = numberOf(stretch, numbers)
				previous = append(previous[:0], stretch...)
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

// stretch returns the bytes of size values, with zeros past the last value. It may
// use buffer, which has that length.
func (e *flat) stretch(start, size int, buffer []byte) []byte {
	if size == 1 && e.Width < 8 {
		buffer[0] = byte(e.At(start) - e.Base)
		return buffer
	}
	rest := e.Data[table.DataLen(start, e.Width):]
	if len(rest) >= len(buffer) {
		return rest[:len(buffer)]
	}
	clear(buffer)
	copy(buffer, rest)
	return buffer
}

// newBlocks takes a size for each level of blocks, in values of the level before.
func newBlocks(plain *flat, sizes []int) encoding {
	if len(sizes) == 0 {
		return plain
	}
	size := sizes[0]
	data := &flat{Ints: table.Ints{Width: plain.Width, Base: plain.Base}, kind: plain.kind}
	numbers := &table.Ints{Width: 32}
	for number := range numberBlocks(plain, size) {
		if isNew := number*size == data.Count; isNew {
			data.appendStretch(plain, numbers.Count*size, size)
		}
		numbers.Append(uint64(number))
	}
	index := newBlocks(newFlat(numbers, table.Uint32), sizes[1:])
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
	return fmt.Sprintf("%s block=%d %s", e.data.describe(h, at), e.size, e.index.describe(h, at.deeper()))
}

func (e *blocks) blobs(at level) []blob {
	return append(e.data.blobs(at), e.index.blobs(at.deeper())...)
}

func (a *attributeReader) readBlocks(at level, count int, data *flat) (encoding, error) {
	size, err := a.number("block")
	if err != nil {
		return nil, err
	}
	dataBits := int64(len(data.Data)) * 8
	blockBits := int64(size) * int64(data.Width)
	if size == 0 || !fillsBytes(size, data.Width) || dataBits%blockBits != 0 {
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
	return e.data.load(w, at, e.position(w, at, i))
}

func (e *blocks) keepsWhole(length int) bool { return e.data.keepsWhole(length) && e.size%length == 0 }

const (
	positionInDictionary = `int($block)`
	positionByShifting   = `int($block)<<$shift | $i&$mask`
	positionByDividing   = `int($block)*$size + $i%$size`
)

func (e *blocks) position(w *loadWriter, at level, i operand) operand {
	shift := bits.TrailingZeros(uint(e.size))
	var template string
	var stretch operand
	switch {
	case e.size == 1:
		template = positionInDictionary
		stretch = i
	case isPowerOfTwo(e.size):
		template = positionByShifting
		stretch = i.with(">>", shift)
	default:
		template = positionByDividing
		stretch = i.with("/", e.size)
	}
	return w.assign(i, w.Fill(template, holes{
		"block": e.index.load(w, at.deeper(), stretch).code,
		"i":     i.term(),
		"size":  gocode.Int(e.size),
		"shift": gocode.Int(shift),
		"mask":  gocode.Int(e.size - 1),
	}))
}
