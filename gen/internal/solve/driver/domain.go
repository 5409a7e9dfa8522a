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
	data       []byte
	min, count []uint64 // for each range
	keys       []int    // where each key starts in data
}

// A record starts with rangeRecord, or with the number of a key's inputs.
const rangeRecord = 0

// AddRange adds the range of the next input.
func (d *Domain) AddRange(least, greatest uint64) {
	d.data = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(append(d.data, rangeRecord), least), greatest)
	d.min, d.count = append(d.min, least), append(d.count, greatest-least+1)
}

// AddKey adds the next entry.
func (d *Domain) AddKey(in *Inputs, arity int) {
	d.keys, d.data = append(d.keys, len(d.data)), appendKey(d.data, in, arity)
}

func appendKey(data []byte, in *Inputs, arity int) []byte {
	data = append(data, byte(arity))
	for i := 0; i < arity; i++ {
		data = append(binary.AppendUvarint(binary.AppendVarint(data, int64(in.Words[i])), uint64(len(in.Texts[i]))), in.Texts[i]...)
	}
	return data
}

// readKey returns the key's length. It skips the texts if in is nil.
func readKey(data []byte, in *Inputs) int {
	at := 1
	for i := 0; i < int(data[0]); i++ {
		word, n := binary.Varint(data[at:])
		length, m := binary.Uvarint(data[at+n:])
		if at += n + m + int(length); in != nil {
			in.Words[i], in.Texts[i] = uint64(word), string(data[at-int(length):at])
		}
	}
	return at
}

// Bytes returns the encoding.
func (d *Domain) Bytes() []byte { return d.data }

// ParseDomain is the inverse of Bytes.
func ParseDomain(data []byte) *Domain {
	d := new(Domain)
	for at := 0; at < len(data); {
		if data[at] == rangeRecord {
			d.AddRange(binary.LittleEndian.Uint64(data[at+1:]), binary.LittleEndian.Uint64(data[at+9:]))
			at += 17
		} else {
			d.keys = append(d.keys, at)
			at += readKey(data[at:], nil)
		}
	}
	d.data = data
	return d
}

// Inputs sets in to those of an entry.
func (d *Domain) Inputs(entry int, in *Inputs) {
	if d.keys != nil {
		readKey(d.data[d.keys[entry]:], in)
		return
	}
	rest := uint64(entry)
	for i := len(d.min) - 1; i > 0; i-- {
		in.Words[i], rest = d.min[i]+rest%d.count[i], rest/d.count[i]
	}
	if len(d.min) > 0 {
		in.Words[0] = d.min[0] + rest
	}
}

func (d Dir) domain(table string) string {
	hash := fnv.New64a()
	hash.Write([]byte(table))
	return filepath.Join(string(d), "domain"+strconv.FormatUint(hash.Sum64(), 16))
}

// PostDomain leaves the encoded domain of a table for the driver.
func (d Dir) PostDomain(table string, data []byte) error {
	return os.WriteFile(d.domain(table), data, 0o600)
}

func (d Dir) readDomain(table string) (*Domain, error) {
	data, err := os.ReadFile(d.domain(table))
	return ParseDomain(data), err
}
