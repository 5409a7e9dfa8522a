package format

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/header"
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
	hash     keyHash
	function *phf.Function // nil if there are no keys
	inRows   bool          // or else the entries are in the order of the slots
	squeeze  *squeeze      // nil unless words are stored in place of the inputs
}

// keysInRows leaves the entries in ascending order, so that people can read them.
func keysInRows(t *table.Table, keys *table.Keys, goal table.Optimize) (domain, entries) {
	k := &keySet{Keys: keys, hash: chooseHash(t.Schema, keys), inRows: true}
	stored := entries{count: keys.Len(), keys: keys.Inputs, answers: t.Answers}
	if keys.Len() == 0 {
		return k, stored
	}
	text, isText := k.hash.(stringHash)
	text.hasWords = isText && goal == table.Speed && text.wordsPay(keys.Len())
	budget := phf.Budget{NoPilots: k.hash.isQuick(), Shifts: text.hasWords}
	var entryOfSlot []int32
	k.function, entryOfSlot = phf.Build(keys.Len(), k.hash.of, budget)
	if text.hasWords {
		k.hash = text
		stored.blobs = append(stored.blobs, text.words(entryOfSlot))
	}
	if k.function.Pilots != nil {
		pilots := k.pilots()
		pilots.Array = &blob.Array{Elem: table.Uint8}
		stored.blobs = append(stored.blobs, pilots)
	}
	stored.blobs = append(stored.blobs, rowOfSlot(entryOfSlot, keys.Len()))
	return k, stored
}

// rowOfSlot is the index from the slots to so many rows.
func rowOfSlot(entryOfSlot []int32, rows int) blob.Blob {
	elem := table.Unsigned(bits.Len(uint(rows - 1)))
	index := table.Ints{Width: elem.Bits()}
	for _, entry := range entryOfSlot {
		index.Append(uint64(max(entry, 0))) // for a spare slot any row will do, since its key differs
	}
	const meaning = "the row for each slot of the hash"
	return blob.Blob{Suffix: "slots", Meaning: meaning, Data: index.Data, Array: &blob.Array{Elem: elem}}
}

// keysInSlots puts each entry in its slot.
func keysInSlots(t *table.Table, keys *table.Keys) (domain, entries) {
	k := &keySet{Keys: keys, hash: chooseHash(t.Schema, keys)}
	stored := entries{keys: keys.Inputs, answers: t.Answers}
	if whole, ok := k.hash.(wholeHash); ok {
		k.squeeze = whole.squeeze
		stored.keys = whole.inputs
		stored.areSqueezed = true
	}
	if keys.Len() == 0 {
		return k, stored
	}
	var entryOfSlot []int32
	k.function, entryOfSlot = phf.Build(keys.Len(), k.hash.of, phf.Budget{})
	stored.blobs = []blob.Blob{k.pilots()}
	filler := smallestEntry(append(slices.Clip(keys.Inputs), t.Answers), keys.Len())
	for slot, entry := range entryOfSlot {
		if entry < 0 {
			entryOfSlot[slot] = filler
		}
	}
	stored.count = k.function.Slots
	stored.answers = t.Answers.Select(entryOfSlot)
	stored.keys = slices.Clone(stored.keys)
	for n, values := range stored.keys {
		stored.keys[n] = values.Select(entryOfSlot)
	}
	return k, stored
}

// pilots is the blob of the hash's pilots.
func (k *keySet) pilots() blob.Blob {
	const meaning = "a byte for each bucket of the hash: the factor that takes its keys to slots of their own"
	return blob.Blob{Suffix: "pilots", Meaning: meaning, Data: k.function.Pilots}
}

// smallestEntry is the cheapest of count entries to repeat, by its size in all its columns.
func smallestEntry(inputs []*table.Values, count int) int32 {
	inputs = slices.DeleteFunc(slices.Clone(inputs), func(values *table.Values) bool { return values.Type.IsFixed() })
	smallest := 0
	least := int64(math.MaxInt64)
	for entry := range count {
		var bytes int64
		for _, values := range inputs {
			bytes += values.At(entry).Bytes()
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
	return k.function.Slots
}

func (k *keySet) describe(h *header.Writer, schema table.Schema) {
	h.NeedsFormat(2)
	for _, in := range schema.Inputs {
		h.Add("key", in.Name+" "+in.Type.String())
	}
	if schema.IgnoreCase {
		h.Add("case", "ignored")
	}
	if !k.inRows {
		h.Add("slots", strconv.Itoa(k.slots()))
	}
	if schema.HasWholeKey() {
		h.NeedsFormat(4)
	}
	if k.squeeze != nil {
		k.squeeze.describe(h)
	}
}
