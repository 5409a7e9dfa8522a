package phf

import "slices"

const (
	// A placer gives up after evicting one bucket for every keysPerEviction keys, and spareEvictions more.
	keysPerEviction, spareEvictions = 8, 1000
	// Evicting one of the last buckets that were placed would go round in circles.
	recentBuckets = 16
	// forbidden is the cost of a pilot that would do so.
	forbidden = 1 << 30
)

// A placer chooses a function's pilots, for the largest buckets first. Where no pilot
// finds free slots for a bucket, it evicts others, and places those again.
type placer struct {
	*Function
	hashes []uint64 // by bucket
	starts []int32  // of each bucket in hashes
	owners []int32  // the bucket in each slot that is taken
	taken  []uint64 // a bit for each slot, which stays in the CPU's cache

	evictionsLeft   int
	waiting, recent []int32 // buckets
	turn            uint64  // varies the order in which pilots are tried
}

func newPlacer(f *Function, hashes []uint64) *placer {
	p := &placer{
		Function:      f,
		hashes:        make([]uint64, len(hashes)),
		starts:        make([]int32, len(f.Pilots)+1),
		owners:        make([]int32, f.Slots),
		taken:         make([]uint64, f.Slots/64+1),
		evictionsLeft: len(hashes)/keysPerEviction + spareEvictions,
	}
	// A counting sort: find where each bucket ends, and fill it from there.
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

// placeAll sets every pilot, or gives up.
func (p *placer) placeAll() (placed bool) {
	var bySize [][]int32
	for b := range int32(len(p.Pilots)) {
		size := len(p.bucket(b))
		for len(bySize) <= size {
			bySize = append(bySize, nil)
		}
		bySize[size] = append(bySize[size], b)
	}
	for _, buckets := range slices.Backward(bySize) {
		for _, b := range buckets {
			if placed := p.placeWithEvicted(b); !placed {
				return false
			}
		}
	}
	return true
}

// placeWithEvicted places a bucket, and then each that is evicted on the way.
func (p *placer) placeWithEvicted(first int32) (placed bool) {
	p.waiting = append(p.waiting[:0], first)
	p.recent = p.recent[:0]
	for len(p.waiting) > 0 {
		last := len(p.waiting) - 1
		b := p.waiting[last]
		p.waiting = p.waiting[:last]
		p.recent = append(p.recent[max(0, len(p.recent)-recentBuckets):], b)

		pilot, found := p.freePilot(b)
		if !found && p.evictionsLeft >= 0 {
			pilot, found = p.cheapestPilot(b)
		}
		if !found {
			return false
		}
		p.place(b, pilot)
	}
	return true
}

// separates reports whether a pilot gives a bucket's keys distinct slots.
func (p *placer) separates(b int32, pilot byte) bool {
	slots := make([]int, 0, 16) // on the stack, for all but a rare bucket
	for _, h := range p.bucket(b) {
		slot := p.slotWith(h, pilot)
		if slices.Contains(slots, slot) {
			return false
		}
		slots = append(slots, slot)
	}
	return true
}

// freePilot returns the first pilot that evicts nothing.
func (p *placer) freePilot(b int32) (pilot byte, found bool) {
	hashes := p.bucket(b)
	for pilot := 1; pilot < 256; pilot++ {
		var clashes uint64 // without branches, which would be mispredicted
		for _, h := range hashes {
			slot := uint(p.slotWith(h, byte(pilot)))
			clashes |= p.taken[slot/64] >> (slot % 64)
		}
		if clashes&1 == 0 && p.separates(b, byte(pilot)) {
			return byte(pilot), true
		}
	}
	return 0, false
}

// cheapestPilot returns the pilot that evicts the fewest and smallest buckets.
func (p *placer) cheapestPilot(b int32) (best byte, found bool) {
	// Breaking ties the same way each time would go round in circles too.
	p.turn = AddWord(p.turn, 1, true)
	least := forbidden
	for n := 0; n < 256 && least > 1; n++ {
		pilot := byte(p.turn>>56) + byte(n)
		if cost := p.cost(b, pilot, least); cost < least && pilot != 0 && p.separates(b, pilot) {
			best = pilot
			least = cost
		}
	}
	return best, least < forbidden
}

// cost adds up the squared sizes of the buckets that a pilot would evict. It stops
// counting at limit.
func (p *placer) cost(b int32, pilot byte, limit int) int {
	cost := 0
	for _, h := range p.bucket(b) {
		slot := p.slotWith(h, pilot)
		if !p.isTaken(slot) {
			continue
		}
		size := len(p.bucket(p.owners[slot]))
		cost += size * size
		if cost >= limit || slices.Contains(p.recent, p.owners[slot]) {
			return forbidden
		}
	}
	return cost
}

// place gives a bucket its pilot and its slots, and evicts their owners.
func (p *placer) place(b int32, pilot byte) {
	p.Pilots[b] = pilot
	for _, h := range p.bucket(b) {
		slot := p.slotWith(h, pilot)
		if p.isTaken(slot) {
			p.evict(p.owners[slot])
		}
		p.owners[slot] = b
		p.taken[slot/64] |= 1 << (slot % 64)
	}
}

func (p *placer) evict(b int32) {
	for _, h := range p.bucket(b) {
		slot := p.slotWith(h, p.Pilots[b])
		p.taken[slot/64] &^= 1 << (slot % 64)
	}
	p.waiting = append(p.waiting, b)
	p.evictionsLeft--
}
