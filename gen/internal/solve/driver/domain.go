//go:build go1.21

package driver

import (
	"encoding/binary"
	"hash/fnv"
	"os"
	"path/filepath"
	"strconv"
)

// A domain tells the inputs of each entry of one table.
type domain struct {
	entries    int
	min, count []uint64 // for each input
}

// AppendRange adds an input's range to the encoding of a domain.
func AppendRange(data []byte, least, greatest uint64) []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(data, least), greatest)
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

func (d Dir) readDomain(table string) (*domain, error) {
	data, err := os.ReadFile(d.domain(table))
	read := &domain{entries: 1}
	for ; len(data) > 0; data = data[16:] {
		least := binary.LittleEndian.Uint64(data)
		count := binary.LittleEndian.Uint64(data[8:]) - least + 1
		read.min, read.count, read.entries = append(read.min, least), append(read.count, count), read.entries*int(count)
	}
	return read, err
}

func (d *domain) setInputs(in *Inputs, entry int) {
	rest := uint64(entry)
	for i := len(d.min) - 1; i > 0; i-- {
		in[i], rest = d.min[i]+rest%d.count[i], rest/d.count[i]
	}
	if len(d.min) > 0 {
		in[0] = d.min[0] + rest
	}
}
