package signature

import (
	"cmp"
	"errors"
	"fmt"
	"go/scanner"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/table"
)

// typesOf returns the type that is written for each of params, or nil.
func (c *checker) typesOf(params []config.Param, sourcePackage *gotool.Package) ([]types.Type, error) {
	written := make([]types.Type, len(params))
	for i, p := range params {
		if p.Type == nil {
			continue
		}
		text := types.ExprString(p.Type)
		result, err := c.eval(p.Type, text, aType, []*gotool.Package{c.output, sourcePackage})
		var invalid types.Error
		var syntax scanner.ErrorList
		switch {
		case errors.As(err, &invalid), errors.As(err, &syntax), err == nil && !result.IsType():
			return nil, fmt.Errorf("parameter %s: %s is not a type that the output package can name; "+
				"write one such as int", p.Name, text)
		case err != nil:
			return nil, fmt.Errorf("parameter %s: %w", p.Name, err)
		}
		written[i] = result.Type
	}
	return written, nil
}

// prototypeOfList gives each parameter a dimension of a frozen slice or array. Without params
// there is one, called i.
func (c *checker) prototypeOfList(t *Checked, list types.Type) (*prototype, error) {
	params := t.Settings.Params
	if params == nil {
		params = []config.Param{{Name: "i"}}
	}
	written, err := c.typesOf(params, t.Source.Package)
	if err != nil {
		return nil, err
	}
	p := &prototype{answer: list}
	for i, param := range params {
		if t.IsSplit() { // so all the parameters take the first dimension
			p.answer = list
		}
		length := int64(unknownLength)
		switch dimension := p.answer.Underlying().(type) {
		case *types.Array:
			length = dimension.Len()
		case *types.Slice:
		default:
			return nil, fmt.Errorf("params has %d names, but %s is a %s, which takes only %d; "+
				`remove some, or give each a range, as in inputs.%s = "0..9", to split a flat list's index`,
				len(params), t.Source, spell(list), i, param.Name)
		}
		typ := cmp.Or[types.Type](written[i], types.Typ[types.Int])
		if !isInput(typ, false) {
			return nil, errNoIndex(param.Name, typ)
		}
		p.params = append(p.params, variable(param.Name, typ))
		p.lengths = append(p.lengths, length)
		p.answer = elemOf(p.answer)
	}
	return p, nil
}

func errNoIndex(param string, t types.Type) error {
	return fmt.Errorf("parameter %s has the type %s, which cannot index a list; "+
		"use an integer type, or a bool type for a dimension of two", param, spell(t))
}

func errOtherType(param string, written, own types.Type) error {
	return fmt.Errorf("parameter %s has the type %s in params, but %s in the key; write that, or leave the types out",
		param, spell(written), spell(own))
}

// IsSplit reports whether the table's inputs have ranges, which together make up the index of a frozen list.
func (t *Checked) IsSplit() bool { return t.Settings.IsFrozen() && len(t.Settings.Ranges) > 0 }

// checkSplit gives such a table its ranges, and reports whether they fit a list of some length.
func (c *checker) checkSplit(t *Checked, length int64, r *report) bool {
	t.Ranges = c.box(t, r)
	t.BoundedByType = true
	if t.Ranges == nil || length == unknownLength {
		return t.Ranges != nil
	}
	if _, err := t.DomainOf([]int64{length}); errors.Is(err, errOtherLength) {
		r.addf(t.Settings.InputsAt(), "%v", err)
		return false
	}
	return true
}

var errOtherLength = errors.New("change the ranges, so that their sizes multiply to its length")

// unknownLength is that of a slice.
const unknownLength = -1

// checkDimensions refuses a parameter that cannot hold the indexes of an array. If all the
// dimensions are arrays, it gives t its ranges.
func checkDimensions(t *Checked, lengths []int64) error {
	for i, length := range lengths {
		if length <= 0 {
			continue
		}
		if _, err := t.rangeOf(i, length); err != nil {
			return err
		}
	}
	if slices.Min(lengths) <= 0 {
		return nil
	}
	box, err := t.boxOf(lengths)
	t.Ranges = box
	t.BoundedByType = t.Settings.Params != nil
	return err
}

// rangeOf returns the indexes of a dimension, in the type of its input.
func (t *Checked) rangeOf(input int, length int64) (table.Range, error) {
	in := t.Inputs[input]
	r := table.Range{Kind: in.Type.Kind, Max: uint64(length - 1)}
	if _, greatest := r.Kind.Limits(); r.Max > greatest || r.Kind == table.Bool && length != 2 {
		return r, fmt.Errorf("parameter %s has the type %s, which does not fit its dimension of %d; "+
			"use a wider integer type", in.Name, in.Type, length)
	}
	return r, nil
}

// DomainOf returns the entries of a frozen slice or array, given the length of each dimension.
func (t *Checked) DomainOf(lengths []int64) (table.Domain, error) {
	if t.IsSplit() {
		if lengths[0] != int64(t.Ranges.Len()) {
			return nil, fmt.Errorf("%s has %d elements, and the ranges have %d combinations; %w",
				t.Source, lengths[0], t.Ranges.Len(), errOtherLength)
		}
		return t.Ranges, nil
	}
	if slices.Contains(lengths, 0) {
		return table.NoKeys(t.Inputs), nil
	}
	box, err := t.boxOf(lengths)
	if err != nil {
		return nil, err
	}
	return box, t.CheckBox(box, t.Layout)
}

// boxOf returns the indexes of dimensions, none of which is empty.
func (t *Checked) boxOf(lengths []int64) (table.Box, error) {
	box := make(table.Box, len(lengths))
	for i, length := range lengths {
		var err error
		if box[i], err = t.rangeOf(i, length); err != nil {
			return nil, err
		}
	}
	return box, nil
}
