package cli

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// A selector is the values of one input that show is asked for.
type selector struct {
	first, last table.Scalar
	isAll       bool
}

// isOne reports whether the selector is a single value.
func (s selector) isOne() bool { return !s.isAll && s.first == s.last }

// selectEntries returns those that show's arguments select. It is an error if there are none.
func selectEntries(t *table.Table, args []string) (iter.Seq[int], error) {
	selectors, err := parseSelectors(t, args)
	if err != nil {
		return nil, err
	}
	first := make(table.Key, len(selectors))
	isOneKey := true
	for i, s := range selectors {
		first[i] = s.first
		isOneKey = isOneKey && s.isOne()
	}
	if entry, ok := t.Domain.Find(first); ok && isOneKey {
		return slices.Values([]int{entry}), nil
	}
	if box, ok := t.Domain.(table.Box); ok {
		if entries, ok := selectInBox(box, selectors); ok {
			return entries, nil
		}
	}
	entries := func(yield func(int) bool) {
		var key table.Key
		for entry := range t.Entries() {
			key = t.Domain.Key(entry, key)
			if selects(t, selectors, key) && !yield(entry) {
				return
			}
		}
	}
	for range entries {
		return entries, nil
	}
	if isOneKey {
		return nil, fmt.Errorf("%s is not one of its keys; give no inputs to list them", t.Label(first))
	}
	return nil, errors.New("no entry has such inputs; give none to list them all")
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

// parseSelectors returns a selector for each input.
func parseSelectors(t *table.Table, args []string) ([]selector, error) {
	spellings, err := assignInputs(t, args)
	if err != nil {
		return nil, err
	}
	selectors := make([]selector, len(t.Inputs))
	for i, in := range t.Inputs {
		s, err := parseSelector(in.Type, spellings[i])
		if err != nil {
			return nil, fmt.Errorf("input %s: %w; the table has %s", in.Name, err, describe(t))
		}
		r := t.Domain.Range(i)
		if t.Domain.Listed() == nil && !s.isAll && (!r.Contains(s.first.Word) || !r.Contains(s.last.Word)) {
			return nil, fmt.Errorf("%s=%s is out of range; the table has %s", in.Name, spellings[i], describe(t))
		}
		selectors[i] = s
	}
	return selectors, nil
}

// selects reports whether each input of a key is in its selector.
func selects(t *table.Table, selectors []selector, key table.Key) bool {
	for i, s := range selectors {
		values := table.Key{s.first, key[i], s.last}
		if t.IgnoreCase {
			values = values.Folded()
		}
		kind := t.Inputs[i].Type.Kind
		isBetween := slices.IsSortedFunc(values, func(a, b table.Scalar) int { return a.Compare(kind, b, kind) })
		if !s.isAll && !isBetween {
			return false
		}
	}
	return true
}

// parseSelector reads a value, a range or *.
func parseSelector(t *table.Type, text string) (selector, error) {
	if text == "*" {
		return selector{isAll: true}, nil
	}
	value, err := t.ParseInput(text)
	if err == nil {
		return selector{first: value, last: value}, nil
	}
	for i := range text { // a rune literal may hold a dot, so each place is tried
		rest, hasDots := strings.CutPrefix(text[i:], "..")
		if !hasDots {
			continue
		}
		first, firstErr := t.ParseInput(text[:i])
		last, lastErr := t.ParseInput(rest)
		err = cmp.Or(firstErr, lastErr)
		if err == nil {
			return selector{first: first, last: last}, nil
		}
	}
	return selector{}, err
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
