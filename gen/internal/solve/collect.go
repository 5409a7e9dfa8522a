package solve

import (
	"encoding/binary"
	"errors"
	"os"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// A spool is the entries that a driver has saved, with the type of each.
type spool struct {
	*driver.Reader
	file  *os.File
	entry *table.Type
}

func openSpool(dir driver.Dir, entry *table.Type) (*spool, error) {
	file, err := os.Open(dir.Spool())
	if err != nil {
		return nil, err
	}
	reader, err := driver.NewReader(file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &spool{Reader: reader, file: file, entry: entry}, nil
}

func (s *spool) Close() error { return s.file.Close() }

// collect returns all the values. It reads the spool twice, first to size the columns,
// since growing them would double the peak memory.
func (s *spool) collect() (*table.Values, error) {
	values := table.NewBuilder(s.entry)
	if err := s.splitInto(values, func(c *table.Ints, raw []byte) { c.Count += len(raw) }); err != nil {
		return nil, err
	}
	values.Reserve()
	if err := s.splitInto(values, (*table.Ints).AppendRaw); err != nil {
		return nil, err
	}
	return values.Values(), nil
}

func (s *spool) splitInto(b *table.Builder, put func(*table.Ints, []byte)) error {
	return s.Each(func(_, count int, data []byte) error {
		split(b, count, data, put)
		return nil
	})
}

// eachEntry visits the encoding of one entry at a time.
func (s *spool) eachEntry(visit func(entry int, encoded []byte) error) error {
	b := table.NewBuilder(s.entry)
	return s.Each(func(first, count int, data []byte) error {
		for entry := first; entry < first+count; entry++ {
			rest := split(b, 1, data, func(*table.Ints, []byte) {})
			if err := visit(entry, data[:len(data)-len(rest)]); err != nil {
				return err
			}
			data = rest
		}
		return nil
	})
}

// split hands the first count values in the driver's encoding to the columns
// of c that they belong to, and returns the bytes after them.
func split(c *table.Builder, count int, data []byte, put func(*table.Ints, []byte)) []byte {
	t := c.Type
	if t.Kind.IsWord() {
		size := count * (c.Words.Width / 8)
		put(&c.Words, data[:size])
		return data[size:]
	}
	if t.IsEmpty() {
		return data[count:]
	}
	if t.Kind == table.Array {
		return split(c.Elem, count*t.Len, data, put)
	}
	for range count {
		switch t.Kind {
		case table.String:
			end := 4 + binary.LittleEndian.Uint32(data)
			put(&c.Len, data[:4])
			put(&c.Text, data[4:end])
			data = data[end:]
		case table.Slice:
			put(&c.Nil, data[:1])
			put(&c.Len, data[1:5])
			data = split(c.Elem, int(binary.LittleEndian.Uint32(data[1:])), data[5:], put)
		default:
			for _, field := range c.Fields {
				data = split(field, 1, data, put)
			}
		}
	}
	return data
}
