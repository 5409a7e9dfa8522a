package signature

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/table"
)

// A source is what the keys from and keys name.
type source struct {
	Func
	inputs  []*types.Var // a key, spread out
	value   types.Type   // for from
	indexed bool         // the keys are the indexes of a slice or an array
}

// findSource reads a variable, or a function without parameters. With frozen it is
// the table itself, and otherwise only its keys.
func (c *checker) findSource(f config.Func, frozen bool) (source, error) {
	found, object, err := c.find(f, aSource)
	if err != nil {
		return source{}, err
	}
	_, found.IsVar = object.(*types.Var)
	if _, isFunc := object.(*types.Func); !isFunc && !found.IsVar {
		return source{}, fmt.Errorf("%s is neither a variable nor a function; declare it with var or func", found)
	}
	holder := object.Type()
	if sig, ok := holder.Underlying().(*types.Signature); ok && sig.Params().Len() == 0 && hasAnswer(sig) {
		holder = sig.Results().At(0).Type()
	}
	if holder == types.Typ[types.Invalid] {
		return source{}, fmt.Errorf("the type of %s is unknown, because %s; "+
			"if it comes from a table, write the type out", found, c.whyInvalid(found.Package))
	}

	if pointer, ok := holder.Underlying().(*types.Pointer); ok && isArray(pointer.Elem()) {
		holder = pointer.Elem()
	}

	s := source{Func: found}
	var key types.Type
	switch holder := holder.Underlying().(type) {
	case *types.Map:
		key, s.value = holder.Key(), holder.Elem()
	case *types.Slice, *types.Array:
		elem := holder.(interface{ Elem() types.Type }).Elem()
		if frozen {
			index := variable("i", types.Typ[types.Int])
			return source{Func: found, inputs: []*types.Var{index}, value: elem, indexed: true}, nil
		}
		key = elem
	case *types.Signature:
		if !frozen {
			key = yielded(holder)
		}
	}
	if key == nil {
		return source{}, notASource(found, object.Type(), frozen)
	}
	if err := c.checkOpaque(key, "a key"); err != nil {
		return source{}, err
	}
	s.inputs, err = spread(key)
	return s, err
}

func notASource(f Func, t types.Type, frozen bool) error {
	rule := "keys takes a slice, an array, a map or an iter.Seq"
	if frozen {
		rule = "from takes a map, a slice or an array"
	}
	return fmt.Errorf("%s has the type %s; %s, or a function without parameters that returns one", f, spell(t), rule)
}

func isArray(t types.Type) bool {
	_, ok := t.Underlying().(*types.Array)
	return ok
}

// yielded returns K for an iter.Seq[K], and otherwise nil.
func yielded(seq *types.Signature) types.Type {
	if seq.Params().Len() != 1 || seq.Results().Len() != 0 {
		return nil
	}
	yield, ok := seq.Params().At(0).Type().Underlying().(*types.Signature)
	if !ok || yield.Params().Len() != 1 || yield.Results().Len() != 1 {
		return nil
	}
	if !types.Identical(yield.Results().At(0).Type(), types.Typ[types.Bool]) {
		return nil
	}
	return yield.Params().At(0).Type()
}

func variable(name string, t types.Type) *types.Var { return types.NewParam(0, nil, name, t) }

// spread gives one input for each field or element of a key.
func spread(key types.Type) (inputs []*types.Var, err error) {
	switch parts := key.Underlying().(type) {
	case *types.Struct:
		for field := range parts.Fields() {
			if field.Name() != "_" {
				inputs = append(inputs, field)
			}
		}
	case *types.Array:
		for i := range min(parts.Len(), table.MaxInputs+1) {
			inputs = append(inputs, variable("key"+strconv.Itoa(int(i)), parts.Elem()))
		}
	default:
		inputs = append(inputs, variable("key", key))
	}
	hasOtherType := slices.ContainsFunc(inputs, func(in *types.Var) bool { return !isInput(in.Type(), true) })
	if len(inputs) == 0 || len(inputs) > table.MaxInputs || hasOtherType {
		return nil, fmt.Errorf("the keys have the type %s; a key is an integer, a bool or a string, "+
			"or a struct or an array of 1 to %d of those", spell(key), table.MaxInputs)
	}
	return inputs, nil
}

// fit tells why the keys cannot be passed to a solver.
func (s source) fit(solver Func, params []*types.Var) error {
	if slices.EqualFunc(s.inputs, params, sameType) {
		return nil
	}
	return fmt.Errorf("the keys of %s are (%s), but %s takes (%s); "+
		"give it a parameter of the same type for each, in that order",
		s.Func, spellTypes(s.inputs), solver, spellTypes(params))
}
