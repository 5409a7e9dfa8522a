package phf

import (
	"math/bits"
	"slices"
)

const (
	keysPerBucket = 3
	// Up to here, trying seeds soon finds one that needs no pilots.
	maxWithoutPilots = 64
)

// Build returns a function for count distinct keys, and the key in each slot, or
// -1. hash gives a key's hash by the function's Seed and Twice. With roomy, slots are cheap, and a small
// set gets enough of them to do without pilots. The result depends on nothing else.
func Build(count int, hash func(key int, f *Function) uint64, roomy bool) (*Function, []int32) {
	hashes := make([]uint64, count)
	for attempt := 0; ; attempt++ {
		f := &Function{Seed: AddWord(First, uint64(attempt), true), Twice: attempt%2 == 1}
		for key := range hashes {
			hashes[key] = hash(key, f)
		}
		// Failures add room, so success gets ever more likely.
		if roomy && count <= maxWithoutPilots {
			f.Slots = 2 << bits.Len(uint(count)) << (attempt >> 12)
		} else {
			f.Slots = count + count/100 + 1 + attempt/4*(count/50+1)
			if f.Pilots = make([]byte, f.Slots/keysPerBucket+1); !newPlacer(f, hashes).placeAll() {
				continue
			}
		}
		if keys, ok := f.assign(hashes); ok {
			return f, keys
		}
	}
}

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

// A placer chooses pilots, for the largest buckets first.
type placer struct {
	*Function
	hashes []uint64 // by bucket
	starts []int32  // of each bucket in hashes
	owners []int32  // the bucket in each slot that is taken
	taken  []uint64 // a bit for each slot, which stays in the CPU's cache
	slots  []int    // of the bucket being tried
	turn   uint64
}

func newPlacer(f *Function, hashes []uint64) *placer {
	p := &placer{Function: f, hashes: make([]uint64, len(hashes)), starts: make([]int32, len(f.Pilots)+1),
		owners: make([]int32, f.Slots), taken: make([]uint64, f.Slots/64+1)}
	for _, h := range hashes {
		p.starts[f.bucketOf(h)]++
	}
	for bucket := range f.Pilots {
		p.starts[bucket+1] += p.starts[bucket]
	}
	for _, h := range hashes {
		bucket := f.bucketOf(h)
		p.starts[bucket]--
		p.hashes[p.starts[bucket]] = h
	}
	return p
}

func (p *placer) bucket(b int32) []uint64 { return p.hashes[p.starts[b]:p.starts[b+1]] }

func (p *placer) isTaken(slot int) bool { return p.taken[slot/64]>>(slot%64)&1 != 0 }

func (p *placer) placeAll() bool {
	var bySize [][]int32
	for b := range int32(len(p.Pilots)) {
		size := len(p.bucket(b))
		for len(bySize) <= size {
			bySize = append(bySize, nil)
		}
		bySize[size] = append(bySize[size], b)
	}
	evictionsLeft := len(p.hashes)/8 + 1000
	var waiting, recent []int32
	for _, buckets := range slices.Backward(bySize) {
		for _, first := range buckets {
			for waiting, recent = append(waiting, first), recent[:0]; len(waiting) > 0; {
				b := waiting[len(waiting)-1]
				waiting = waiting[:len(waiting)-1]
				// Evicting a bucket that was just placed would go round in circles.
				const remembered = 16
				recent = append(recent[max(0, len(recent)-remembered):], b)
				if !p.chooseFree(b) && (evictionsLeft < 0 || !p.chooseCheapest(b, recent)) {
					return false
				}
				before := len(waiting)
				waiting = p.place(b, waiting)
				evictionsLeft -= len(waiting) - before
			}
		}
	}
	return true
}

// try sets a bucket's pilot, and reports whether its keys then have distinct slots.
func (p *placer) try(b int32, pilot byte) bool {
	p.Pilots[b], p.slots = pilot, p.slots[:0]
	for _, h := range p.bucket(b) {
		slot := p.slotWith(h, pilot)
		if slices.Contains(p.slots, slot) {
			return false
		}
		p.slots = append(p.slots, slot)
	}
	return true
}

func (p *placer) chooseFree(b int32) bool {
	hashes := p.bucket(b)
	for pilot := 1; pilot < 256; pilot++ {
		var clashes uint64 // without branches, which would be mispredicted
		for _, h := range hashes {
			slot := uint(p.slotWith(h, byte(pilot)))
			clashes |= p.taken[slot/64] >> (slot % 64)
		}
		if clashes&1 == 0 && p.try(b, byte(pilot)) {
			return true
		}
	}
	return false
}

// chooseCheapest takes the pilot that evicts the fewest and smallest buckets.
func (p *placer) chooseCheapest(b int32, recent []int32) bool {
	const forbidden = 1 << 30
	best, least := byte(0), forbidden
	// Breaking ties the same way each time would go round in circles too.
	p.turn = AddWord(p.turn, 1, true)
	for n := 0; n < 256 && least > 1; n++ {
		pilot, cost := byte(p.turn>>56)+byte(n), 0
		for _, h := range p.bucket(b) {
			if slot := p.slotWith(h, pilot); cost < least && p.isTaken(slot) {
				size := len(p.bucket(p.owners[slot]))
				if cost += size * size; cost < least && slices.Contains(recent, p.owners[slot]) {
					cost = forbidden
				}
			}
		}
		if cost < least && pilot != 0 && p.try(b, pilot) {
			best, least = pilot, cost
		}
	}
	return least < forbidden && p.try(b, best)
}

// place takes the slots of the last try, and appends the buckets that it evicts.
func (p *placer) place(b int32, evicted []int32) []int32 {
	for _, slot := range p.slots {
		if p.isTaken(slot) {
			owner := p.owners[slot]
			for _, h := range p.bucket(owner) {
				freed := p.slotWith(h, p.Pilots[owner])
				p.taken[freed/64] &^= 1 << (freed % 64)
			}
			evicted = append(evicted, owner)
		}
		p.owners[slot] = b
		p.taken[slot/64] |= 1 << (slot % 64)
	}
	return evicted
}
