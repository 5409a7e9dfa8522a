package layout

import (
	"example.com/answertable/gen/internal/table"
)

const (
	// A smaller column stays in the CPU's first cache anyway, so sharing would
	// only add a load to each lookup.
	minSharedBytes = 4096

	minBlockBytes, maxBlockBytes = 16, 4096
	maxBlocks                    = 1 << 16
)

// shareBlocks stores repeated blocks once, at the block size that saves most,
// where that at least halves a large column.
func shareBlocks(flat table.Ints) table.Ints {
	if len(flat.Data) < minSharedBytes {
		return flat
	}
	best, budget := flat, min(len(flat.Data)/2, table.MaxPackedBytes)
	for blockBytes := maxBlockBytes; blockBytes >= minBlockBytes; blockBytes /= 2 {
		if shared, ok := splitIntoBlocks(flat, blockBytes, budget); ok {
			best, budget = shared, shared.Bytes()-1
		}
	}
	return best
}

// splitIntoBlocks gives up as soon as the result exceeds budget bytes.
func splitIntoBlocks(flat table.Ints, blockBytes, budget int) (table.Ints, bool) {
	numbers := map[string]uint64{}
	index := table.Ints{Width: 16}
	padded := make([]byte, blockBytes)
	for start := 0; start < len(flat.Data); start += blockBytes {
		clear(padded[copy(padded, flat.Data[start:]):])
		number, seen := numbers[string(padded)]
		if !seen {
			if len(numbers) == maxBlocks || (len(numbers)+1)*blockBytes > budget {
				return table.Ints{}, false
			}
			number = uint64(len(numbers))
			numbers[string(padded)] = number
		}
		index.Append(number)
	}
	index = narrow(table.Part{Ints: &index, Kind: table.Uint16})
	shared := flat
	shared.Block, shared.Index = blockBytes*8/flat.Width, &index
	shared.Data = make([]byte, len(numbers)*blockBytes)
	for block, number := range numbers {
		copy(shared.Data[int(number)*blockBytes:], block)
	}
	return shared, shared.Bytes() <= budget
}
