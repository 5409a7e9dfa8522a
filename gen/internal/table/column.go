package table

// A Sequence is a list of integers, however it is stored.
type Sequence interface {
	Len() int
	At(i int) uint64
}

// A Column holds a sequence of values of one type, split by field and element
// into sequences of integers. Nothing changes it once it is made.
type Column struct {
	Type   *Type
	Words  Sequence  // bool, integer, float
	Nil    Sequence  // slice: 1 where nil
	Len    Sequence  // string, slice
	Start  Sequence  // string: offset in Text; slice: index in Elem; 0 where Len is 0
	Text   []byte    // string
	Elem   *Column   // array, slice: the elements of all values, in order
	Fields []*Column // struct
}

// At returns value i.
func (c *Column) At(i int) Value { return Value{c, i} }

// Walk visits c and then the columns inside it, with paths such as
// "answer.Moves[].To".
func (c *Column) Walk(path string, visit func(c *Column, path string)) {
	visit(c, path)
	if c.Elem != nil {
		c.Elem.Walk(path+"[]", visit)
	}
	for i, field := range c.Fields {
		field.Walk(path+"."+c.Type.Fields[i].Name, visit)
	}
}

// Extremes returns the least and the greatest word of a kind in a sequence, or
// zeros if it is empty.
func Extremes(s Sequence, kind Kind) Range {
	r := Range{Kind: kind}
	for i := range s.Len() {
		word := kind.Wrap(s.At(i))
		if i == 0 || kind.Less(word, r.Min) {
			r.Min = word
		}
		if i == 0 || kind.Less(r.Max, word) {
			r.Max = word
		}
	}
	return r
}
