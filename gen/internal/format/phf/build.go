package phf

import (
	"math/bits"
	"slices"
)

const (
	keysPerBucket = 3
	// MaxWithoutPilots is the most keys for which trying seeds soon finds one that needs no pilots.
	MaxWithoutPilots = 64
	// Without pilots, the slots double after this many seeds have failed.
	seedsPerDoubling = 4096
	// With pilots, one slot in a hundred is spare. Two more are added after this many
	// seeds have failed.
	seedsPerGrowth = 4
)

// A Budget tells what a function may spend slots on.
type Budget struct {
	// NoPilots gives a small set enough slots to do without pilots.
	NoPilots bool
	// Shifts rounds the slots and the buckets up to powers of two, which spares a lookup two
	// multiplications and its bounds checks.
	Shifts bool
}

// Build returns a function for count distinct keys, and the key in each slot, or -1.
// hash gives a key's hash by the function's Seed and Twice. The result depends on nothing else.
func Build(count int, hash func(key int, f *Function) uint64, budget Budget) (*Function, []int32) {
	hashes := make([]uint64, count)
	// Failures add room, so success gets ever more likely.
	for attempt := 0; ; attempt++ {
		f := &Function{Seed: AddWord(First, uint64(attempt), true), Twice: attempt%2 == 1}
		for key := range hashes {
			hashes[key] = hash(key, f)
		}
		if budget.NoPilots && count <= MaxWithoutPilots {
			f.Slots = 2 << bits.Len(uint(count)) << (attempt / seedsPerDoubling)
		} else {
			spare := count/100 + 1 + attempt/seedsPerGrowth*(count/50+1)
			f.Slots = count + spare
			buckets := f.Slots/keysPerBucket + 1
			if budget.Shifts {
				f.Slots = 1 << bits.Len(uint(f.Slots-1))
				buckets = 1 << bits.Len(uint(buckets-1))
			}
			f.Pilots = make([]byte, buckets)
			if placed := newPlacer(f, hashes).placeAll(); !placed {
				continue
			}
		}
		if keys, ok := f.assign(hashes); ok {
			return f, keys
		}
	}
}

// assign returns the key in each slot, unless two keys share one.
func (f *Function) assign(hashes []uint64) (keys []int32, ok bool) {
	keys = slices.Repeat([]int32{-1}, f.Slots)
	for key, h := range hashes {
		slot := f.Slot(h)
		if keys[slot] >= 0 {
			return nil, false
		}
		keys[slot] = int32(key)
	}
	return keys, true
}
