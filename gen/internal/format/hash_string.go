package format

import (
	"encoding/binary"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// stringHash is for a key that is one string, and takes in all of it. Its code has a case
// for each class of lengths that some key has, so a lookup branches on the length once.
type stringHash struct {
	texts      *table.Values
	ignoreCase bool
	// hasWords tells that the two words of each short key are stored. That spares a lookup
	// the loads which wait for the string's start.
	hasWords bool
}

// wordsPay reports whether stored words make lookups faster. They do while they fit the
// CPU's nearer caches, and three keys in four are short. The smallest sets gain more from
// having no pilots.
func (x stringHash) wordsPay(count int) bool {
	const mostKeys = 4096
	short := 0
	for entry := range count {
		if n := x.texts.At(entry).Len(); 0 < n && n <= phf.ShortText {
			short++
		}
	}
	return phf.MaxWithoutPilots < count && count <= mostKeys && short*4 >= count*3
}

func (x stringHash) text(entry int) []byte { return hashedText(x.texts.At(entry), x.ignoreCase) }

func (x stringHash) of(entry int, f *phf.Function) uint64 { return f.HashString(x.text(entry)) }

func (x stringHash) isQuick() bool { return len(x.texts.Text) <= maxQuickBytes }

// words is the blob of the stored words.
func (x stringHash) words(entryOfSlot []int32) blob.Blob {
	var data []byte
	for _, entry := range entryOfSlot {
		var a, b uint64
		text := x.text(int(max(entry, 0))) // a spare slot leads to the first row
		if len(text) <= phf.ShortText {
			a, b = phf.Words(text)
		}
		data = binary.LittleEndian.AppendUint64(data, a)
		data = binary.LittleEndian.AppendUint64(data, b)
	}
	return blob.Blob{
		Suffix:  "words",
		Meaning: "the key in each slot of the hash as two words, if it has up to 16 bytes",
		Data:    data,
		Array:   &blob.Array{Elem: table.Uint64, Hex: true, Block: 2},
	}
}

func (x stringHash) locate(c keyCode, miss code) location {
	return c.locateByFind(x.findFunc, miss)
}
