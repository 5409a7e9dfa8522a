package solve

import (
	"hash/maphash"
	"math/bits"

	"example.com/answertable/gen/internal/table"
)

// A table of up to 256 MiB may turn out too large for its layout, and to load and pack it would
// take several times that. So a large spool is first measured as it streams by. The measures
// are never too high: what passes them is judged again once it is packed.

// An estimate is the least that some entries can take.
type estimate struct {
	size   table.Size
	packed int64 // bytes
}

func (e estimate) check(layout table.Layout) error {
	if err := layout.CheckSize(e.size); err != nil {
		return err
	}
	if e.packed > table.MaxPackedBytes && layout != table.Embedded {
		return table.ErrTooLargePacked
	}
	return nil
}

func (e estimate) plus(other estimate) estimate {
	return estimate{size: e.size.Plus(other.size), packed: e.packed + other.packed}
}

// minMeasuredBytes is the size from which a spool is worth measuring.
const minMeasuredBytes = 8 << 20

// estimateKeys measures a spool whose entries are or have keys. Repeats count once.
func (s *spool) estimateKeys(schema table.Schema) (estimate, error) {
	if s.Bytes() < minMeasuredBytes {
		return estimate{}, nil
	}
	seen := newSeenSet()
	var size table.Size
	err := s.eachEntry(func(_ int, encoded []byte) error {
		if seen.add(maphash.Bytes(seen.seed, encoded)) {
			size = size.Plus(table.Size{Bytes: int64(len(encoded)), Values: 1})
		}
		return nil
	})
	if err != nil {
		return estimate{}, err
	}
	if !schema.HasStringInput() { // which need not be stored one by one, and may be an array's indexes
		packed, err := s.leastPacked(len(schema.Inputs), true)
		return estimate{size: size, packed: packed}, err
	}
	packed, err := s.leastPacked(0, false)
	// In the order of a hash, n keys take nearly log2(n) bits each to tell apart.
	const nearly = 3
	apart := size.Values * int64(bits.Len64(uint64(size.Values))-nearly) / 8
	return estimate{size: size, packed: max(packed, apart)}, err
}

// estimateAnswers measures a spool of answers.
func (s *spool) estimateAnswers(layout table.Layout, overRanges bool) (estimate, error) {
	e := estimate{size: table.Size{Bytes: s.Bytes()}}
	if s.Bytes() < minMeasuredBytes || layout == table.Embedded || overRanges && s.Bytes() <= table.MaxPackedBytes {
		return e, nil
	}
	var err error
	e.packed, err = s.leastPacked(0, overRanges)
	return e, err
}

// leastPacked goes by this: packing keeps each distinct string, and each distinct integer of a
// column in enough bits for their range. Only an answer over ranges may follow its input
// instead, and a smooth column a curve, and those may take none. It passes over the first skipped fields of each entry.
func (s *spool) leastPacked(skipped int, overRanges bool) (int64, error) {
	b := table.NewBuilder(s.entry)
	counted := b
	if skipped > 0 {
		counted = &table.Builder{Type: b.Type, Fields: b.Fields[skipped:]}
	}
	tallies := map[*table.Ints]*distinctCount{}
	addTallies(tallies, counted, overRanges)
	seen := newSeenSet()
	err := s.splitInto(b, func(c *table.Ints, raw []byte) {
		if t := tallies[c]; t != nil {
			t.add(raw, seen)
		}
	})
	var bytes int64
	for _, t := range tallies {
		bytes += t.bytes()
	}
	return bytes, err
}

func addTallies(tallies map[*table.Ints]*distinctCount, b *table.Builder, mayFollowInput bool) {
	salt := uint64(len(tallies)) * oddMultiplier
	switch kind := b.Type.Kind; {
	case kind == table.String:
		tallies[&b.Text] = &distinctCount{kind: kind, salt: salt}
	case kind.IsFloat(), kind.IsInteger() && !mayFollowInput:
		tallies[&b.Words] = &distinctCount{kind: kind.Stored(), salt: salt}
	case kind.IsList():
		addTallies(tallies, b.Elem, false)
	}
	for _, field := range b.Fields {
		addTallies(tallies, field, mayFollowInput)
	}
}

// A distinctCount counts the distinct integers of one column, or the bytes of its distinct strings.
type distinctCount struct {
	kind       table.Kind
	salt       uint64 // keeps its hashes apart from those of other columns
	distinct   int64
	extremes   table.Range
	last       uint64
	smoothness int64 // the integers that are near the one before, less those that are not
}

// add takes one string, or any number of integers.
func (t *distinctCount) add(raw []byte, seen seenSet) {
	if t.kind == table.String {
		if seen.add(maphash.Bytes(seen.seed, raw) + t.salt) {
			t.distinct += int64(len(raw))
		}
		return
	}
	words := table.Ints{Width: t.kind.Bits(), Data: raw}
	for i := range len(raw) * 8 / words.Width {
		word := t.kind.Wrap(words.At(i))
		if t.distinct == 0 {
			t.extremes = table.Range{Kind: t.kind, Min: word, Max: word}
		}
		t.extremes.Widen(word)
		const nearBits = 4 // that a step is shorter than the range
		if min(word-t.last, t.last-word) <= (t.extremes.Max-t.extremes.Min)>>nearBits {
			t.smoothness++
		} else {
			t.smoothness--
		}
		t.last = word
		if seen.add(word + t.salt) {
			t.distinct++
		}
	}
}

func (t *distinctCount) bytes() int64 {
	if t.kind == table.String {
		return t.distinct
	}
	if t.smoothness > 0 {
		return 0
	}
	return t.distinct * int64(bits.Len64(t.extremes.Max-t.extremes.Min)) / 8
}

// A seenSet has a bit for each of many hashes. It may take a new value for one that it has
// seen, but never the reverse.
type seenSet struct {
	seed maphash.Seed
	bits []uint64
}

const (
	seenBits      = 28
	oddMultiplier = 0x9E3779B97F4A7C15
)

func newSeenSet() seenSet {
	return seenSet{seed: maphash.MakeSeed(), bits: make([]uint64, 1<<seenBits/64)}
}

func (s seenSet) add(value uint64) (isNew bool) {
	place := value * oddMultiplier >> (64 - seenBits)
	mask := uint64(1) << (place % 64)
	isNew = s.bits[place/64]&mask == 0
	s.bits[place/64] |= mask
	return isNew
}
