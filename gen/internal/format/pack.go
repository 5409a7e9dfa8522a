package format

import (
	"fmt"

	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/table"
)

// A packer picks the encoding of each column. It stops searching once those add up to more
// than a table may have.
type packer struct {
	goal      table.Optimize
	bytesLeft int
	encodings map[*column]encoding.Encoding
}

// pack encodes the columns of a tree. It takes the
// shape of the inputs if the tree has a value for each entry.
func (p *packer) pack(t *tree, model *table.Values, shape encoding.Shape) {
	var none encoding.Shape
	runs := shape.WithoutAxes()
	switch {
	case t.inOnePiece:
		p.packInPieces(t, model)
	case t.typ.Kind == table.Array:
		p.pack(t.elem, model.Elem, none)
	case t.typ.Kind == table.Slice:
		p.packColumn(t.null, model.Nil, runs)
		p.packColumn(t.length, model.Len, runs)
		p.packStarts(t.start, model.Start, model.Len, none)
		p.pack(t.elem, model.Elem, none)
	case t.typ.Kind == table.String:
		starts, shared := shareStrings(model, p.bytesLeft)
		p.keep(t.text, encoding.NewText(shared))
		p.packColumn(t.length, model.Len, runs)
		p.packStarts(t.start, starts, model.Len, runs)
	case t.typ.Kind == table.Struct:
		for i, field := range t.fields {
			p.pack(field, model.Fields[i], shape)
		}
	default:
		p.packColumn(t.words, model.Words, shape)
	}
}

func (p *packer) packColumn(into *column, values table.Column, shape encoding.Shape) {
	if p.fits() {
		p.keep(into, encoding.Best(values, into.kind, p.goal, shape))
	}
}

// packStarts packs those of some strings or slices. An empty one starts at 0, so that runs of them share blocks. For
// size it may instead start where the one before ends, which keeps the column rising.
func (p *packer) packStarts(into *column, starts, lengths table.Column, shape encoding.Shape) {
	if !p.fits() {
		return
	}
	shape.IsShuffled = false // they rise in any order of the entries
	best := encoding.Best(starts, into.kind, p.goal, shape)
	if p.goal == table.Smallest && table.Extremes(lengths, table.Uint32).Min == 0 {
		rising := encoding.Best(risingStarts(starts, lengths), into.kind, p.goal, shape)
		if encoding.IsCurve(rising) && encoding.Size(rising) < encoding.Size(best) {
			best = rising
		}
	}
	p.keep(into, best)
}

func risingStarts(starts, lengths table.Column) table.Column {
	rising := &table.Ints{Width: 32}
	var next uint64
	for i := range starts.Len() {
		if lengths.At(i) > 0 {
			next = starts.At(i)
		}
		rising.Append(next)
		next += lengths.At(i)
	}
	return rising
}

func (p *packer) packInPieces(t *tree, model *table.Values) {
	if p.fits() {
		p.keep(t.elem.words, encoding.BestInPieces(model.Elem.Words, t.typ.Len, p.goal))
	}
}

// packSqueezed stores word n of whole keys in just the bits that it has, whatever the goal.
func (p *packer) packSqueezed(t *tree, n int, words *table.Values) {
	t.words.What = fmt.Sprintf("word %d of the squeezed key", n)
	t.words.InArrays = false
	p.keep(t.words, encoding.Tight(words.Words, table.Uint64))
}

func (p *packer) keep(into *column, e encoding.Encoding) {
	p.encodings[into] = e
	p.bytesLeft -= encoding.Size(e)
}

func (p *packer) fits() bool { return p.bytesLeft >= 0 }

// These bound the memory spent on finding repeats.
const (
	maxSharedStrings = 1 << 16
	maxSharedText    = 32 << 20
)

// shareStrings stores a repeated string once. It returns where each string starts
// in the new text. It gives up once that has more than most bytes.
func shareStrings(values *table.Values, most int) (starts table.Column, text []byte) {
	shared := &table.Ints{Width: 32, Data: make([]byte, 0, 4*values.Len.Len())}
	known := map[string]uint64{"": 0}
	isCopy := false // until the first repeat, text is the start of the column's own
	for i := 0; i < values.Len.Len() && len(text) <= most; i++ {
		value := values.At(i).Text()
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
		isCopy = isCopy || values.Start.At(i) != start
		if isCopy {
			text = append(text, value...)
		} else {
			text = values.Text[:end:end]
		}
	}
	return shared, text
}
