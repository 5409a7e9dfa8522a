// Package selection finds the entries that the arguments of show and diff select. Whatever a report
// prints for an input selects that input.
package selection

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// A Selection is some entries of a table.
type Selection struct {
	table     *table.Table
	inputs    []choice // one for each
	spellings []string // of those, as they were typed
	leaves    []part
	answers   []part

	// These only save allocations.
	key   table.Key
	words []uint64
}

// A part is a choice for a leaf of a whole key, or for the answer or one of its fields.
type part struct {
	choice
	values *table.Values
}

// Has reports whether an entry is selected.
func (s *Selection) Has(entry int) bool { return s.hasParts(s.answers, entry) && s.hasInputs(entry) }

func (s *Selection) hasParts(parts []part, entry int) bool {
	for _, p := range parts {
		if !p.has(p.values.At(entry), &s.words) {
			return false
		}
	}
	return true
}

func (s *Selection) hasInputs(entry int) bool {
	if spans := s.table.Spans(); spans != nil {
		return s.inputs[0].overlaps(spans.At(entry))
	}
	listed := s.table.Domain.Listed()
	if listed == nil {
		s.key = s.table.Domain.Key(entry, s.key)
	}
	for i, c := range s.inputs {
		kind := s.table.Inputs[i].Type.Kind
		has := true
		switch {
		case c.isAll():
		case listed == nil:
			has = c.hasScalar(kind, s.key[i])
		case s.table.IgnoreCase:
			value := table.Key{listed[i].At(entry).Scalar()}
			has = c.folded().hasScalar(kind, value.Folded()[0])
		default:
			has = c.has(listed[i].At(entry), &s.words)
		}
		if !has {
			return false
		}
	}
	return s.hasParts(s.leaves, entry)
}

// Entries yields the selected entries. It is an error if there are none, or if an input is out of range.
func (s *Selection) Entries() (iter.Seq[int], error) {
	if err := cmp.Or(s.checkRanges(), s.CheckInputs()); err != nil {
		return nil, err
	}
	entries := func(yield func(int) bool) {
		for entry := range s.candidates() {
			if s.Has(entry) && !yield(entry) {
				return
			}
		}
	}
	for range entries {
		return entries, nil
	}
	return nil, errors.New("no entry has such an answer; --summary tells which there are")
}

// CheckInputs tells if no entry has the selected inputs, whatever its answer.
func (s *Selection) CheckInputs() error {
	for entry := range s.candidates() {
		if s.hasInputs(entry) {
			return nil
		}
	}
	if err := s.checkRanges(); err != nil {
		return err
	}
	if s.table.Spans() != nil {
		return fmt.Errorf("no span has %s=%s; give no inputs to list them", s.table.Inputs[0].Name, s.spellings[0])
	}
	if key := s.onlyKey(); key != nil {
		return fmt.Errorf("%s is not one of its keys; give no inputs to list them", s.table.Label(key))
	}
	return errors.New("no entry has such inputs; give none to list them all")
}

func (s *Selection) checkRanges() error {
	box, _ := s.table.Domain.(table.Box)
	for i, r := range box {
		for _, chosen := range s.inputs[i].spans {
			if !r.Contains(chosen.first.Word) || !r.Contains(chosen.last.Word) {
				return fmt.Errorf("%s=%s is out of range; the table has %s",
					s.table.Inputs[i].Name, s.spellings[i], describe(s.table))
			}
		}
	}
	return nil
}

// onlyKey is nil unless each input has a single value.
func (s *Selection) onlyKey() (key table.Key) {
	for _, c := range s.inputs {
		value, ok := c.only()
		if !ok {
			return nil
		}
		key = append(key, value)
	}
	return key
}

// isOneEntry reports whether the inputs are a key of the table's, letter for letter.
func (s *Selection) isOneEntry() bool {
	key := s.onlyKey()
	if key == nil {
		return false
	}
	_, ok := s.table.Domain.Find(key)
	return ok
}

// candidates yields the entries that may be selected, which can be a few of many millions.
func (s *Selection) candidates() iter.Seq[int] {
	if s.isOneEntry() {
		entry, _ := s.table.Domain.Find(s.onlyKey())
		return slices.Values([]int{entry})
	}
	box, isBox := s.table.Domain.(table.Box)
	if !isBox {
		return s.table.Entries()
	}

	narrowed := slices.Clone(box)
	for i, c := range s.inputs {
		if len(c.spans) != 1 {
			continue
		}
		r, first, last := box[i], c.spans[0].first.Word, c.spans[0].last.Word
		if r.Contains(first) && r.Contains(last) && !r.Kind.Less(last, first) {
			narrowed[i] = table.Range{Kind: r.Kind, Min: first, Max: last}
		}
	}
	return func(yield func(int) bool) {
		var key table.Key
		for n := range narrowed.Len() {
			key = narrowed.Key(n, key)
			entry, _ := box.Find(key)
			if !yield(entry) {
				return
			}
		}
	}
}

// describe tells which inputs a table takes.
func describe(t *table.Table) string {
	if len(t.Inputs) == 0 {
		return "no inputs"
	}
	if t.Domain.Listed() == nil {
		return t.Domain.Describe(t.Inputs)
	}
	var inputs []string
	for _, in := range t.Inputs {
		inputs = append(inputs, in.Name+" "+in.Type.String())
	}
	return strings.Join(inputs, ", ")
}
