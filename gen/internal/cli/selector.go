package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/table"
)

// A selector is the values of one input, or of an answer's field, that are asked for.
type selector struct {
	first, last table.Scalar
	pattern     table.Pattern // in place of those, for some of a whole key's leaves
	isAll       bool
}

// isOne reports whether the selector is a single value.
func (s selector) isOne() bool { return !s.isAll && s.pattern == nil && s.first == s.last }

func (s selector) spans(kind table.Kind, value table.Scalar) bool {
	if kind.IsFloat() {
		x := kind.Float(value.Word)
		return kind.Float(s.first.Word) <= x && x <= kind.Float(s.last.Word) ||
			math.IsNaN(x) && math.IsNaN(kind.Float(s.first.Word))
	}
	return s.first.Compare(kind, value, kind) <= 0 && value.Compare(kind, s.last, kind) <= 0
}

// has takes room for a value's leaves.
func (s selector) has(v table.Value, leaves *[]uint64) bool {
	if s.pattern == nil {
		return s.isAll || s.spans(v.Kind(), v.Scalar())
	}
	*leaves = v.AppendLeaves((*leaves)[:0])
	return s.pattern.Matches(*leaves)
}

func parseValue(t *table.Type, text string) (table.Scalar, error) {
	if !t.Kind.IsFloat() {
		return t.ParseInput(text)
	}
	x, err := strconv.ParseFloat(text, t.Kind.Bits())
	if err != nil {
		return table.Scalar{}, fmt.Errorf("%.60q is not a %s", text, t.Kind)
	}
	if t.Kind == table.Float32 {
		return table.Scalar{Word: uint64(math.Float32bits(float32(x)))}, nil
	}
	return table.Scalar{Word: math.Float64bits(x)}, nil
}

// parseSelector reads a value, a pattern, a range or *.
func parseSelector(t *table.Type, text string) (selector, error) {
	if text == "*" {
		return selector{isAll: true}, nil
	}
	value, err := parseValue(t, text)
	if err == nil {
		return selector{first: value, last: value}, nil
	}
	if t.IsWhole() {
		if pattern, err := t.ParsePattern(text); err == nil {
			return selector{pattern: pattern}, nil
		}
	}
	for i := range text { // a rune literal may hold a dot, so each place is tried
		rest, hasDots := strings.CutPrefix(text[i:], "..")
		if !hasDots {
			continue
		}
		first, firstErr := parseValue(t, text[:i])
		last, lastErr := parseValue(t, rest)
		if firstErr == nil && lastErr == nil {
			return selector{first: first, last: last}, nil
		}
		if !t.IsWhole() { // in a board, dots are cells
			err = cmp.Or(firstErr, lastErr)
		}
	}
	return selector{}, err
}

// An answerSelector is one for the answers, or for one of their fields.
type answerSelector struct {
	selector
	values *table.Values
}

// parseAnswerSelector reads answer=7, answer.Field=7 or Field=7. It is nil for any other argument, and for the
// name of an input.
func parseAnswerSelector(t *table.Table, arg string) (*answerSelector, error) {
	name, text, hasName := strings.Cut(arg, "=")
	if !hasName || slices.ContainsFunc(t.Inputs, func(in table.Input) bool { return in.Name == name }) {
		return nil, nil
	}
	path, isOfAnswer := strings.CutPrefix(name+".", "answer.")
	values := t.Answers
	for step := range strings.SplitSeq(strings.TrimSuffix(path, "."), ".") {
		var names []string
		for _, field := range values.Type.Fields {
			names = append(names, field.Name)
		}
		switch i := slices.Index(names, step); {
		case i >= 0:
			values = values.Fields[i]
		case !isOfAnswer:
			return nil, nil
		case path != "":
			return nil, fmt.Errorf("the answer has no field %q; %s", step, suggest.Remedy(step, names))
		}
	}
	typ := values.Type
	if !typ.Kind.IsWord() && typ.Kind != table.String && !typ.CanBeWholeKey() {
		return nil, fmt.Errorf("%s is a %.80s; select by a field that is a number, a bool or a string", name, typ)
	}
	s, err := parseSelector(typ, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &answerSelector{selector: s, values: values}, nil
}
