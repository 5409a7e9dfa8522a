package table

// A Builder collects the values of a column, with every integer at its type's
// full width. Its fields are those of a [Column].
type Builder struct {
	Type                  *Type
	Words, Nil, Len, Text Ints
	Elem                  *Builder
	Fields                []*Builder
}

// NewBuilder returns an empty builder.
func NewBuilder(t *Type) *Builder {
	b := &Builder{
		Type:  t,
		Words: Ints{Width: max(8, t.Kind.Bits())},
		Nil:   Ints{Width: 8},
		Len:   Ints{Width: 32},
		Text:  Ints{Width: 8},
	}
	if t.Elem != nil {
		b.Elem = NewBuilder(t.Elem)
	}
	for _, field := range t.Fields {
		b.Fields = append(b.Fields, NewBuilder(field.Type))
	}
	return b
}

// AppendText adds a string.
func (b *Builder) AppendText(text []byte) {
	b.Len.Append(uint64(len(text)))
	b.Text.AppendRaw(text)
}

// AppendSlice adds a slice, whose elements go to Elem.
func (b *Builder) AppendSlice(length int, isNil bool) {
	b.Len.Append(uint64(length))
	if isNil {
		b.Nil.Append(1)
	} else {
		b.Nil.Append(0)
	}
}

// Append adds a value of the builder's type.
func (b *Builder) Append(v Value) {
	switch kind := b.Type.Kind; {
	case kind.IsWord():
		b.Words.Append(v.Word())
	case kind == String:
		b.AppendText(v.Text())
	case kind == Struct:
		for i, field := range b.Fields {
			field.Append(v.Field(i))
		}
	default:
		if kind == Slice {
			b.AppendSlice(v.Len(), v.IsNil())
		}
		for i := range v.Len() {
			b.Elem.Append(v.Elem(i))
		}
	}
}

// Select returns a column of the values at some indexes.
func (c *Column) Select(indexes []int32) *Column {
	b := NewBuilder(c.Type)
	b.reserveLike(c)
	for _, i := range indexes {
		b.Append(c.At(int(i)))
	}
	return b.Column()
}

// reserveLike makes room for a little more than c holds, since growing would
// double the peak memory.
func (b *Builder) reserveLike(c *Column) {
	reserve := func(s *Ints, count int) { s.Data = make([]byte, 0, DataLen(count+count/64, s.Width)) }
	switch kind := c.Type.Kind; {
	case kind.IsWord():
		reserve(&b.Words, c.Words.Len())
	case kind == String || kind == Slice:
		reserve(&b.Len, c.Len.Len())
		reserve(&b.Text, len(c.Text))
	}
	if b.Elem != nil {
		b.Elem.reserveLike(c.Elem)
	}
	for i, field := range b.Fields {
		field.reserveLike(c.Fields[i])
	}
}

// Column returns the values. The builder must not be used again.
func (b *Builder) Column() *Column {
	start := &Ints{Width: 32, Data: make([]byte, 0, 4*b.Len.Count)}
	var next uint64
	for i := range b.Len.Count {
		if length := b.Len.At(i); length == 0 {
			start.Append(0) // so that runs of empty values pack into shared blocks
		} else {
			start.Append(next)
			next += length
		}
	}
	c := &Column{Type: b.Type, Words: &b.Words, Nil: &b.Nil, Len: &b.Len, Start: start, Text: b.Text.Data}
	if b.Elem != nil {
		c.Elem = b.Elem.Column()
	}
	for _, field := range b.Fields {
		c.Fields = append(c.Fields, field.Column())
	}
	return c
}
