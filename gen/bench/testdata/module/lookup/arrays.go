package lookup

import "bench/measure"

var (
	smallArray [256][256]byte
	largeArray [65536][128]byte
)

func arrayRaces() []measure.Race {
	for n := range largeArray {
		smallArray[n%256] = small(byte(n))
		largeArray[n] = large(uint16(n))
	}
	queries := between(0, 1<<23-1)
	return []measure.Race{
		race("Ref to 256 rows of [256]byte", 0, func() (n uint64) {
			for _, q := range queries {
				n += uint64(smallRef(byte(q))[byte(q>>8)])
			}
			return n
		}, func() (n uint64) {
			for _, q := range queries {
				n += uint64(smallArray[byte(q)][byte(q>>8)])
			}
			return n
		}),
		race("  chained", 1.05, func() (n uint64) {
			for i := range steps {
				n = uint64(smallRef(byte(n))[i&255])
			}
			return n
		}, func() (n uint64) {
			for i := range steps {
				n = uint64(smallArray[byte(n)][i&255])
			}
			return n
		}),
		race("Ref to 65,536 rows of [128]byte", 0, func() (n uint64) {
			for _, q := range queries {
				n += uint64(largeRef(uint16(q))[q>>16&127])
			}
			return n
		}, func() (n uint64) {
			for _, q := range queries {
				n += uint64(largeArray[uint16(q)][q>>16&127])
			}
			return n
		}),
		race("  chained", 1.05, func() (n uint64) {
			for i := range steps {
				n = n*31 + uint64(largeRef(uint16(n))[i&127])
			}
			return n
		}, func() (n uint64) {
			for i := range steps {
				n = n*31 + uint64(largeArray[uint16(n)][i&127])
			}
			return n
		}),
		faster(10, race("a packed [128]byte, chained, against reading it byte by byte", 0, func() (n uint64) {
			for i := range steps {
				n = uint64(copied(byte(n))[i&127])
			}
			return n
		}, func() (n uint64) {
			for i := range steps {
				n = uint64(bytewise(byte(n))[i&127])
			}
			return n
		})),
	}
}
