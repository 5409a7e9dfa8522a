package solve

import (
	"encoding/binary"
	"fmt"
	"os"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// collect turns a full spool into a column. It reads the spool twice, first to
// size the columns, since growing them would double the peak memory.
func collect(path string, answer *table.Type, entries int) (*table.Values, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	spool, err := driver.NewReader(file)
	if err != nil {
		return nil, err
	}
	if count := spool.Count(); count != entries {
		return nil, fmt.Errorf("the solver's process ended with %d of %d answers saved", count, entries)
	}
	answers := table.NewBuilder(answer)
	total := 0
	measure := func(_ int, answer []byte) error {
		total += len(answer)
		if total > table.MaxBytes {
			return table.ErrTooLarge
		}
		split(answers, 1, answer, func(s *table.Ints, raw []byte) { s.Count += len(raw) })
		return nil
	}
	fill := func(_ int, answer []byte) error {
		split(answers, 1, answer, (*table.Ints).AppendRaw)
		return nil
	}
	if err := spool.Each(measure); err != nil {
		return nil, err
	}
	answers.Reserve()
	if err := spool.Each(fill); err != nil {
		return nil, err
	}
	return answers.Values(), nil
}

// split hands the first count values in the driver's encoding to the sequences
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
		case table.Array:
			data = split(c.Elem, t.Len, data, put)
		default:
			for _, field := range c.Fields {
				data = split(field, 1, data, put)
			}
		}
	}
	return data
}
