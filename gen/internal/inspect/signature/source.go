package signature

import (
	"fmt"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/table"
)

// A Source is what the keys from and keys name: a variable or a function, and the way from that to the entries.
type Source struct {
	Func
	IsCalled  bool
	Call      *Call // nil unless it has arguments
	Result    int
	Fields    []string
	selectors string // as the config has the last two
}

func (s *Source) String() string { return s.Func.String() + s.selectors }

// A source is one with its types.
type source struct {
	*Source
	origin table.Origin
	key    types.Type // nil for a frozen slice or array, which has indexes instead
	holder types.Type // the map, list or iterator
}

// startOf returns a source, and the type of its variable or of the result that it picks.
func (c *checker) startOf(f config.Func, frozen bool) (*Source, types.Type, error) {
	found, object, err := c.find(f, aSource)
	if err != nil {
		return nil, nil, err
	}
	_, found.IsVar = object.(*types.Var)
	if _, isFunc := object.(*types.Func); !isFunc && !found.IsVar {
		return nil, nil, fmt.Errorf("%s is neither a variable nor a function; declare it with var or func", found)
	}
	s := &Source{Func: found, Fields: f.Fields, selectors: f.Selectors()}
	function, _ := object.Type().Underlying().(*types.Signature)
	needsNoArgs := function != nil && function.Params().Len() == 0
	if f.Args == "" && !needsNoArgs {
		if function == nil || yielded(function) != nil {
			return s, object.Type(), nil
		}
		if function.Results().Len() == 0 {
			return nil, nil, errNoResult(found)
		}
		return nil, nil, c.explainUncalled(found, f, function, frozen)
	}
	s.IsCalled = true
	if f.Call() != f.Name+"()" || !needsNoArgs {
		if s.Call, err = c.findCall(f); err != nil {
			return nil, nil, err
		}
	}
	results := function.Results()
	switch {
	case results.Len() == 0:
		return nil, nil, errNoResult(found)
	case f.Result == nil && !hasAnswer(function):
		advice := c.adviseOn(found.Package, f, f.Call(), results, frozen)
		return nil, nil, fmt.Errorf("%s returns %s; pick one of those%s", found, spell(results), advice)
	case f.Result != nil && results.Len() == 1:
		return nil, nil, fmt.Errorf("%s has one result, and [%d] picks among several; remove it, "+
			"or return that element from a function of your own", found, *f.Result)
	case f.Result != nil && *f.Result >= results.Len():
		return nil, nil, fmt.Errorf("%s returns %s; pick one of those, from [0] to [%d]",
			found, spell(results), results.Len()-1)
	case f.Result != nil:
		s.Result = *f.Result
	}
	return s, results.At(s.Result).Type(), nil
}

func errNoResult(f Func) error {
	return fmt.Errorf("%s returns nothing; name it in setup, and in its place name the variable that it fills", f)
}

// followFields returns the type of a source's last field.
func followFields(s *Source, t types.Type, from *types.Package) (types.Type, error) {
	for _, name := range s.Fields {
		if t == types.Typ[types.Invalid] {
			break
		}
		member, _, _ := types.LookupFieldOrMethod(t, true, from, name)
		field, ok := member.(*types.Var)
		if !ok {
			return nil, fmt.Errorf("%s: the type %.200s has no field %s that package %s can read; %s",
				s, spell(t), name, from.Name(), suggest.Remedy(name, fieldNames(t)))
		}
		t = field.Type()
	}
	return t, nil
}

func fieldNames(t types.Type) (names []string) {
	for _, field := range fieldsOf(t) {
		names = append(names, field.Name())
	}
	return names
}

// fieldsOf returns those of a struct, or of a pointer to one.
func fieldsOf(t types.Type) []*types.Var {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if composite, ok := t.Underlying().(*types.Struct); ok {
		return slices.Collect(composite.Fields())
	}
	return nil
}

// findSource reads a source. With frozen it is the table itself, and otherwise only its keys.
func (c *checker) findSource(f config.Func, frozen bool) (source, error) {
	found, start, err := c.startOf(f, frozen)
	if err != nil {
		return source{}, err
	}
	holder, err := followFields(found, start, c.Load(found.Package).Package)
	if err != nil {
		return source{}, err
	}
	if holder == types.Typ[types.Invalid] {
		return source{}, fmt.Errorf("the type of %s is unknown, because %s; "+
			"if it comes from a table, write the type out", found, c.WhyInvalid(found.Package))
	}

	s, ok := sourceOfType(holder, frozen)
	if !ok {
		return source{}, c.explainNoSource(found, f, holder, frozen)
	}
	s.Source = found
	if s.key == nil {
		return s, nil
	}
	return s, c.checkKey(s.key)
}

// sourceOfType returns what a type tells of a source, and reports whether a source may have it.
func sourceOfType(holder types.Type, frozen bool) (s source, ok bool) {
	if pointer, ok := holder.Underlying().(*types.Pointer); ok && isArray(pointer.Elem()) {
		holder = pointer.Elem()
	}
	s = source{origin: table.ListedKeys, holder: holder}
	switch holder := holder.Underlying().(type) {
	case *types.Map:
		s.key = holder.Key()
		if frozen {
			s.origin = table.FrozenMap
		}
	case *types.Slice, *types.Array:
		if frozen {
			s.origin = table.FrozenList
			return s, true
		}
		s.key = elemOf(holder)
	case *types.Signature:
		if !frozen {
			s.key = yielded(holder)
		}
	}
	return s, s.key != nil
}

// elemOf returns the type of the elements of a slice, an array or a map.
func elemOf(t types.Type) types.Type { return t.Underlying().(interface{ Elem() types.Type }).Elem() }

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
