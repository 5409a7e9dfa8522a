package table

// An Overflow is an int, uint or uintptr that a 32-bit target cannot hold.
type Overflow struct {
	Where string // an input's name or a path in the answer
	Kind  Kind
	Word  uint64
}

// Overflows returns one overflow for each input and field that has any.
func (t *Table) Overflows() []Overflow {
	var found []Overflow
	check := func(where string, kind Kind, least, greatest uint64) {
		for _, word := range []uint64{greatest, least} {
			if !kind.Fits32Bit(word) {
				found = append(found, Overflow{where, kind, word})
				return
			}
		}
	}
	for _, in := range t.Inputs {
		check("input "+in.Name, in.Type.Kind, in.Min, in.Max)
	}
	for _, part := range t.Answers.Parts() {
		if part.Kind == Int || part.Kind == Uint || part.Kind == Uintptr {
			least, greatest := part.Extremes()
			check(part.Path, part.Kind, least, greatest)
		}
	}
	return found
}
