package table

import "iter"

// A Column is a list of integers, however it is stored.
type Column interface {
	Len() int
	At(i int) uint64
}

// A BulkColumn can read neighbours more quickly than one by one.
type BulkColumn interface {
	Column
	// ReadAt fills words with the integers from one on.
	ReadAt(first int, words []uint64)
}

// ReadRaw is ReadAt for any column.
func ReadRaw(c Column, first int, words []uint64) {
	if bulk, ok := c.(BulkColumn); ok {
		bulk.ReadAt(first, words)
		return
	}
	for i := range words {
		words[i] = c.At(first + i)
	}
}

// Batches yields all of a column as words of a kind, a few at a time. Each batch is good until the next.
func Batches(c Column, kind Kind) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		buffer := make([]uint64, min(c.Len(), 1<<10))
		for first := 0; first < c.Len(); first += len(buffer) {
			words := buffer[:min(len(buffer), c.Len()-first)]
			Read(c, kind, first, words)
			if !yield(words) {
				return
			}
		}
	}
}

// Read fills words with a column's integers from one on, as words of a kind. It is several times
// quicker than At on large tables.
func Read(c Column, kind Kind, first int, words []uint64) {
	ReadRaw(c, first, words)
	unused := uint(64-kind.Bits()) & 63
	isSigned := kind.IsSigned()
	for i, word := range words { // Wrap, with its decisions made once
		if isSigned {
			words[i] = uint64(int64(word) << unused >> unused)
		} else {
			words[i] = word << unused >> unused
		}
	}
}

// Values is a list of values of one type, split by field and element
// into columns. Nothing changes it once it is made.
type Values struct {
	Type   *Type
	Words  Column    // bool, integer, float
	Nil    Column    // slice: 1 where nil
	Len    Column    // string, slice
	Start  Column    // string: offset in Text; slice: index in Elem; 0 where Len is 0
	Text   []byte    // string
	Elem   *Values   // array, slice: the elements of all values, in order
	Fields []*Values // struct
}

// At returns value i.
func (values *Values) At(i int) Value { return Value{values, i} }

// Walk visits the values, and then those inside them, with paths such as
// "answer.Moves[].To".
func (values *Values) Walk(path string, visit func(values *Values, path string)) {
	visit(values, path)
	if values.Elem != nil {
		values.Elem.Walk(path+"[]", visit)
	}
	for i, field := range values.Fields {
		field.Walk(path+"."+values.Type.Fields[i].Name, visit)
	}
}

// Extremes returns the least and the greatest word of a kind in a column, or
// zeros if it is empty.
func Extremes(c Column, kind Kind) Range {
	if ints, ok := c.(*Ints); ok && ints.Width == 8 && ints.Count > 1<<10 {
		c = ints.distinctBytes() // which is several times quicker
	}
	r := Range{Kind: kind}
	for i := range c.Len() {
		word := kind.Wrap(c.At(i))
		if i == 0 {
			r = Range{Kind: kind, Min: word, Max: word}
		}
		r.Widen(word)
	}
	return r
}

// Words is a column of whole words.
type Words []uint64

// Len implements [Column].
func (w Words) Len() int { return len(w) }

// At implements [Column].
func (w Words) At(i int) uint64 { return w[i] }
