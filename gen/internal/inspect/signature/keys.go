package signature

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// partsOf gives a variable for each field or element of a key, or for a key that has none. It
// stops after one more than a table may have.
func partsOf(key types.Type) (parts []*types.Var) {
	switch composite := key.Underlying().(type) {
	case *types.Struct:
		for field := range composite.Fields() {
			if field.Name() != "_" {
				parts = append(parts, field)
			}
		}
	case *types.Array:
		for i := range min(composite.Len(), table.MaxInputs+1) {
			parts = append(parts, variable("key"+strconv.Itoa(int(i)), composite.Elem()))
		}
	default:
		parts = append(parts, variable("key", key))
	}
	return parts
}

func isComposite(t types.Type) bool {
	_, isStruct := t.Underlying().(*types.Struct)
	return isStruct || isArray(t)
}

// isSpread reports whether a key is taken apart unless something says otherwise.
func isSpread(key types.Type) bool {
	parts := partsOf(key)
	isOther := func(part *types.Var) bool { return !isInput(part.Type(), true) }
	return len(parts) > 0 && len(parts) <= table.MaxInputs && !slices.ContainsFunc(parts, isOther)
}

// checkKey refuses a type that can be neither taken apart nor taken whole.
func (c *checker) checkKey(key types.Type) error {
	if isSpread(key) {
		return nil
	}
	if err := c.checkOpaque(key, "a key"); err != nil {
		return err
	}
	leaves, err := countLeaves(key, "the key")
	if err == nil && (leaves == 0 || leaves > table.MaxLeaves) {
		err = fmt.Errorf("it needs from 1 to %d integers and bools; pack several into one, or spell it as a string",
			table.MaxLeaves)
	}
	if err != nil {
		return fmt.Errorf("the keys have the type %.200s, but %w", spell(key), err)
	}
	return nil
}

// countLeaves counts the integers and bools in a whole key, up to a few more than it may have.
func countLeaves(t types.Type, path string) (int64, error) {
	const rule = "a key is an integer, a bool or a string, a struct or an array of up to 8 of those, " +
		"or one of any depth with only integers and bools"
	switch composite := t.Underlying().(type) {
	case *types.Array:
		each, err := countLeaves(composite.Elem(), path+"[]")
		return min(max(each, 1)*min(composite.Len(), table.MaxLeaves+1), table.MaxLeaves+1), err
	case *types.Struct:
		var total int64
		for _, field := range partsOf(t) {
			leaves, err := countLeaves(field.Type(), path+"."+field.Name())
			total += leaves
			if err != nil || total > table.MaxLeaves {
				return total, err
			}
		}
		return total, nil
	}
	if !isInput(t, false) {
		return 0, fmt.Errorf("%s cannot be a %s, so put an integer in its place; %s", path, spell(t), rule)
	}
	return 1, nil
}

// inputsOfMap returns the inputs of a frozen map: its key, or the parts of that.
func (c *checker) inputsOfMap(t *Checked, key types.Type) ([]*types.Var, error) {
	params := t.Settings.Params
	written, err := c.typesOf(params, t.Source.Package)
	if err != nil {
		return nil, err
	}
	inputs := partsOf(key)
	switch {
	case params == nil:
		t.TakesWholeKey = !isSpread(key)
	case len(params) == 1:
		hasKeysType := written[0] != nil && types.Identical(written[0], key)
		t.TakesWholeKey = isComposite(key) && (len(inputs) != 1 || hasKeysType)
	}
	if t.TakesWholeKey {
		inputs = []*types.Var{variable("key", key)}
	}
	if params != nil && len(params) != len(inputs) {
		return nil, fmt.Errorf("params has %d names for keys of the type %s; give one for the whole key, "+
			"or one for each of its parts", len(params), spell(key))
	}
	for i, p := range params {
		if err := checkPosition(p.Name, i, key); err != nil && !t.TakesWholeKey {
			return nil, fmt.Errorf("%w; put params in the order of the fields", err)
		}
		own := inputs[i].Type()
		if written[i] != nil && !types.Identical(written[i], own) {
			return nil, errOtherType(p.Name, written[i], own)
		}
		inputs[i] = variable(p.Name, own)
	}
	return inputs, nil
}

// checkPosition refuses a parameter that has the name of one field of a key, and the place of another.
func checkPosition(name string, place int, key types.Type) error {
	parts := partsOf(key)
	hasName := func(part *types.Var) bool { return part.IsField() && strings.EqualFold(part.Name(), name) }
	if named := slices.IndexFunc(parts, hasName); named >= 0 && !hasName(parts[place]) {
		return fmt.Errorf("parameter %s stands for the key's field %s, by its position, and not for %s",
			name, parts[place].Name(), parts[named].Name())
	}
	return nil
}

// fitKeys tells why listed keys cannot be passed to a solver, whole or in parts.
func fitKeys(t *Checked, key types.Type, params []*types.Var) error {
	t.TakesWholeKey = isComposite(key) && len(params) == 1 && types.Identical(params[0].Type(), key)
	if t.TakesWholeKey {
		return nil
	}
	if slices.EqualFunc(partsOf(key), params, sameType) {
		for i, p := range params {
			if err := checkPosition(p.Name(), i, key); err != nil {
				return fmt.Errorf("%w; put the parameters of %s in the order of the fields", err, t.Solver)
			}
		}
		return nil
	}
	if !isSpread(key) {
		return fmt.Errorf("the keys of %s are %s, but %s takes (%s); give it one parameter of that type",
			t.Source, spell(key), t.Solver, spellTypes(params))
	}
	return fmt.Errorf("the keys of %s are (%s), but %s takes (%s); "+
		"give it a parameter of the same type for each, in that order",
		t.Source, spellTypes(partsOf(key)), t.Solver, spellTypes(params))
}
