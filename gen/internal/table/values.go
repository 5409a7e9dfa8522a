package table

// A Column is a list of integers, however it is stored.
type Column interface {
	Len() int
	At(i int) uint64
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
		if i == 0 || kind.Less(word, r.Min) {
			r.Min = word
		}
		if i == 0 || kind.Less(r.Max, word) {
			r.Max = word
		}
	}
	return r
}
