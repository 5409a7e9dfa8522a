package keyed

import (
	"encoding/binary"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// stringHash is for keys with strings, and takes in all of each. Its code has a case for each
// class of lengths that some key has.
type stringHash struct {
	inputs     []*table.Values
	count      int
	ignoreCase bool
	// hasWords tells that the two words of each short key are stored. That spares a lookup
	// the loads which wait for the string's start.
	hasWords bool
}

func newStringHash(t *table.Table, goal table.Optimize) stringHash {
	x := stringHash{inputs: t.Domain.Listed(), count: t.Domain.Len(), ignoreCase: t.IgnoreCase}
	x.hasWords = goal == table.Speed && len(x.inputs) == 1 && x.wordsPay()
	return x
}

// wordsPay reports whether stored words make lookups faster. They do while they fit the
// CPU's nearer caches, and three keys in four are short. The smallest sets gain more from
// having no pilots.
func (x stringHash) wordsPay() bool {
	const mostKeys = 4096
	short := 0
	for entry := range x.count {
		if n := x.inputs[0].At(entry).Len(); 0 < n && n <= phf.ShortText {
			short++
		}
	}
	return phf.MaxWithoutPilots < x.count && x.count <= mostKeys && short*4 >= x.count*3
}

// text is what is hashed for a string.
func (x stringHash) text(value table.Value) []byte {
	if x.ignoreCase {
		return table.Fold(value.Text())
	}
	return value.Text()
}

func (x stringHash) of(entry int, f *phf.Function) uint64 {
	h := f.Seed
	for _, input := range x.inputs {
		if value := input.At(entry); value.Kind() == table.String {
			h = f.AddString(h, x.text(value))
		} else {
			h = phf.AddWord(h, value.Word(), mixesTwice(f, len(x.inputs)))
		}
	}
	return h
}

// maxQuickBytes of keys can be hashed under the thousands of seeds that it takes to do without pilots.
const maxQuickBytes = 4096

func (x stringHash) budget() phf.Budget {
	bytes := 0
	for _, input := range x.inputs {
		bytes += len(input.Text)
	}
	return phf.Budget{NoPilots: bytes <= maxQuickBytes, Shifts: x.hasWords}
}

// blobs has the stored words, if there are any.
func (x stringHash) blobs(entryOfSlot []int32) []blob.Blob {
	if !x.hasWords {
		return nil
	}
	var data []byte
	for _, entry := range entryOfSlot {
		var a, b uint64
		text := x.text(x.inputs[0].At(int(max(entry, 0)))) // a spare slot leads to the first row
		if len(text) <= phf.ShortText {
			a, b = phf.Words(text)
		}
		data = binary.LittleEndian.AppendUint64(data, a)
		data = binary.LittleEndian.AppendUint64(data, b)
	}
	return []blob.Blob{{
		Suffix:  "words",
		Meaning: "the key in each slot of the hash as two words, if it has up to 16 bytes",
		Data:    data,
		Array:   &blob.Array{Elem: table.Uint64, Hex: true, Block: 2},
	}}
}

func (x stringHash) locate(c keyCode, miss code) lookup.Location {
	if len(x.inputs) == 1 {
		return c.locateByFind(x.findOneFunc, miss)
	}
	return c.locateByFind(x.findSeveralFunc, miss)
}
