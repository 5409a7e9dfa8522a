package format

import (
	"example.com/answertable/gen/internal/table"
)

// A packer picks the encoding of each part. It stops searching once those add up to more
// than a table may have.
type packer struct {
	goal      table.Optimize
	bytesLeft int
	encodings map[*part]encoding
}

// pack encodes the parts of a column, and of those inside it. It takes the
// axes of the inputs if the column has a value for each entry.
func (p *packer) pack(c *column, model *table.Column, axes []axis) {
	switch {
	case c.inOnePiece:
		p.packWholeArrays(c, model)
	case c.typ.Kind == table.Array:
		p.pack(c.elem, model.Elem, nil)
	case c.typ.Kind == table.Slice:
		p.packPart(c.null, model.Nil, nil)
		p.packPart(c.length, model.Len, nil)
		p.packPart(c.start, model.Start, nil)
		p.pack(c.elem, model.Elem, nil)
	case c.typ.Kind == table.String:
		starts, shared := shareStrings(model, p.bytesLeft)
		p.keep(c.text, text{plainBytes(shared)})
		p.packPart(c.length, model.Len, nil)
		p.packPart(c.start, starts, nil)
	case c.typ.Kind == table.Struct:
		for i, field := range c.fields {
			p.pack(field, model.Fields[i], axes)
		}
	default:
		p.packPart(c.words, model.Words, axes)
	}
}

func (p *packer) packPart(into *part, values table.Sequence, axes []axis) {
	if p.fits() {
		p.keep(into, bestForm(values, into.kind, p.goal, axes).build())
	}
}

func (p *packer) packWholeArrays(c *column, model *table.Column) {
	if p.fits() {
		p.keep(c.elem.words, firstWhole(wholeArrayForms(model.Elem.Words, c.typ.Len, p.goal), c.typ.Len))
	}
}

// firstWhole builds the first form that keeps arrays of so many bytes in one piece, as the
// flat one does.
func firstWhole(forms []form, length int) wholeEncoding {
	for _, f := range forms {
		if whole, ok := f.build().(wholeEncoding); ok && whole.keepsWhole(length) {
			return whole
		}
	}
	return nil
}

func (p *packer) keep(into *part, e encoding) {
	p.encodings[into] = e
	p.bytesLeft -= sizeOf(e)
}

func (p *packer) fits() bool { return p.bytesLeft >= 0 }

// These bound the memory spent on finding repeats.
const (
	maxSharedStrings = 1 << 16
	maxSharedText    = 32 << 20
)

// shareStrings stores a repeated string once. It returns where each string starts
// in the new text. It gives up once that has more than most bytes.
func shareStrings(c *table.Column, most int) (starts table.Sequence, text []byte) {
	shared := &table.Ints{Width: 32, Data: make([]byte, 0, 4*c.Len.Len())}
	known := map[string]uint64{"": 0}
	isCopy := false // until the first repeat, text is the start of the column's own
	for i := 0; i < c.Len.Len() && len(text) <= most; i++ {
		value := c.At(i).Text()
		if start, seen := known[string(value)]; seen {
			shared.Append(start)
			continue
		}
		start := uint64(len(text))
		end := len(text) + len(value)
		shared.Append(start)
		if len(known) < maxSharedStrings && end <= maxSharedText {
			known[string(value)] = start
		}
		isCopy = isCopy || c.Start.At(i) != start
		if isCopy {
			text = append(text, value...)
		} else {
			text = c.Text[:end:end]
		}
	}
	return shared, text
}
