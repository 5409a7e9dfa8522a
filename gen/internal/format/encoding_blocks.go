package format

import (
	"bytes"
	"fmt"
	"math/bits"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// blocks is the encoding that cuts a sequence into stretches of one size, and
// stores each distinct one once. Blocks of one value are a dictionary. The index is
// an encoding too, so this is a dictionary whose codes are in blocks of 128:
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

// fillsBytes reports whether blocks can have a size.
func fillsBytes(size, width int) bool { return size == 1 || int64(size)*int64(width)%8 == 0 }

// numberBlocks tells visit each stretch's block, and whether that is new. It gives
// up, and returns 0, beyond most blocks.
func numberBlocks(plain *flat, size, most int, visit func(number int, isNew bool)) (distinct int) {
	numbers := map[string]int{}
	padded := make([]byte, table.DataLen(size, plain.Width))
	var last []byte
	for start, number := 0, 0; start < plain.Count; start += size {
		block := plain.Data[table.DataLen(start, plain.Width):]
		switch {
		case size == 1 && plain.Width < 8:
			block = []byte{byte(plain.At(start) - plain.Base)}
		case len(block) < len(padded):
			block = padded
			copy(padded, plain.Data[table.DataLen(start, plain.Width):])
		}
		known := true
		if block = block[:len(padded)]; !bytes.Equal(block, last) { // runs are common, and this is quicker
			if number, known = numbers[string(block)]; !known {
				if len(numbers) >= most {
					return 0
				}
				number, numbers[string(block)] = len(numbers), len(numbers)
			}
		}
		if last = block; visit != nil {
			visit(number, !known)
		}
	}
	return len(numbers)
}

// newBlocks takes a size for each level of blocks, in values of the level before.
func newBlocks(plain *flat, sizes []int) encoding {
	if len(sizes) == 0 {
		return plain
	}
	size, index := sizes[0], table.Ints{Width: 32}
	data := &flat{table.Ints{Width: plain.Width, Base: plain.Base}, plain.kind}
	numberBlocks(plain, size, plain.Count, func(number int, isNew bool) {
		for i := index.Count * size; isNew && data.Count < (number+1)*size; i++ {
			if i < plain.Count {
				data.Append(plain.At(i))
			} else {
				data.Append(plain.Base)
			}
		}
		index.Append(uint64(number))
	})
	return &blocks{plain.Count, size, data, newBlocks(newFlat(&index, table.Uint32), sizes[1:])}
}

func (e *blocks) Len() int { return e.count }

func (e *blocks) At(i int) uint64 {
	stretch := int(uint32(i) / uint32(e.size)) // several times quicker than in 64 bits
	return e.data.At((int(e.index.At(stretch))-stretch)*e.size + i)
}

func (e *blocks) loads() int { return 1 + e.index.loads() }

func (e *blocks) describe(h *headerWriter, at level) string {
	if at.depth > 0 || e.size == 1 || bits.OnesCount(uint(e.size)) != 1 {
		h.needsFormat2()
	}
	return fmt.Sprintf("%s block=%d %s", e.data.describe(h, at), e.size, e.index.describe(h, at.deeper()))
}

func (e *blocks) blobs(at level) []blob {
	return append(e.data.blobs(at), e.index.blobs(at.deeper())...)
}

func (a *attributes) readBlocks(at level, count int, data *flat) (encoding, error) {
	size, err := a.number("block")
	if err != nil {
		return nil, err
	}
	blockBits := int64(size) * int64(data.Width)
	if size == 0 || !fillsBytes(size, data.Width) || int64(len(data.Data))*8%blockBits != 0 {
		return nil, fmt.Errorf("its %d bytes of data are not whole blocks of %d values", len(data.Data), size)
	}
	if at.depth == maxDepth {
		return nil, fmt.Errorf("its indexes are over %d deep", maxDepth)
	}
	index, err := a.readEncoding(at.deeper(), (count+size-1)/size, table.Uint32)
	if err != nil {
		return nil, fmt.Errorf("index: %w", err)
	}
	stored := uint64(int64(len(data.Data)) * 8 / blockBits)
	for i := range index.Len() {
		if index.At(i) >= stored {
			return nil, fmt.Errorf("its index names block %d of %d", index.At(i), stored)
		}
	}
	return &blocks{count, size, data, index}, nil
}

func (e *blocks) load(l *loader, at level, i operand) loaded {
	return e.data.load(l, at, e.position(l, at, i))
}

// position is where integer i is in the data:
//
//	i = int(index[i>>9])<<9 | i&511
func (e *blocks) position(l *loader, at level, i operand) operand {
	number := func(stretch operand) *jen.Statement {
		return jen.Int().Call(e.index.load(l, at.deeper(), stretch).code)
	}
	shift := bits.TrailingZeros(uint(e.size))
	switch e.size {
	case 1:
		return l.let(i, number(i))
	case 1 << shift:
		stretch := operand{code: i.term().Op(">>").Lit(shift), compound: true}
		return l.let(i, number(stretch).Op("<<").Lit(shift).Op("|").Add(i.term()).Op("&").Lit(e.size-1))
	}
	stretch := operand{code: i.term().Op("/").Lit(e.size), compound: true}
	return l.let(i, number(stretch).Op("*").Lit(e.size).Op("+").Add(i.term()).Op("%").Lit(e.size))
}
