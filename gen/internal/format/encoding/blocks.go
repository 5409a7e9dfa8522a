package encoding

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"iter"
	"math/bits"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// blocks is the encoding that cuts a column into chunks of one size, and
// stores each distinct one once, as a block. Blocks of one value are a dictionary.
// The index is an encoding too, so this is a dictionary whose codes are in blocks
// of 128:
//
//	width=32 block=1 index=8 block=128 index=8
type blocks struct {
	count, size int
	data        *flat
	index       Encoding // which block each chunk is
}

// maxDepth is that of indexes: a dictionary and three levels of blocks.
const maxDepth = 4

// fillsBytes reports whether size values of width bits fill whole bytes.
func fillsBytes(size, width int) bool { return int64(size)*int64(width)%8 == 0 }

// numberBlocks yields the block of each chunk in turn. Blocks are numbered from 0
// as they first appear. The chunks must fill whole bytes; see [flat.inWholeBytes].
func numberBlocks(plain *flat, size int) iter.Seq[int] {
	return func(yield func(int) bool) {
		numbers := &numbering{seed: maphash.MakeSeed(), cells: make([]int32, 1<<8)}
		buffer := make([]byte, table.DataLen(size, plain.Width))
		var previous []byte
		number := 0
		for start := 0; start < plain.Count; start += size {
			chunk := plain.chunk(start, buffer)
			if !bytes.Equal(chunk, previous) { // runs are common, and this is quicker than a hash
				number = numbers.of(chunk)
				previous = chunk
			}
			if !yield(number) {
				return
			}
		}
	}
}

// chunk returns as many bytes from value start on as buffer has. It uses that for the
// last chunk, which it fills up with zeros.
func (e *flat) chunk(start int, buffer []byte) []byte {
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
func newBlocks(plain *flat, sizes []int, widthFor widthRule) Encoding {
	if len(sizes) == 0 {
		return plain
	}
	size := sizes[0]
	data := &flat{Ints: table.Ints{Width: plain.Width, Base: plain.Base}, kind: plain.kind}
	numbers := &table.Ints{Width: 32}
	for number := range numberBlocks(plain.inWholeBytes(size), size) {
		if isNew := number*size == data.Count; isNew {
			data.appendChunk(plain, numbers.Count*size, size)
		}
		numbers.Append(uint64(number))
	}
	index := newBlocks(newFlat(numbers, table.Uint32, widthFor), sizes[1:], widthFor)
	return &blocks{count: plain.Count, size: size, data: data, index: index}
}

// appendChunk copies size values, and stores zeros for those that from lacks.
func (e *flat) appendChunk(from *flat, start, size int) {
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
	chunk := int(uint32(i) / uint32(e.size)) // several times quicker than in 64 bits
	offset := i - chunk*e.size
	return e.data.At(int(e.index.At(chunk))*e.size + offset)
}

// ReadAt implements [table.BulkColumn].
func (e *blocks) ReadAt(first int, words []uint64) {
	if len(words) == 0 {
		return
	}
	offset := first % e.size
	numbers := make([]uint64, ceilDiv(offset+len(words), e.size))
	table.ReadRaw(e.index, first/e.size, numbers)
	for _, number := range numbers {
		count := min(e.size-offset, len(words))
		e.data.ReadAt(int(number)*e.size+offset, words[:count])
		words = words[count:]
		offset = 0
	}
}

func (e *blocks) Loads() int { return 1 + e.index.Loads() }

func (e *blocks) Describe(h *header.Writer, at Place) string {
	if at.depth > 0 || e.size == 1 || !isPowerOfTwo(e.size) {
		h.NeedsFormat(2)
	}
	if e.size > 1 && !fillsBytes(e.size, e.data.Width) {
		h.NeedsFormat(3)
	}
	return fmt.Sprintf("%s block=%d %s", e.data.Describe(h, at), e.size, e.index.Describe(h, at.deeper()))
}

func (e *blocks) Blobs(at Place) []blob.Blob {
	index := at.deeper()
	if e.size == dictionarySize {
		index.What = "a position in " + at.Suffix()
		holds := "each distinct number once. An index into it gives " + at.What + " for each " + at.each()
		data := e.data.blobHolding(at, holds)
		if data.Array != nil && e.data.Count <= byteCodes {
			data.Array.Length = byteCodes
		}
		return append([]blob.Blob{data}, e.index.Blobs(index)...)
	}
	index.stride = max(at.stride, 1) * e.size
	index.What = "the number of a block in " + at.Suffix()
	holds := fmt.Sprintf("each distinct block of %d values, with %s for each %s", e.size, at.What, at.each())
	data := e.data.blobHolding(at, holds)
	if data.Array != nil {
		data.Array.Block = e.size
	}
	return append([]blob.Blob{data}, e.index.Blobs(index)...)
}

// byteCodes is the length of a dictionary that any byte can index, which spares a lookup
// its bounds check.
const byteCodes = 256

const (
	loadFromDictionary = `$data[$block]`
	loadFromBlock      = `$data[$block][$i&$mask]`
)

func (r *Reader) readBlocks(at Place, count int, data *flat) (Encoding, error) {
	size, err := r.number("block")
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
	index, err := r.readEncoding(at.deeper(), ceilDiv(count, size), table.Uint32)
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

func (e *blocks) Load(w *Loader, at Place, i gocode.Operand) Loaded {
	if !e.data.isArray(at) {
		return e.data.Load(w, at, e.Position(w, at, i))
	}
	template := loadFromBlock
	if e.size == dictionarySize {
		template = loadFromDictionary
	}
	parts := e.locate(w, at, i)
	parts["data"] = w.Helper(at.Suffix())
	return Loaded{code: w.Fill(template, parts), kind: e.data.storedKind(at), base: e.data.Base}
}

func (e *blocks) keepsInOnePiece(length int) bool {
	return e.data.keepsInOnePiece(length) && e.size%length == 0
}

const (
	positionInDictionary = `int($block)`
	positionByShifting   = `int($block)<<$shift | $i&$mask`
	positionByDividing   = `int($block)*$size + $i%$size`
)

func (e *blocks) Position(w *Loader, at Place, i gocode.Operand) gocode.Operand {
	parts := e.locate(w, at, i)
	switch {
	case e.size == dictionarySize:
		return gocode.Primary(w.Fill(positionInDictionary, parts))
	case isPowerOfTwo(e.size):
		return w.Assign(w.Fill(positionByShifting, parts))
	}
	return w.Assign(w.Fill(positionByDividing, parts))
}

// locate loads the number of integer i's block, and returns the holes of the templates above.
func (e *blocks) locate(w *Loader, at Place, i gocode.Operand) holes {
	if e.size == dictionarySize {
		return holes{"block": e.index.Load(w, at.deeper(), i).code}
	}
	i = w.repeatable(i)
	shift := bits.TrailingZeros(uint(e.size))
	chunk := i.With("/", e.size)
	if isPowerOfTwo(e.size) {
		chunk = i.With(">>", shift)
	}
	return holes{
		"block": e.index.Load(w, at.deeper(), chunk).code,
		"i":     i.Term(),
		"size":  gocode.Int(e.size),
		"shift": gocode.Int(shift),
		"mask":  gocode.Int(e.size - 1),
	}
}
