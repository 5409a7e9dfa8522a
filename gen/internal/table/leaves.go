package table

import (
	"iter"
	"math/bits"
)

// A LeafColumn has one leaf of each of some keys.
type LeafColumn struct {
	Kind           Kind
	words          Column
	stride, offset int // key i has word i*stride + offset
}

// LeafColumns lists those of some inputs, up to the first that is a string.
func LeafColumns(inputs []*Values) (columns []LeafColumn) {
	var add func(values *Values, stride, offset int)
	add = func(values *Values, stride, offset int) {
		t := values.Type
		if !t.IsWhole() {
			columns = append(columns, LeafColumn{Kind: t.Kind, words: values.Words, stride: stride, offset: offset})
		}
		for i := range t.Len {
			add(values.Elem, stride*t.Len, offset*t.Len+i)
		}
		for _, field := range values.Fields {
			add(field, stride, offset)
		}
	}
	for _, values := range inputs {
		if values.Type.Kind == String {
			break
		}
		add(values, 1, 0)
	}
	return columns
}

// Len implements [Column].
func (c LeafColumn) Len() int { return c.words.Len() / c.stride }

// At implements [Column].
func (c LeafColumn) At(key int) uint64 { return c.words.At(key*c.stride + c.offset) }

// ReadAt implements [BulkColumn].
func (c LeafColumn) ReadAt(first int, words []uint64) {
	ints, ok := c.words.(*Ints)
	for i := range words {
		if ok && ints.Width == 8 { // the cells of most boards
			words[i] = ints.Base + uint64(ints.Data[(first+i)*c.stride+c.offset])
		} else {
			words[i] = c.At(first + i)
		}
	}
}

// Bits is how many the distance of a value from Min may take.
func (r Range) Bits() int { return bits.Len64(r.Max - r.Min) }

// Squeeze yields a word for each of count keys, with the distance of each of some leaves from the start of its
// range. The first is in the highest bits that are used. Their bits must fit.
func Squeeze(leaves []LeafColumn, ranges []Range, count int) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		var words, buffer [1 << 10]uint64
		for first := 0; first < count; first += len(words) {
			batch := words[:min(len(words), count-first)]
			clear(batch)
			for n, leaf := range leaves {
				least, width := ranges[n].Min, uint(ranges[n].Bits())
				Read(leaf, leaf.Kind, first, buffer[:len(batch)])
				for i, word := range batch {
					batch[i] = word<<width | (buffer[i] - least)
				}
			}
			for i, word := range batch {
				if !yield(first+i, word) {
					return
				}
			}
		}
	}
}
