package format

import (
	"fmt"
	"math/bits"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// blocks is the encoding that cuts a sequence into stretches of one size, and
// stores each distinct one once:
//
//	width=1 block=512 index=8
type blocks struct {
	count, size int
	data        *flat
	index       encoding // which block each stretch is
}

const (
	// A smaller column stays in the CPU's first cache anyway, so sharing would
	// only add a load to each lookup.
	minSharedBytes = 4096

	minBlockBytes, maxBlockBytes = 16, 4096
	maxBlocks                    = 1 << 16
)

// shareBlocks uses the block size that saves most, where that at least halves a
// large column.
func shareBlocks(plain *flat) encoding {
	if len(plain.Data) < minSharedBytes {
		return plain
	}
	best, budget := encoding(plain), min(len(plain.Data)/2, table.MaxPackedBytes)
	for blockBytes := maxBlockBytes; blockBytes >= minBlockBytes; blockBytes /= 2 {
		if shared := newBlocks(plain, blockBytes, budget); shared != nil && sizeOf(shared) <= budget {
			best, budget = shared, sizeOf(shared)-1
		}
	}
	return best
}

// newBlocks gives up as soon as the result exceeds budget bytes.
func newBlocks(plain *flat, blockBytes, budget int) *blocks {
	data := &flat{table.Ints{Width: plain.Width, Base: plain.Base}, plain.kind}
	numbers, index, padded := map[string]uint64{}, table.Ints{Width: 16}, make([]byte, blockBytes)
	for start := 0; start < len(plain.Data); start += blockBytes {
		clear(padded[copy(padded, plain.Data[start:]):])
		number, seen := numbers[string(padded)]
		if !seen {
			if len(numbers) == maxBlocks || len(data.Data)+blockBytes > budget {
				return nil
			}
			number = uint64(len(numbers))
			numbers[string(padded)], data.Data = number, append(data.Data, padded...)
		}
		index.Append(number)
	}
	return &blocks{plain.Count, blockBytes * 8 / plain.Width, data, newFlat(&index, table.Uint32)}
}

func (e *blocks) Len() int { return e.count }

func (e *blocks) At(i int) uint64 { return e.data.At(int(e.index.At(i/e.size))*e.size + i%e.size) }

func (e *blocks) attributes(at level) string {
	return fmt.Sprintf("%s block=%d %s", e.data.attributes(at), e.size, e.index.attributes(at.deeper()))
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
	if bits.OnesCount(uint(size)) != 1 || blockBits%8 != 0 || int64(len(data.Data))*8%blockBits != 0 || at.depth > 0 {
		return nil, fmt.Errorf("its %d bytes of data are not whole blocks of %d values", len(data.Data), size)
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

// load writes:
//
//	i = int(index[i>>9])<<9 | i&511
func (e *blocks) load(l *loader, at level, i operand) loaded {
	shift := bits.TrailingZeros(uint(e.size))
	number := e.index.load(l, at.deeper(), operand{code: i.term().Op(">>").Lit(shift), compound: true})
	return e.data.load(l, at, l.let(i, jen.Int().Call(number.code).Op("<<").Lit(shift).Op("|").Add(i.term()).Op("&").Lit(e.size-1)))
}
