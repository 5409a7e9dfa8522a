package cli

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"iter"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/table"
)

// A span is the values of one input that show is asked for.
type span struct {
	first, last table.Scalar
	isAll       bool
}

// selectEntries returns those that show's arguments select, of which there are some.
func selectEntries(t *table.Table, args []string) (iter.Seq[int], error) {
	spellings, err := assignInputs(t, args)
	if err != nil {
		return nil, err
	}
	spans, key, isOne := make([]span, len(t.Inputs)), make(table.Key, len(t.Inputs)), true
	for i, in := range t.Inputs {
		if spans[i], err = parseSpan(in.Type, spellings[i]); err != nil {
			return nil, fmt.Errorf("input %s: %w; the table has %s", in.Name, err, describe(t))
		}
		s := spans[i]
		if r, whole := t.Domain.Range(i); whole && !s.isAll && (!r.Contains(s.first.Word) || !r.Contains(s.last.Word)) {
			return nil, fmt.Errorf("%s=%s is out of range; the table has %s", in.Name, spellings[i], describe(t))
		}
		key[i], isOne = s.first, isOne && !s.isAll && s.first == s.last
	}
	if entry, ok := t.Domain.Find(key); ok && isOne {
		return slices.Values([]int{entry}), nil
	}
	entries := func(yield func(int) bool) {
		var key table.Key
		for entry := range t.Entries() {
			if key = t.Domain.Key(entry, key); selects(t, spans, key) && !yield(entry) {
				return
			}
		}
	}
	for range entries {
		return entries, nil
	}
	if isOne {
		return nil, fmt.Errorf("%s is not one of its keys; give no inputs to list them", t.Label(key))
	}
	return nil, errors.New("no entry has such inputs; give none to list them all")
}

func selects(t *table.Table, spans []span, key table.Key) bool {
	for i, s := range spans {
		kind, three := t.Inputs[i].Type.Kind, table.Key{s.first, key[i], s.last}
		if t.IgnoreCase {
			three = three.Folded()
		}
		if !s.isAll && (three[0].Compare(kind, three[1], kind) > 0 || three[1].Compare(kind, three[2], kind) > 0) {
			return false
		}
	}
	return true
}

func parseSpan(t *table.Type, text string) (span, error) {
	value, err := t.ParseInput(text)
	if err == nil || text == "*" {
		return span{value, value, err != nil}, nil
	}
	for i := range text { // a rune literal may hold a dot
		if rest, ok := strings.CutPrefix(text[i:], ".."); ok {
			first, firstErr := t.ParseInput(text[:i])
			last, lastErr := t.ParseInput(rest)
			if err = cmp.Or(firstErr, lastErr); err == nil {
				return span{first: first, last: last}, nil
			}
		}
	}
	return span{}, err
}

// describe tells which inputs a table takes.
func describe(t *table.Table) string {
	if len(t.Inputs) == 0 {
		return "no inputs"
	}
	if _, whole := t.Domain.Range(0); whole {
		return t.Domain.Describe(t.Inputs)
	}
	var inputs []string
	for _, in := range t.Inputs {
		inputs = append(inputs, in.Name+" "+in.Type.String())
	}
	return strings.Join(inputs, ", ")
}

// assignInputs gives named arguments to their inputs, and the others, in order, to
// the inputs that are left.
func assignInputs(t *table.Table, args []string) ([]string, error) {
	if len(args) != len(t.Inputs) {
		return nil, fmt.Errorf("got %s; give none, or one for each of %s", report.Count(len(args), "input", "inputs"), describe(t))
	}
	names, hasText := make([]string, len(t.Inputs)), false
	for i, in := range t.Inputs {
		names[i], hasText = in.Name, hasText || in.Type.Kind == table.String
	}
	named := map[string]string{}
	var unnamed []string
	for _, arg := range args {
		arg = strings.TrimPrefix(arg, notAFlag)
		name, value, hasName := strings.Cut(arg, "=")
		_, repeated := named[name]
		switch known := slices.Contains(names, name); {
		case !hasName || !token.IsIdentifier(name) || !known && hasText: // such as '=', or the string a=b
			unnamed = append(unnamed, arg)
		case !known:
			return nil, fmt.Errorf("there is no input %q; %s", name, suggest.Remedy(name, names))
		case repeated:
			return nil, fmt.Errorf("input %s is given twice; give each once", name)
		default:
			named[name] = value
		}
	}
	spellings := make([]string, len(names))
	for i, name := range names {
		var ok bool
		if spellings[i], ok = named[name]; !ok {
			spellings[i], unnamed = unnamed[0], unnamed[1:]
		}
	}
	return spellings, nil
}
