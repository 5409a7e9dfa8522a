package table

// CutAlike returns two versions of a table, of which one has spans, so that they can be compared entry by entry. Each
// has its spans cut at the ends of the other's. It returns any other two tables as they are.
func CutAlike(a, b *Table) (cutA, cutB *Table) {
	hasOneInteger := func(t *Table) bool { return len(t.Inputs) == 1 && t.Inputs[0].Type.Kind.IsInteger() }
	if a.Spans() == nil && b.Spans() == nil || !hasOneInteger(a) || !hasOneInteger(b) {
		return a, b
	}
	a, b = a.asSpans(), b.asSpans()
	return a.cutAt(b.Spans()), b.cutAt(a.Spans())
}

// asSpans takes any table with one integer input.
func (t *Table) asSpans() *Table {
	if t.Spans() != nil {
		return t
	}
	list := NewSpanList(t.Inputs[0].Type, t.Answers)
	var key Key
	for entry := range t.Entries() {
		key = t.Domain.Key(entry, key)
		list.Join(key[0].Word, key[0].Word, entry)
	}
	return t.with(list)
}

func (t *Table) with(list *SpanList) *Table {
	other := *t
	other.Domain = list.spans()
	other.Answers = t.Answers.Select(list.chosen)
	return &other
}

// cutAt cuts the table's spans before the first value of each of some others, and after its last. Those may have
// another integer type.
func (t *Table) cutAt(others *Spans) *Table {
	kind, otherKind := t.Inputs[0].Type.Kind, others.Lasts.Type.Kind
	compare := func(mine, theirs uint64) int {
		return Scalar{Word: mine}.Compare(kind, Scalar{Word: theirs}, otherKind)
	}
	list := NewSpanList(t.Inputs[0].Type, t.Answers)
	next := 0 // the first of the others that has not ended yet
	for entry := range t.Entries() {
		rest := t.Spans().At(entry)
		for ; next < others.Len(); next++ {
			other := others.At(next)
			if compare(rest.Min, other.Min) < 0 && compare(rest.Max, other.Min) >= 0 {
				list.Add(rest.Min, other.Min-1, entry)
				rest.Min = other.Min
			}
			if compare(rest.Max, other.Max) <= 0 {
				break
			}
			if compare(rest.Min, other.Max) <= 0 {
				list.Add(rest.Min, other.Max, entry)
				rest.Min = other.Max + 1
			}
		}
		list.Add(rest.Min, rest.Max, entry)
	}
	return t.with(list)
}

// Within32Bits returns a table of spans without the inputs that a 32-bit target cannot hold. It returns any other
// table as it is.
func (t *Table) Within32Bits() *Table {
	spans := t.Spans()
	if spans == nil {
		return t
	}
	kind := t.Inputs[0].Type.Kind
	least, greatest := kind.on32Bit().Limits()
	list := NewSpanList(t.Inputs[0].Type, t.Answers)
	for entry := range t.Entries() {
		r := spans.At(entry)
		if kind.Less(r.Min, least) {
			r.Min = least
		}
		if kind.Less(greatest, r.Max) {
			r.Max = greatest
		}
		if !kind.Less(r.Max, r.Min) {
			list.Add(r.Min, r.Max, entry)
		}
	}
	return t.with(list)
}
