package format

import (
	"errors"

	"example.com/answertable/gen/internal/table"
)

var errTooLargePacked = errors.New(`the answers are over the limit of 32 MiB after packing; narrow the ranges, shrink the answers, or set layout = "embedded"`)

// A packer gives each part the forms that it may take, and the best as its encoding.
type packer struct {
	goal table.Optimize
	// copyBytes keeps each array of bytes in one piece, to be copied or pointed at.
	copyBytes bool
	bytesLeft int
}

// pack takes the axes of the inputs if the column has a value for each entry.
func (p *packer) pack(c *column, model *table.Column, s search) {
	start := model.Start
	if c.text != nil {
		var text []byte
		start, text = shareStrings(model)
		c.text.encoding, p.bytesLeft = plainBytes(text), p.bytesLeft-len(text)
	}
	p.encode(c.words, model.Words, s)
	p.encode(c.null, model.Nil, search{})
	p.encode(c.length, model.Len, search{})
	p.encode(c.start, start, search{})
	if c.elem != nil {
		var inner search
		if c.inOnePiece = p.copyBytes && c.typ.IsByteArray(); c.inOnePiece {
			inner.unit = c.typ.Len
		}
		p.pack(c.elem, model.Elem, inner)
	}
	for i, field := range c.fields {
		p.pack(field, model.Fields[i], s)
	}
}

func (p *packer) encode(into *part, values table.Sequence, s search) {
	if into == nil || p.bytesLeft < 0 {
		return
	}
	if s.goal = p.goal; s.unit > 0 && s.goal == table.Smallest {
		s.goal = table.Balanced // which alone keeps blocks to whole arrays
	}
	into.forms = s.forms(values, into.kind)
	into.encoding = into.forms[0].build()
	p.bytesLeft -= sizeOf(into.encoding)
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
