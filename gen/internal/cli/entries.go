package cli

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// A query is the entries of a table that some arguments select.
type query struct {
	*table.Table
	inputs  []selector // one for each
	answers []answerSelector

	key    table.Key // room for one
	leaves []uint64
}

// selectEntries returns those that show's arguments select. It is an error if there are none.
func selectEntries(t *table.Table, args []string) (iter.Seq[int], error) {
	q, err := parseQuery(t, args)
	if err != nil {
		return nil, err
	}
	candidates := t.Entries()
	key := q.onlyKey()
	if box, ok := t.Domain.(table.Box); ok {
		if inBox, ok := selectInBox(box, q.inputs); ok {
			candidates = inBox
		}
	} else if entry, ok := q.findOnlyKey(); ok {
		candidates = slices.Values([]int{entry})
	}
	entries := func(yield func(int) bool) {
		for entry := range candidates {
			if q.selects(entry) && !yield(entry) {
				return
			}
		}
	}
	for range entries {
		return entries, nil
	}
	switch {
	case q.answers != nil:
		return nil, errors.New("no entry has such an answer; --summary tells which there are")
	case key != nil:
		return nil, fmt.Errorf("%s is not one of its keys; give no inputs to list them", t.Label(key))
	}
	return nil, errors.New("no entry has such inputs; give none to list them all")
}

// onlyKey is nil unless each input has a single value.
func (q *query) onlyKey() (key table.Key) {
	for _, s := range q.inputs {
		if !s.isOne() {
			return nil
		}
		key = append(key, s.first)
	}
	return key
}

func (q *query) findOnlyKey() (entry int, ok bool) {
	if key := q.onlyKey(); key != nil {
		return q.Domain.Find(key)
	}
	return 0, false
}

// selectInBox goes through just the selected entries, which may be a few of many millions. It
// fails if a range runs backwards.
func selectInBox(box table.Box, selectors []selector) (entries iter.Seq[int], ok bool) {
	selected := slices.Clone(box)
	for i, s := range selectors {
		if selected[i].Kind.Less(s.last.Word, s.first.Word) {
			return nil, false
		}
		if !s.isAll {
			selected[i].Min = s.first.Word
			selected[i].Max = s.last.Word
		}
	}
	return func(yield func(int) bool) {
		var key table.Key
		for n := range selected.Len() {
			key = selected.Key(n, key)
			if entry, _ := box.Find(key); !yield(entry) {
				return
			}
		}
	}, true
}

// parseQuery reads the arguments for a table. A string such as "answer=7" is a key, if the table has that.
func parseQuery(t *table.Table, args []string) (*query, error) {
	if t.HasStringInput() {
		if q, err := parseInputs(t, args); err == nil {
			if _, isKey := q.findOnlyKey(); isKey {
				return q, nil
			}
		}
	} else { // since the text of a string must stay as it is
		args = respell(t, args)
	}
	var ofInputs []string
	var answers []answerSelector
	for _, arg := range args {
		s, err := parseAnswerSelector(t, arg)
		switch {
		case err != nil:
			return nil, err
		case s == nil:
			ofInputs = append(ofInputs, arg)
		default:
			answers = append(answers, *s)
		}
	}
	q, err := parseInputs(t, ofInputs)
	if err != nil {
		return nil, err
	}
	q.answers = answers
	return q, nil
}

func parseInputs(t *table.Table, args []string) (*query, error) {
	spellings, err := assignInputs(t, args)
	if err != nil {
		return nil, err
	}
	q := &query{Table: t}
	for i, in := range t.Inputs {
		s, err := parseSelector(in.Type, spellings[i])
		if err != nil {
			return nil, fmt.Errorf("input %s: %w; the table has %s", in.Name, err, describe(t))
		}
		r := t.Domain.Range(i)
		if t.Domain.Listed() == nil && !s.isAll && (!r.Contains(s.first.Word) || !r.Contains(s.last.Word)) {
			return nil, fmt.Errorf("%s=%s is out of range; the table has %s", in.Name, spellings[i], describe(t))
		}
		q.inputs = append(q.inputs, s)
	}
	return q, nil
}

// selects reports whether an entry's answer and each of its inputs is in its selector.
func (q *query) selects(entry int) bool {
	for _, s := range q.answers {
		if !s.has(s.values.At(entry), &q.leaves) {
			return false
		}
	}
	listed := q.Domain.Listed()
	if listed == nil {
		q.key = q.Domain.Key(entry, q.key)
	}
	for i, s := range q.inputs {
		kind := q.Inputs[i].Type.Kind
		switch {
		case s.isAll:
		case listed == nil:
			if !s.spans(kind, q.key[i]) {
				return false
			}
		case q.IgnoreCase:
			folded := table.Key{s.first, listed[i].At(entry).Scalar(), s.last}.Folded()
			if !(selector{first: folded[0], last: folded[2]}).spans(kind, folded[1]) {
				return false
			}
		case !s.has(listed[i].At(entry), &q.leaves):
			return false
		}
	}
	return true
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
