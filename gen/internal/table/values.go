package table

// A Column is a list of integers, however it is stored.
type Column interface {
	Len() int
	At(i int) uint64
}

// Read fills words with a column's integers from one on, as words of a kind. It is several times
// quicker than At on large tables.
func Read(c Column, kind Kind, first int, words []uint64) {
	if flat, ok := c.(interface{ read(int, []uint64) }); ok {
		flat.read(first, words)
	} else {
		for i := range words {
			words[i] = c.At(first + i)
		}
	}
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
