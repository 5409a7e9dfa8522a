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
	checkValues := func(values *Values, path string) {
		if values.Type.Kind.FollowsWord() {
			check(path, Extremes(values.Words, values.Type.Kind))
		}
	}
	for i, in := range t.Inputs {
		if spans := t.Spans(); spans != nil {
			check("input "+in.Name, spans.closedEnds())
		} else if keys := t.Domain.Listed(); keys != nil {
			keys[i].Walk("input "+in.Name, checkValues)
		} else if r := t.Domain.Range(i); r.Kind.FollowsWord() {
			check("input "+in.Name, r)
		}
	}
	t.Answers.Walk("answer", checkValues)
	return found
}

// closedEnds bounds the ends of the spans, apart from those that are open: a start at the least value of the type,
// and an end at the greatest. Generated code gives those the extremes of its own target.
func (s *Spans) closedEnds() Range {
	r := Range{Kind: s.Lasts.Type.Kind}
	least, greatest := r.Kind.Limits()
	for entry := range s.Len() {
		span := s.At(entry)
		if span.Min != least {
			r.Widen(span.Min)
		}
		if span.Max != greatest {
			r.Widen(span.Max)
		}
	}
	return r
}
