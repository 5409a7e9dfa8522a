// Package phf builds perfect hash functions, which give each of a set of keys a
// slot of its own. The method is PtrHash's (Groot Koerkamp): keys fall into small
// buckets, and each bucket has a one-byte pilot that moves its keys to free slots.
//
// Generated code repeats this file's arithmetic, which is all in 64 bits and reads
// bytes in a fixed order, so every target finds the same slots.
package phf

import (
	"encoding/binary"
	"math/bits"
)

// Odd multipliers with well-mixed bits.
const (
	First  = 0x9E3779B97F4A7C15
	Second = 0xD6E8FEB89E3779B9
)

// AddWord mixes an integer into a hash. One multiplication is enough for most sets
// of keys, but too few for structured ones, such as multiples of a power of two.
func AddWord(h, word uint64, twice bool) uint64 {
	h = (h ^ word) * First
	if twice {
		h = (h ^ h>>32) * Second
	}
	return h
}

// ShortText is the most bytes that two words hold.
const ShortText = 16

// AddString mixes a string into a hash. One of up to 16 bytes is read as four loads that may
// overlap, which a lookup then also compares.
func (f *Function) AddString(h uint64, text []byte) uint64 {
	n := len(text)
	step := func(h, a, b uint64) uint64 { return mix(h^a, f.Factor()*uint64(2*n+1)^b) }
	if n <= ShortText {
		a, b := Words(text)
		return step(h, a, b)
	}
	load64 := binary.LittleEndian.Uint64
	for i := 0; i < n-16; i += 16 {
		h = step(h, load64(text[i:]), load64(text[i+8:]))
	}
	return step(h, load64(text[n-16:]), load64(text[n-8:]))
}

// Factor is that of the length in AddString. It goes with the seed, so that no keys
// collide under all seeds.
func (f *Function) Factor() uint64 { return f.Seed*Second | 1 }

// Words tells a string of up to 16 bytes from all others of its length.
func Words(text []byte) (a, b uint64) {
	n := len(text)
	switch {
	case n >= 4:
		inset := n >> 1 & 12 // of the two inner loads: 0, 4 or 8
		a = load32(text, 0) | load32(text, n-4)<<32
		b = load32(text, inset) | load32(text, n-4-inset)<<32
	case n > 0:
		a = uint64(text[0]) | uint64(text[n>>1])<<8 | uint64(text[n-1])<<16
	}
	return a, b
}

// load32 reads four bytes, the lowest first.
func load32(text []byte, i int) uint64 {
	return uint64(text[i]) | uint64(text[i+1])<<8 | uint64(text[i+2])<<16 | uint64(text[i+3])<<24
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// A Function takes the hashes of its keys to distinct slots.
type Function struct {
	Seed   uint64 // the hash of a key starts from it
	Twice  bool   // for AddWord
	Slots  int
	Pilots []byte // one for each bucket; none if the hash's top bits are enough
}

// Shift is how far a function without pilots shifts a hash right, to leave its slot.
func (f *Function) Shift() int { return 65 - bits.Len(uint(f.Slots)) }

// Slot returns the slot for a hash.
func (f *Function) Slot(h uint64) int {
	if f.Pilots == nil {
		return int(h >> f.Shift())
	}
	return f.slotWith(h, f.Pilots[f.bucketOf(h)])
}

// slotWith is the slot of a hash under a pilot, which is never 0. It uses the bits
// below those that chose the bucket.
func (f *Function) slotWith(h uint64, pilot byte) int {
	return int(uint64(uint32(h>>9)*uint32(pilot)) * uint64(f.Slots) >> 32)
}

// bucketOf takes a hash to its bucket by its top bits.
func (f *Function) bucketOf(h uint64) int { return int(h >> 32 * uint64(len(f.Pilots)) >> 32) }
