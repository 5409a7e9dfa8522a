package format

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// A keySet is the domain of listed keys, which are stored beside the answers:
//
//	// key: name string
//	// case: ignored
//	// slots: 2160
//
// A perfect hash gives each key a slot. Rows stay sorted, and an index leads from a
// slot to its row. Packed columns are in the order of the slots, and a spare slot
// repeats another's entry. So a reader needs no hash: it sorts what is stored, and
// drops the repeats.
type keySet struct {
	*table.Keys
	hash      *phf.Function
	rowOfSlot *flat // nil where the entries are in the order of the slots

	// The rest is for a key that is one string.
	lengths table.Range // of the keys
	sample  phf.Sample  // nil unless a few bytes tell the keys apart
	// hasWords tells that each slot also holds the words of its string. That spares a
	// lookup the loads which wait for the string's start.
	hasWords bool
}

// maxRoomyBytes bounds the keys for which thousands of seeds are tried, each of which
// hashes them all.
const maxRoomyBytes = 4096

// newKeySet finds the hash, and the entry in each slot, or -1.
func newKeySet(schema table.Schema, keys *table.Keys, inRows bool) (k *keySet, entryOfSlot []int32) {
	k = &keySet{Keys: keys}
	textBytes := 0
	for _, c := range keys.Columns {
		textBytes += len(c.Text)
	}
	hashOf := hasher(schema, keys)
	if isOneString(schema) && keys.Len() > 0 {
		texts := keys.Columns[0]
		key := func(entry int) []byte { return texts.At(entry).Text() }
		k.lengths = table.Extremes(texts.Len, table.Uint32)
		k.sample = phf.FindSample(keys.Len(), key, int(k.lengths.Min), ignoredBits(schema))
		if k.sample != nil {
			hashOf = func(entry int, f *phf.Function) uint64 {
				return f.HashSample(k.sample.Word(key(entry)) | ignoredBits(schema))
			}
		}
	}
	roomy := inRows && (k.sample != nil || textBytes <= maxRoomyBytes)
	k.hash, entryOfSlot = phf.Build(keys.Len(), hashOf, roomy)
	return k, entryOfSlot
}

func isOneString(schema table.Schema) bool { return len(schema.Inputs) == 1 && schema.HasStringInput() }

// ignoredBits are those of a sample that a table's hash sets.
func ignoredBits(schema table.Schema) uint32 {
	if schema.IgnoreCase {
		return phf.CaseBits
	}
	return 0
}

// Words double the data. They pay while the CPU's caches hold it, and the strings
// alone do not fit the first of those.
const (
	minKeysWithWords = 1 << 12
	maxKeysWithWords = 1 << 18
)

// keysInRows leaves the entries in ascending order, so that people can read them.
func keysInRows(t *table.Table, keys *table.Keys) (domain, entries) {
	k, entryOfSlot := newKeySet(t.Schema, keys, true)
	k.rowOfSlot = &flat{Ints: table.Ints{Width: wholeBytes(uint64(keys.Len()))}, kind: table.Uint32}
	for _, entry := range entryOfSlot {
		k.rowOfSlot.Append(uint64(max(entry, 0))) // for a spare slot any row will do, since its key differs
	}
	slots := k.rowOfSlot.blob(level{}, "the row for each slot of the hash")
	slots.role = "slots"
	stored := entries{count: keys.Len(), keys: keys.Columns, answers: t.Answers}
	stored.blobs = append(k.pilots(), slots)
	return k, stored
}

// keysInSlots puts each entry in its slot.
func keysInSlots(t *table.Table, keys *table.Keys, goal table.Optimize) (domain, entries) {
	k, entryOfSlot := newKeySet(t.Schema, keys, false)
	if keys.Len() == 0 {
		return k, entries{keys: keys.Columns, answers: t.Answers, blobs: k.pilots()}
	}
	filler := smallestEntry(append(slices.Clip(keys.Columns), t.Answers), keys.Len())
	for slot, entry := range entryOfSlot {
		if entry < 0 {
			entryOfSlot[slot] = filler
		}
	}
	stored := entries{count: k.hash.Slots, answers: t.Answers.Select(entryOfSlot), blobs: k.pilots()}
	for _, c := range keys.Columns {
		stored.keys = append(stored.keys, c.Select(entryOfSlot))
	}
	wordsPay := minKeysWithWords < keys.Len() && keys.Len() <= maxKeysWithWords
	k.hasWords = goal == table.Speed && isOneString(t.Schema) && k.sample == nil && wordsPay
	if k.hasWords {
		stored.blobs = append(stored.blobs, wordsBlob(stored.keys[0], stored.count, t.IgnoreCase))
	}
	return k, stored
}

// pilots is the blob of the hash's pilots, if it has any.
func (k *keySet) pilots() []blob {
	if k.hash.Pilots == nil {
		return nil
	}
	const meaning = "a byte for each bucket of the hash: the factor that takes its keys to slots of their own"
	return []blob{{role: "pilots", meaning: meaning, data: k.hash.Pilots}}
}

// hasher hashes an entry's key as the generated code will.
func hasher(schema table.Schema, keys *table.Keys) func(entry int, f *phf.Function) uint64 {
	var key table.Key
	return func(entry int, f *phf.Function) uint64 {
		key = keys.Key(entry, key)
		if schema.IgnoreCase {
			key = key.Folded()
		}
		h := f.Seed
		for i, value := range key {
			if schema.Inputs[i].Type.Kind == table.String {
				h = phf.AddText(h, value.Text)
			} else {
				h = phf.AddWord(h, value.Word, f.Twice || len(key) > 1)
			}
		}
		return h
	}
}

// smallestEntry is the cheapest of count entries to repeat, by its size in all its columns.
func smallestEntry(columns []*table.Column, count int) int32 {
	columns = slices.DeleteFunc(slices.Clone(columns), func(c *table.Column) bool { return c.Type.IsFixed() })
	smallest := 0
	least := int64(math.MaxInt64)
	for entry := range count {
		var bytes int64
		for _, c := range columns {
			bytes += c.At(entry).Bytes()
		}
		if bytes < least {
			smallest = entry
			least = bytes
		}
	}
	return int32(smallest)
}

// slots is the number of entries that a packed table stores.
func (k *keySet) slots() int {
	if k.Len() == 0 {
		return 0
	}
	return k.hash.Slots
}

func (k *keySet) describe(h *headerWriter, schema table.Schema) {
	h.needsFormat(2)
	for _, in := range schema.Inputs {
		h.add("key", in.Name+" "+in.Type.String())
	}
	if schema.IgnoreCase {
		h.add("case", "ignored")
	}
	if k.rowOfSlot == nil {
		h.add("slots", strconv.Itoa(k.slots()))
	}
}

// A keySetReader is what a header says of a keySet.
type keySetReader struct {
	types []*table.Type
	slots int
}

// slotsBits leaves room for the spare slots of the largest table.
const slotsBits = 25

func (h *headerReader) readKeySet() (domainReader, error) {
	r := &keySetReader{slots: anyCount}
	for value := range h.takeAll("key") {
		name, spelling, _ := strings.Cut(value, " ")
		t, err := h.addInput(name, spelling)
		if err != nil {
			return nil, err
		}
		if t.Kind != table.Bool && t.Kind != table.String && !t.Kind.IsInteger() {
			return nil, malformed("key")
		}
		r.types = append(r.types, t)
	}
	if value, ok := h.take("case"); ok {
		if value != "ignored" {
			return nil, malformed("case")
		}
		h.IgnoreCase = true
	}
	if value, ok := h.take("slots"); ok {
		slots, err := strconv.ParseUint(value, 10, slotsBits)
		if err != nil {
			return nil, malformed("slots")
		}
		r.slots = int(slots)
	}
	return r, nil
}

func (r *keySetReader) stored() ([]*table.Type, int) { return r.types, r.slots }

func (r *keySetReader) finish(e entries) (table.Domain, *table.Column, error) {
	order, repeats := table.SortKeys(e.keys, e.count)
	for _, c := range append(slices.Clip(e.keys), e.answers) {
		if c.BytesAt(order) > table.MaxBytes {
			return nil, nil, table.ErrTooLarge
		}
	}
	for _, repeat := range repeats {
		if !e.answers.At(int(repeat.Kept)).Equal(e.answers.At(int(repeat.Dropped))) {
			return nil, nil, errors.New("it has one key twice, with different answers")
		}
	}
	return table.SelectKeys(e.keys, order), e.answers.Select(order), nil
}
