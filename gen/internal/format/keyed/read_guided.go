package keyed

import (
	"cmp"
	"errors"
	"math/big"

	"example.com/answertable/gen/internal/format/array"
	"example.com/answertable/gen/internal/format/diagram"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// guided is what the readers share whose files have guides in place of keys.
type guided struct{ *reader }

func (r guided) Stored() ([]*table.Type, int) { return nil, r.slots }

var errNoAnswer = errors.New("a key leads to no answer")

// answersAt returns those of the keys, given the entry of each.
func answersAt(answers *table.Values, entries []int32) (*table.Values, error) {
	if answers.BytesAt(len(entries), table.OneBatch(entries)) > table.MaxBytes {
		return nil, table.ErrTooLarge
	}
	return answers.Select(entries), nil
}

type layeredReader struct {
	guided
	layers diagram.Diagram
}

func readLayered(h *header.Reader, r *reader) (lookup.DomainReader, error) {
	layers, err := diagram.Read(h, r.squeeze.wordBits())
	return layeredReader{guided: guided{r}, layers: layers}, err
}

func (r layeredReader) Guides() []lookup.Guide { return guidesOf(r.layers) }

func (r layeredReader) Finish(e lookup.Entries) (table.Domain, *table.Values, error) {
	columns := map[string]table.Column{}
	for _, g := range e.Guides {
		columns[g.Path] = g.Values
	}
	for n := range r.layers {
		r.layers[n].SymbolOf = columns[symbolsPath(n)]
		r.layers[n].Edges = columns[edgesPath(n)]
	}
	count, err := r.layers.Count()
	if err := cmp.Or(err, r.checkSize(count, e.Answers.Type)); err != nil {
		return nil, nil, err
	}
	keys := newKeyList(r.inputs)
	entries := make([]int32, 0, count)
	r.layers.Each(r.squeeze.words, func(words []uint64, entry uint64) {
		if !keys.addSqueezed(r.squeeze, words) {
			err = errOutside
		}
		if entry >= uint64(e.Count) {
			err = errNoAnswer
		}
		entries = append(entries, int32(entry))
	})
	if err != nil {
		return nil, nil, err
	}
	answers, err := answersAt(e.Answers, entries)
	return keys.domain(), answers, err
}

type directReader struct {
	guided
	ranges     table.Box
	array      *array.Array
	isNumbered bool
}

func readDirect(h *header.Reader, r *reader) (lookup.DomainReader, error) {
	form, _ := h.Take("direct")
	d := directReader{guided: guided{r}, isNumbered: form == numbered}
	for _, l := range r.squeeze.leaves {
		d.ranges = append(d.ranges, l.Range)
	}
	if form != numbered && form != marked || d.ranges.Entries().Cmp(big.NewInt(table.MaxEntries)) > 0 {
		return nil, header.Malformed("direct")
	}
	var err error
	d.array, err = array.Read(h, d.ranges.Lengths())
	if err == nil && !d.isNumbered && r.slots != d.array.Count() {
		err = header.Malformed("slots")
	}
	return d, err
}

func (r directReader) Guides() []lookup.Guide {
	if r.isNumbered {
		return []lookup.Guide{marksGuide(r.array.Count(), r.slots)}
	}
	return []lookup.Guide{marksGuide(r.array.Count(), 0)}
}

func (r directReader) Finish(e lookup.Entries) (table.Domain, *table.Values, error) {
	marks, err := r.array.Restore(&table.Values{Type: &table.Type{Kind: e.Guides[0].Kind}, Words: e.Guides[0].Values})
	if err != nil {
		return nil, nil, err
	}
	count := 0
	for cell := range r.ranges.Len() {
		if marks.At(cell).Word() != 0 {
			count++
		}
	}
	if err := r.checkSize(count, e.Answers.Type); err != nil {
		return nil, nil, err
	}
	if !r.isNumbered {
		if e.Answers, err = r.array.Restore(e.Answers); err != nil {
			return nil, nil, err
		}
	}
	keys := newKeyList(r.inputs)
	entries := make([]int32, 0, count)
	for cell := range r.ranges.Len() {
		switch mark := int(marks.At(cell).Word()); {
		case mark == 0:
			continue
		case !r.isNumbered:
			entries = append(entries, int32(cell))
		case mark <= e.Count:
			entries = append(entries, int32(mark-1))
		default:
			return nil, nil, errNoAnswer
		}
		keys.add(leavesOfCell(r.ranges, cell, keys.leaves))
	}
	answers, err := answersAt(e.Answers, entries)
	return keys.domain(), answers, err
}
