package signature

import (
	"fmt"
	"go/types"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/table"
)

// A source is what the keys from and keys name.
type source struct {
	Func
	origin table.Origin
	key    types.Type // nil for a frozen slice or array, which has indexes instead
	holder types.Type // the map, list or iterator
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
			"if it comes from a table, write the type out", found, c.WhyInvalid(found.Package))
	}

	if pointer, ok := holder.Underlying().(*types.Pointer); ok && isArray(pointer.Elem()) {
		holder = pointer.Elem()
	}

	s := source{Func: found, origin: table.ListedKeys, holder: holder}
	var key types.Type
	switch holder := holder.Underlying().(type) {
	case *types.Map:
		key = holder.Key()
		if frozen {
			s.origin = table.FrozenMap
		}
	case *types.Slice, *types.Array:
		if frozen {
			s.origin = table.FrozenList
			return s, nil
		}
		key = elemOf(holder)
	case *types.Signature:
		if !frozen {
			key = yielded(holder)
		}
	}
	if key == nil {
		return source{}, notASource(found, object.Type(), frozen)
	}
	s.key = key
	return s, c.checkKey(key)
}

// elemOf returns the type of the elements of a slice, an array or a map.
func elemOf(t types.Type) types.Type { return t.Underlying().(interface{ Elem() types.Type }).Elem() }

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
