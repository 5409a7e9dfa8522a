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
	check := func(where string, r Range) {
		for _, word := range []uint64{r.Max, r.Min} {
			if !r.Kind.Fits32Bit(word) {
				found = append(found, Overflow{where, r.Kind, word})
				return
			}
		}
	}
	varies := func(kind Kind) bool { return kind == Int || kind == Uint || kind == Uintptr }
	checkValues := func(values *Values, path string) {
		if varies(values.Type.Kind) {
			check(path, Extremes(values.Words, values.Type.Kind))
		}
	}
	for i, in := range t.Inputs {
		if keys := t.Domain.Listed(); keys != nil {
			keys[i].Walk("input "+in.Name, checkValues)
		} else if r := t.Domain.Range(i); varies(r.Kind) {
			check("input "+in.Name, r)
		}
	}
	t.Answers.Walk("answer", checkValues)
	return found
}
