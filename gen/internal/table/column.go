package table

// A Column holds a sequence of values of one type, split by field and element
// into sequences of integers.
type Column struct {
	Type   *Type
	Words  Ints      // bool, integer, float
	Nil    Ints      // slice: 1 where nil
	Len    Ints      // string, slice
	Start  Ints      // string: offset in Text; slice: index in Elem; 0 where Len is 0
	Text   Ints      // string: the bytes
	Elem   *Column   // array, slice: the elements of all values, in order
	Fields []*Column // struct
}

// NewColumn returns an empty column in which every integer has its type's full
// width. Append to all but Start, then call Seal.
func NewColumn(t *Type) *Column {
	c := &Column{Type: t}
	if t.Elem != nil {
		c.Elem = NewColumn(t.Elem)
	}
	for _, field := range t.Fields {
		c.Fields = append(c.Fields, NewColumn(field.Type))
	}
	for _, part := range c.ownParts("") {
		part.Width = max(8, part.Kind.Bits())
	}
	return c
}

// Seal derives Start from Len, throughout the column.
func (c *Column) Seal() {
	c.Walk(func(c *Column, _ string) {
		c.Start.Data = make([]byte, 0, DataLen(c.Len.Count, c.Start.Width))
		var next uint64
		for i := range c.Len.Count {
			if length := c.Len.At(i); length == 0 {
				c.Start.Append(0) // so that runs of empty values pack into shared blocks
			} else {
				c.Start.Append(next)
				next += length
			}
		}
	})
}

// Walk visits c and then the columns inside it, with paths such as
// "answer.Moves[].To".
func (c *Column) Walk(visit func(c *Column, path string)) { c.walk("answer", visit) }

func (c *Column) walk(path string, visit func(*Column, string)) {
	visit(c, path)
	if c.Elem != nil {
		c.Elem.walk(path+"[]", visit)
	}
	for i, field := range c.Fields {
		field.walk(path+"."+c.Type.Fields[i].Name, visit)
	}
}

// A Part is one of the sequences of integers that make up a column.
type Part struct {
	*Ints
	Path string // such as "answer.Name/len"
	Kind Kind   // of the integers
}

// Parts lists every sequence in the column, in the order of a packed file.
func (c *Column) Parts() []Part {
	var parts []Part
	c.Walk(func(c *Column, path string) { parts = append(parts, c.ownParts(path)...) })
	return parts
}

func (c *Column) ownParts(path string) []Part {
	length, start := Part{&c.Len, path + "/len", Uint32}, Part{&c.Start, path + "/start", Uint32}
	switch kind := c.Type.Kind; kind {
	case String:
		return []Part{length, start, {&c.Text, path + "/text", Uint8}}
	case Slice:
		return []Part{{&c.Nil, path + "/nil", Bool}, length, start}
	case Array, Struct:
		return nil
	default:
		return []Part{{&c.Words, path, kind}}
	}
}

// Bytes is the memory that the column's integers take.
func (c *Column) Bytes() int {
	total := 0
	for _, part := range c.Parts() {
		total += part.Bytes()
	}
	return total
}

// Extremes returns the least and the greatest word in a part, or zeros if it is
// empty.
func (p Part) Extremes() (least, greatest uint64) {
	for i := range p.Count {
		word := p.Kind.Wrap(p.At(i))
		if i == 0 || p.Kind.Less(word, least) {
			least = word
		}
		if i == 0 || p.Kind.Less(greatest, word) {
			greatest = word
		}
	}
	return least, greatest
}
