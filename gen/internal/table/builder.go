package table

// A Builder collects values of one type, with every integer at its type's
// full width. Its fields are those of a [Values].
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

// measure counts the bytes that Append would add to each column, for Reserve.
func (b *Builder) measure(v Value) {
	countOne := func(s *Ints) { s.Count += s.Width / 8 }
	switch kind := b.Type.Kind; {
	case kind.IsWord():
		countOne(&b.Words)
	case kind == String:
		countOne(&b.Len)
		b.Text.Count += v.Len()
	case kind == Struct:
		for i, field := range b.Fields {
			field.measure(v.Field(i))
		}
	default:
		if kind == Slice {
			countOne(&b.Nil)
			countOne(&b.Len)
		}
		for i := range v.Len() {
			b.Elem.measure(v.Elem(i))
		}
	}
}

// Reserve takes each column's Count as a number of bytes, and leaves it empty with room
// for those. Growing one instead would double the peak memory.
func (b *Builder) Reserve() {
	for _, s := range []*Ints{&b.Words, &b.Nil, &b.Len, &b.Text} {
		s.Data = make([]byte, 0, s.Count)
		s.Count = 0
	}
	if b.Elem != nil {
		b.Elem.Reserve()
	}
	for _, field := range b.Fields {
		field.Reserve()
	}
}

// Values returns the values. The builder must not be used again.
func (b *Builder) Values() *Values {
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
	values := &Values{Type: b.Type, Words: &b.Words, Nil: &b.Nil, Len: &b.Len, Start: start, Text: b.Text.Data}
	if b.Elem != nil {
		values.Elem = b.Elem.Values()
	}
	for _, field := range b.Fields {
		values.Fields = append(values.Fields, field.Values())
	}
	return values
}
