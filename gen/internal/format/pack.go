package format

import (
	"errors"

	"example.com/answertable/gen/internal/table"
)

var errTooLargePacked = errors.New("the answers are over the limit of 32 MiB after packing; narrow the ranges or shrink the answers")

// A packer fills columns with the encodings of a model's.
type packer struct{ bytesLeft int }

func (p *packer) pack(c *column, model *table.Column) {
	start := model.Start
	if c.text != nil {
		var text []byte
		start, text = shareStrings(model)
		c.text.encoding, p.bytesLeft = plainBytes(text), p.bytesLeft-len(text)
	}
	p.encode(c.words, model.Words)
	p.encode(c.null, model.Nil)
	p.encode(c.length, model.Len)
	p.encode(c.start, start)
	if c.elem != nil {
		p.pack(c.elem, model.Elem)
	}
	for i, field := range c.fields {
		p.pack(field, model.Fields[i])
	}
}

func (p *packer) encode(into *part, s table.Sequence) {
	if into != nil && p.bytesLeft >= 0 {
		into.encoding = shareBlocks(newFlat(s, into.kind))
		p.bytesLeft -= sizeOf(into.encoding)
	}
}

// These bound the memory spent on finding repeats.
const (
	maxSharedStrings = 1 << 16
	maxSharedText    = 32 << 20
)

// shareStrings stores a repeated string once. Until it meets one, it copies nothing.
func shareStrings(c *table.Column) (starts table.Sequence, text []byte) {
	shared, known := &table.Ints{Width: 32, Data: make([]byte, 0, 4*c.Len.Len())}, map[string]uint64{"": 0}
	copied := false
	for i := range c.Len.Len() {
		value := c.At(i).Text()
		start, seen := known[string(value)]
		if !seen {
			start = uint64(len(text))
			if len(known) < maxSharedStrings && len(text)+len(value) <= maxSharedText {
				known[string(value)] = start
			}
			if copied = copied || c.Start.At(i) != start; copied {
				text = append(text, value...)
			} else {
				end := len(text) + len(value)
				text = c.Text[:end:end]
			}
		}
		shared.Append(start)
	}
	return shared, text
}
