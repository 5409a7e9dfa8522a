package lookup

import (
	"bench/chain"
	"bench/measure"
)

var (
	array16 [chain.Mask + 1]uint16
	array32 [chain.Mask + 1]uint32
	array64 [chain.Mask + 1]uint64
)

func numberRaces() []measure.Race {
	for n := range array16 {
		array16[n] = chain.Next16(n)
		array32[n] = chain.Next32(n)
		array64[n] = chain.Next64(n)
	}
	queries := between(0, chain.Mask)
	sum16 := func() (n uint64) {
		for _, q := range queries {
			n += uint64(array16[q])
		}
		return n
	}
	chain16 := func() (n uint64) {
		for range steps {
			n = uint64(array16[n])
		}
		return n
	}
	sum32 := func() (n uint64) {
		for _, q := range queries {
			n += uint64(array32[q])
		}
		return n
	}
	chain32 := func() (n uint64) {
		for range steps {
			n = uint64(array32[n] & chain.Mask)
		}
		return n
	}
	sum64 := func() (n uint64) {
		for _, q := range queries {
			n += array64[q]
		}
		return n
	}
	chain64 := func() (n uint64) {
		for range steps {
			n = array64[n] & chain.Mask
		}
		return n
	}
	return []measure.Race{
		race("rows of uint16, against an array", 1.2, func() (n uint64) {
			for _, q := range queries {
				n += uint64(rows16(int(q)))
			}
			return n
		}, sum16),
		race("  chained", 1.2, func() (n uint64) {
			for range steps {
				n = uint64(rows16(int(n)))
			}
			return n
		}, chain16),
		race("packed uint16", 1.2, func() (n uint64) {
			for _, q := range queries {
				n += uint64(packed16(int(q)))
			}
			return n
		}, sum16),
		race("  chained", 1.2, func() (n uint64) {
			for range steps {
				n = uint64(packed16(int(n)))
			}
			return n
		}, chain16),
		race("packed uint32", 1.2, func() (n uint64) {
			for _, q := range queries {
				n += uint64(packed32(int(q)))
			}
			return n
		}, sum32),
		race("  chained", 1.2, func() (n uint64) {
			for range steps {
				n = uint64(packed32(int(n)) & chain.Mask)
			}
			return n
		}, chain32),
		race("packed uint64", 1.2, func() (n uint64) {
			for _, q := range queries {
				n += packed64(int(q))
			}
			return n
		}, sum64),
		race("  chained", 1.2, func() (n uint64) {
			for range steps {
				n = packed64(int(n)) & chain.Mask
			}
			return n
		}, chain64),
		race("embedded uint16", 0, func() (n uint64) {
			for _, q := range queries {
				n += uint64(embedded16(int(q)))
			}
			return n
		}, sum16),
		race("  chained", 0, func() (n uint64) {
			for range steps {
				n = uint64(embedded16(int(n)))
			}
			return n
		}, chain16),
	}
}
