package table

// A Notation is a way to spell values on one line, with lists in brackets and structs in braces.
type Notation struct {
	Nil    string
	Word   func(v Value) string
	Text   func(text []byte) string
	Member func(name string) string
}

// Spell writes a value.
func (n Notation) Spell(v Value) string { return string(n.append(nil, v)) }

func (n Notation) append(out []byte, v Value) []byte {
	brackets := "[]"
	switch kind := v.Kind(); {
	case kind.IsWord():
		return append(out, n.Word(v)...)
	case kind == String:
		return append(out, n.Text(v.Text())...)
	case v.IsNil():
		return append(out, n.Nil...)
	case kind == Struct:
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i := range v.Parts() {
		if i > 0 {
			out = append(out, ", "...)
		}
		if v.Kind() == Struct {
			out = append(out, n.Member(v.Type().Fields[i].Name)+": "...)
		}
		out = n.append(out, v.Part(i))
	}
	return append(out, brackets[1])
}
