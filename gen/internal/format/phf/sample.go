package phf

import "iter"

// A Pick is one small piece of a string: a byte of it, or its length.
type Pick struct {
	From   Anchor
	Offset int // from there, towards the other end
}

// An Anchor is what a pick is counted from.
type Anchor int

// The anchors, from the cheapest to read.
const (
	Length Anchor = iota // itself
	Start
	End
	Middle
)

// A Sample is up to four picks. Where they tell some keys apart, a hash needs no other bytes.
type Sample []Pick

const (
	maxPicks = 4 // of a byte each, in one word
	// Picks go this far from each end. Keys that agree further than that seldom differ soon after.
	maxOffset = 6
	// CaseBits makes a word the same for both cases of a letter.
	CaseBits = 0x20202020
)

// Word joins the picks of a text, which must be long enough. The first is the lowest byte.
func (s Sample) Word(text []byte) uint32 {
	var word uint32
	for i, pick := range s {
		word |= pick.of(text) << (8 * i)
	}
	return word
}

func (p Pick) of(text []byte) uint32 {
	switch p.From {
	case Start:
		return uint32(text[p.Offset])
	case End:
		return uint32(text[len(text)-1-p.Offset])
	case Middle:
		return uint32(text[len(text)/2])
	}
	return uint32(len(text))
}

// FindSample returns the fewest and cheapest picks that tell count keys apart, of which
// the shortest has that length, or nil if there are none. It ignores the bits in ignored.
func FindSample(count int, key func(int) []byte, shortest int, ignored uint32) Sample {
	var picks []Pick
	for offset := range min(shortest, maxOffset) {
		picks = append(picks, Pick{From: Start, Offset: offset})
	}
	picks = append(picks, Pick{From: Length})
	for offset := range min(shortest, maxOffset) {
		picks = append(picks, Pick{From: End, Offset: offset})
	}
	if shortest > 0 {
		picks = append(picks, Pick{From: Middle})
	}
	for size := 1; size <= maxPicks; size++ {
		for sample := range choices(picks, size) {
			if sample.separates(count, key, ignored) {
				return sample
			}
		}
	}
	return nil
}

// choices yields every way to take size of the picks, in their order.
func choices(picks []Pick, size int) iter.Seq[Sample] {
	return func(yield func(Sample) bool) {
		if size == 0 {
			yield(nil)
			return
		}
		for i, first := range picks {
			for rest := range choices(picks[i+1:], size-1) {
				if !yield(append(Sample{first}, rest...)) {
					return
				}
			}
		}
	}
}

func (s Sample) separates(count int, key func(int) []byte, ignored uint32) bool {
	seen := map[uint32]bool{}
	for i := range count {
		word := s.Word(key(i)) | ignored
		if seen[word] {
			return false
		}
		seen[word] = true
	}
	return true
}

// HashSample hashes a sample's word. One multiplication is enough, since each seed gives
// another multiplier.
func (f *Function) HashSample(word uint32) uint64 { return uint64(word) * f.Multiplier() }

// Multiplier is that of HashSample.
func (f *Function) Multiplier() uint64 { return f.Seed | 1 }
