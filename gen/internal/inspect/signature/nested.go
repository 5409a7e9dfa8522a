package signature

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/table"
)

// A Level is one of the maps or lists that lead to the answers of a nested map. Together they make one flat map,
// whose key has a field for each input.
type Level struct {
	IsSpread bool // it is a map whose key gives an input for each of its parts
	Input    int  // its first
}

// nesting lists a source's type and those of its elements, as far as the innermost map. It is empty if there is no map.
func nesting(holder types.Type) []types.Type {
	var levels []types.Type
	depth := 0
	for t := holder; len(levels) <= table.MaxInputs; t = elemOf(t) {
		switch t.Underlying().(type) {
		case *types.Map:
			depth = len(levels) + 1
		case *types.Slice, *types.Array:
		default:
			return slices.Clip(levels[:depth])
		}
		levels = append(levels, t)
	}
	return slices.Clip(levels[:depth])
}

// prototypeOfNested makes a source with several levels a frozen map.
func (c *checker) prototypeOfNested(t *Checked, levels []types.Type) (*prototype, error) {
	if t.IsSplit() {
		return nil, fmt.Errorf("inputs splits the index of a flat list, and %s has maps in it; remove it", t.Source)
	}
	t.Origin = table.FrozenMap
	params := t.Settings.Params
	var inputs []*types.Var
	var isIndex []bool
	for _, level := range levels {
		parts := []*types.Var{variable("", types.Typ[types.Int])}
		keyed, isMap := level.Underlying().(*types.Map)
		spreads := isMap && isComposite(keyed.Key()) && isSpread(keyed.Key()) && len(params) != len(levels)
		if isMap {
			if err := c.checkKey(keyed.Key()); err != nil {
				return nil, err
			}
			parts[0] = variable("", keyed.Key())
		}
		if spreads {
			parts = partsOf(keyed.Key())
		}
		t.Levels = append(t.Levels, Level{IsSpread: spreads, Input: len(inputs)})
		for _, part := range parts {
			inputs = append(inputs, variable("key"+strconv.Itoa(len(inputs)), part.Type()))
			isIndex = append(isIndex, !isMap)
		}
	}

	if len(inputs) > table.MaxInputs {
		return nil, fmt.Errorf("the levels of %s give over %d inputs; combine some", t.Source, table.MaxInputs)
	}
	if params != nil && len(params) != len(inputs) {
		return nil, fmt.Errorf("params has %d names, and the levels of %s give the inputs (%s); give a name for each",
			len(params), t.Source, spellTypes(inputs))
	}
	if err := c.nameNested(t, inputs, isIndex); err != nil {
		return nil, err
	}
	return &prototype{params: inputs, answer: elemOf(levels[len(levels)-1])}, c.checkNestedKey(t, inputs)
}

// nameNested gives the inputs their names in params. Only a list's index may get another type there.
func (c *checker) nameNested(t *Checked, inputs []*types.Var, isIndex []bool) error {
	written, err := c.typesOf(t.Settings.Params, t.Source.Package)
	if err != nil {
		return err
	}
	for i, p := range t.Settings.Params {
		typ := cmp.Or(written[i], inputs[i].Type())
		switch {
		case isIndex[i] && !isInput(typ, false):
			return errNoIndex(p.Name, typ)
		case !isIndex[i] && !types.Identical(typ, inputs[i].Type()):
			return errOtherType(p.Name, typ, inputs[i].Type())
		}
		inputs[i] = variable(p.Name, typ)
	}
	return nil
}

// checkNestedKey refuses inputs that could not be the fields of one key.
func (c *checker) checkNestedKey(t *Checked, inputs []*types.Var) error {
	var fields []*types.Var
	for _, input := range inputs {
		fields = append(fields, types.NewField(token.NoPos, nil, "Key"+strconv.Itoa(len(fields)), input.Type(), false))
	}
	key := types.NewStruct(fields, nil)
	if leaves, err := countLeaves(key, ""); !isSpread(key) && (err != nil || leaves > table.MaxLeaves) {
		return fmt.Errorf("the levels of %s give the inputs (%s), but beside an array or a struct, "+
			"a table can have only integers and bools, up to %d in all; "+
			"number the strings, or have params name each part of a key",
			t.Source, spellTypes(inputs), table.MaxLeaves)
	}
	return nil
}
