package solve

import (
	"bufio"
	"bytes"
	"errors"
	"iter"
	"os"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// encodeDomain joins a domain's records. It measures them first, since growing would
// double the peak memory.
func encodeDomain(d table.Domain) []byte {
	size := 0
	for record := range records(d) {
		size += len(record)
	}
	encoded := make([]byte, 0, size)
	for record := range records(d) {
		encoded = append(encoded, record...)
	}
	return encoded
}

// isDomain reports whether encodeDomain would give some bytes.
func isDomain(encoded []byte, d table.Domain) bool {
	for record := range records(d) {
		var ok bool
		if encoded, ok = bytes.CutPrefix(encoded, record); !ok {
			return false
		}
	}
	return len(encoded) == 0
}

// keyOf returns an entry's key in an encoded domain.
func keyOf(d *driver.Domain, entry int, key table.Key) table.Key {
	var in driver.Inputs
	d.Inputs(entry, &in)
	for i := range key {
		key[i] = table.Scalar{Word: in.Words[i], Text: in.Texts[i]}
	}
	return key
}

// records yields a domain in the form that the driver and the cache take. Each record
// is good until the next.
func records(d table.Domain) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var record []byte
		if box, ok := d.(table.Box); ok {
			for _, r := range box {
				record = driver.AppendRange(record, r.Min, r.Max)
			}
			yield(record)
			return
		}
		var key table.Key
		var in driver.Inputs
		for entry := range d.Len() {
			key = d.Key(entry, key)
			for i, value := range key {
				in.Words[i] = value.Word
				in.Texts[i] = value.Text
			}
			record = driver.AppendKey(record[:0], &in, len(key))
			if !yield(record) {
				return
			}
		}
	}
}

// writeDomain leaves a domain in a file, with no copy of its keys in memory.
func writeDomain(path string, d table.Domain) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	for record := range records(d) {
		_, _ = w.Write(record) // Flush tells
	}
	return errors.Join(w.Flush(), file.Close())
}
