package table

import "sort"

// Spans is the domain of some ranges of one integer input, in ascending order. An entry covers all of its
// range, and its key is the first value of that.
type Spans struct {
	*Keys
	Lasts *Values
}

// At returns the range of an entry.
func (s *Spans) At(entry int) Range {
	return Range{Kind: s.Lasts.Type.Kind, Min: s.Inputs[0].At(entry).Word(), Max: s.Lasts.At(entry).Word()}
}

// Find returns the entry whose span holds a key.
func (s *Spans) Find(key Key) (entry int, ok bool) {
	word := key[0].Word
	entry = sort.Search(s.Len(), func(i int) bool {
		span := s.At(i)
		return !span.Kind.Less(span.Max, word)
	})
	return entry, entry < s.Len() && s.At(entry).Contains(word)
}

// Range implements [Domain].
func (s *Spans) Range(input int) Range {
	r := s.Keys.Range(input)
	if s.Len() > 0 {
		r.Max = s.At(s.Len() - 1).Max
	}
	return r
}

// Describe implements [Domain].
func (*Spans) Describe([]Input) string { return "a value in one of its spans" }

// Spans returns the table's domain if that is one of spans, and otherwise nil.
func (t *Table) Spans() *Spans {
	spans, _ := t.Domain.(*Spans)
	return spans
}

// LastKey is the greatest that an entry covers. Only a span covers several.
func (t *Table) LastKey(entry int) Key {
	if spans := t.Spans(); spans != nil {
		return Key{{Word: spans.At(entry).Max}}
	}
	return t.Domain.Key(entry, nil)
}

// Records returns a table of spans as one with keys, whose inputs are called first and last. It returns any other
// table as it is.
func (t *Table) Records() *Table {
	spans := t.Spans()
	if spans == nil {
		return t
	}
	records := *t
	records.Inputs = []Input{{Name: "first", Type: t.Inputs[0].Type}, {Name: "last", Type: t.Inputs[0].Type}}
	records.Domain = &Keys{
		Inputs: []*Values{spans.Inputs[0], spans.Lasts},
		ranges: []Range{spans.Range(0), spans.Range(0)},
		count:  spans.Len(),
	}
	return &records
}

// A SpanList collects spans in ascending order, each with one of some answers.
type SpanList struct {
	input         *Type
	answers       *Values
	firsts, lasts Words
	chosen        []int32 // among the answers
}

// NewSpanList returns an empty one.
func NewSpanList(input *Type, answers *Values) *SpanList {
	return &SpanList{input: input, answers: answers}
}

// Add adds a span that starts after the last one has ended.
func (l *SpanList) Add(first, last uint64, answer int) {
	l.firsts = append(l.firsts, first)
	l.lasts = append(l.lasts, last)
	l.chosen = append(l.chosen, int32(answer))
}

// Join is Add, except that it extends a neighbour with an equal answer.
func (l *SpanList) Join(first, last uint64, answer int) {
	n := len(l.lasts) - 1
	if n >= 0 && l.lasts[n]+1 == first && l.answers.At(int(l.chosen[n])).Equal(l.answers.At(answer)) {
		l.lasts[n] = last
	} else {
		l.Add(first, last, answer)
	}
}

// Finish returns the spans, and the answer of each.
func (l *SpanList) Finish() (*Spans, *Values, error) {
	if l.answers.BytesAt(len(l.chosen), OneBatch(l.chosen)) > MaxBytes {
		return nil, nil, ErrTooLarge
	}
	return l.spans(), l.answers.Select(l.chosen), nil
}

func (l *SpanList) spans() *Spans {
	firsts := &Values{Type: l.input, Words: plain(l.firsts, l.input.Kind)}
	lasts := &Values{Type: l.input, Words: plain(l.lasts, l.input.Kind)}
	return &Spans{Keys: SortedKeys([]*Values{firsts}, len(l.firsts)), Lasts: lasts}
}
