package encoding

import (
	"encoding/binary"
	"hash/maphash"
	"slices"
	"testing"

	"example.com/answertable/gen/internal/table"
)

// BenchmarkNumbering shows what the hash table of its own gains over a map.
func BenchmarkNumbering(b *testing.B) {
	var data []byte
	for n := range uint64(1 << 20) {
		data = binary.LittleEndian.AppendUint64(data, table.Mix(0, n))
	}
	b.Run("own", func(b *testing.B) {
		for b.Loop() {
			n := numbering{seed: maphash.MakeSeed(), cells: make([]int32, 16)}
			for chunk := range slices.Chunk(data, 8) {
				n.of(chunk)
			}
		}
	})
	b.Run("map", func(b *testing.B) {
		for b.Loop() {
			numbers := map[string]int{}
			for chunk := range slices.Chunk(data, 8) {
				if _, ok := numbers[string(chunk)]; !ok {
					numbers[string(chunk)] = len(numbers)
				}
			}
		}
	})
}
