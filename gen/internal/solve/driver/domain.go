//go:build go1.21

package driver

import (
	"encoding/binary"
	"hash/fnv"
	"os"
	"path/filepath"
	"strconv"
)

// Inputs holds a solver's arguments. A word is 0 or 1 for a bool, and sign-extended.
type Inputs struct {
	Words [8]uint64
	Texts [8]string
}

// A Domain tells the inputs of each entry of a table. It is made of ranges, or of
// keys, and its encoding is a record for each.
type Domain struct {
	data        []byte
	min, values []uint64 // the least value of each range, and how many it has
	keys        []int    // where each key starts in data
}

// A record starts with rangeRecord, or with the number of a key's inputs.
const (
	rangeRecord      = 0
	rangeRecordBytes = 1 + 8 + 8 // the mark and the two ends
)

// AppendKey appends a record with the word and the text of each input.
func AppendKey(data []byte, in *Inputs, arity int) []byte {
	data = append(data, byte(arity))
	for i := 0; i < arity; i++ {
		data = binary.AppendVarint(data, int64(in.Words[i]))
		data = binary.AppendUvarint(data, uint64(len(in.Texts[i])))
		data = append(data, in.Texts[i]...)
	}
	return data
}

// readKey reads the record at the start of data into in, unless that is nil, and
// returns the record's length.
func readKey(data []byte, in *Inputs) int {
	at := 1
	for i := 0; i < int(data[0]); i++ {
		word, size := binary.Varint(data[at:])
		at += size
		length, size := binary.Uvarint(data[at:])
		at += size
		if in != nil {
			in.Words[i] = uint64(word)
			in.Texts[i] = string(data[at:][:length])
		}
		at += int(length)
	}
	return at
}

// ParseDomain reads the records of a domain.
func ParseDomain(data []byte) *Domain {
	d := &Domain{data: data}
	for at := 0; at < len(data); {
		if data[at] == rangeRecord {
			least := binary.LittleEndian.Uint64(data[at+1:])
			greatest := binary.LittleEndian.Uint64(data[at+9:])
			d.min = append(d.min, least)
			d.values = append(d.values, greatest-least+1)
			at += rangeRecordBytes
		} else {
			d.keys = append(d.keys, at)
			at += readKey(data[at:], nil)
		}
	}
	return d
}

// Domain returns the path of a table's encoded domain.
func (d Dir) Domain(table string) string {
	hash := fnv.New64a()
	hash.Write([]byte(table))
	return filepath.Join(string(d), "domain"+strconv.FormatUint(hash.Sum64(), 16))
}

// count returns the number of entries.
func (d *Domain) count() int {
	if d.values == nil {
		return len(d.keys)
	}
	count := 1
	for _, values := range d.values {
		count *= int(values)
	}
	return count
}

// Inputs sets in to those of an entry.
func (d *Domain) Inputs(entry int, in *Inputs) {
	if d.keys != nil {
		readKey(d.data[d.keys[entry]:], in)
		return
	}
	rest := uint64(entry)
	for i := len(d.min) - 1; i > 0; i-- {
		in.Words[i] = d.min[i] + rest%d.values[i]
		rest /= d.values[i]
	}
	if len(d.min) > 0 {
		in.Words[0] = d.min[0] + rest
	}
}

// entryOf is the inverse of Inputs, for ranges. It is -1 outside them.
func (d *Domain) entryOf(in *Inputs) int {
	entry := uint64(0)
	for i, values := range d.values {
		offset := in.Words[i] - d.min[i]
		if offset >= values {
			return -1
		}
		entry = entry*values + offset
	}
	return int(entry)
}

func (d Dir) readDomain(table string) (*Domain, error) {
	data, err := os.ReadFile(d.Domain(table))
	return ParseDomain(data), err
}

// AppendRange appends the record of an input's range.
func AppendRange(data []byte, least, greatest uint64) []byte {
	data = append(data, rangeRecord)
	data = binary.LittleEndian.AppendUint64(data, least)
	return binary.LittleEndian.AppendUint64(data, greatest)
}
