package signature

import (
	"cmp"
	"fmt"
	"go/types"
	"math"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/table"
)

// A converter turns the types in one table's signature into the model's.
type converter struct {
	*checker
	code       *gotool.Package   // of the solver or the source
	qualifiers map[string]string // import paths by qualifier
	enclosing  []types.Type
	nodes      int
}

func (c *checker) newConverter(code *gotool.Package) *converter {
	return &converter{checker: c, code: code, qualifiers: map[string]string{}}
}

// isInput reports whether an input may have a type. It also passes an invalid one, whose
// cause convert explains.
func isInput(t types.Type, listed bool) bool {
	allowed := types.IsInteger | types.IsBoolean
	if listed {
		allowed |= types.IsString
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && (basic.Kind() == types.Invalid || basic.Info()&allowed != 0)
}

func (c *converter) convertInput(param *types.Var, listed bool) (*table.Type, error) {
	path := "parameter " + param.Name()
	switch {
	case isInput(param.Type(), listed):
	case isComposite(param.Type()) && listed:
		return c.convertWhole(param)
	case isComposite(param.Type()):
		return nil, fmt.Errorf(`%s has the type %s, which has no range; `+
			`add keys = "name" for a variable or a function that lists the inputs`, path, spell(param.Type()))
	case isInput(param.Type(), true):
		return nil, fmt.Errorf(`%s is a string, which has no range; `+
			`add keys = "name" for a variable or a function that lists the inputs`, path)
	default:
		return nil, fmt.Errorf("%s has the type %s; an input must be an integer, a bool or a string",
			path, spell(param.Type()))
	}
	return c.convert(param.Type(), path)
}

func (c *converter) convertWhole(param *types.Var) (*table.Type, error) {
	t, err := c.convert(param.Type(), param.Name())
	if err == nil && !t.CanBeWholeKey() {
		return nil, fmt.Errorf("parameter %s has the type %s, but a key that is taken whole has only integers and "+
			"bools, from 1 to %d; have a parameter for each of its parts",
			param.Name(), spell(param.Type()), table.MaxLeaves)
	}
	return t, err
}

// convert returns the model of a type. An error names the value at fault by its path,
// such as "answer.Moves[].To".
func (c *converter) convert(t types.Type, path string) (*table.Type, error) {
	c.nodes++
	if c.nodes > table.MaxTypeNodes || len(c.enclosing) >= table.MaxTypeDepth {
		return nil, fmt.Errorf("%.80s: %w; simplify it", path, table.ErrTooComplex)
	}
	if slices.ContainsFunc(c.enclosing, func(outer types.Type) bool { return types.Identical(outer, t) }) {
		return nil, fmt.Errorf("%s has the recursive type %s, which a table cannot hold; "+
			"refer to the parts by index instead", path, spell(t))
	}
	c.enclosing = append(c.enclosing, t)
	defer func() { c.enclosing = c.enclosing[:len(c.enclosing)-1] }()

	declared, args := c.declaration(t)
	converted, err := c.shape(t, declared != nil, path)
	if err != nil {
		return nil, err
	}
	sizes := types.SizesFor("gc", "amd64")
	converted.Sizeof = sizes.Sizeof(t)
	converted.Alignof = sizes.Alignof(t)
	if declared == nil {
		return converted, nil
	}
	if err := c.canName(declared); err != nil {
		return nil, fmt.Errorf("%s has the type %s, but %w", path, spell(t), err)
	}
	shape := c.shapeToGuard(t, converted)
	converted.Name = c.name(declared)
	converted.Name.Shape = shape
	if converted.Kind.IsInteger() {
		converted.Name.Constants = c.constants(t, declared.IsAlias())
		converted.Name.IsFlags = c.areFlags(t, converted)
	}
	for arg := range args.Types() {
		convertedArg, err := c.convert(arg, "a type argument of "+path)
		if err != nil {
			return nil, err
		}
		converted.Name.Args = append(converted.Name.Args, convertedArg)
	}
	return converted, nil
}

// declaration returns the name to use for t, or nil if it has none. It looks
// through an alias, unless only the alias is within reach.
func (c *converter) declaration(t types.Type) (*types.TypeName, *types.TypeList) {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return nil, nil
	}
	if alias, ok := t.(*types.Alias); ok && c.canName(named.Obj()) != nil {
		if c.canName(alias.Obj()) == nil {
			return alias.Obj(), alias.TypeArgs()
		}
		return c.declaration(alias.Rhs())
	}
	if c.canName(named.Obj()) != nil {
		return cmp.Or(c.aliasOf(named), named.Obj()), named.TypeArgs()
	}
	return named.Obj(), named.TypeArgs()
}

// aliasOf looks for another name for a type that is out of reach, in the packages
// that lead to it.
func (c *converter) aliasOf(named *types.Named) *types.TypeName {
	for _, path := range slices.Concat([]string{c.output.ImportPath, c.code.ImportPath}, c.code.Deps) {
		if p := c.Graph[path]; p != nil && p.Module != nil && named.TypeArgs() == nil {
			scope := c.Load(p).Scope()
			for _, name := range scope.Names() {
				alias, ok := scope.Lookup(name).(*types.TypeName)
				if ok && types.Identical(alias.Type(), named) && c.canName(alias) == nil {
					return alias
				}
			}
		}
	}
	return nil
}

func (c *converter) name(declared *types.TypeName) *table.Name {
	path := declared.Pkg().Path()
	if path == c.output.ImportPath {
		return &table.Name{Ident: declared.Name()}
	}
	qualifier := declared.Pkg().Name()
	for c.qualifiers[qualifier] != "" && c.qualifiers[qualifier] != path {
		qualifier += "_"
	}
	c.qualifiers[qualifier] = path
	return &table.Name{Path: path, Qualifier: qualifier, Ident: declared.Name()}
}

// shape converts the underlying type of t.
func (c *converter) shape(t types.Type, named bool, path string) (*table.Type, error) {
	if err := c.checkOpaque(t, path); err != nil {
		return nil, err
	}
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		if underlying.Kind() == types.Invalid {
			return nil, fmt.Errorf("the type of %s is unknown, because %s", path, c.WhyInvalid(c.code))
		}
		if basic := table.Predeclared(underlying.Name()); basic != nil {
			return basic, nil
		}
	case *types.Array:
		if underlying.Len() < 0 {
			return nil, fmt.Errorf("the length of %s is unknown, because %s", path, c.WhyInvalid(c.code))
		}
		elem, err := c.convert(underlying.Elem(), path+"[]")
		// Any length near the cap is refused for its size.
		return &table.Type{Kind: table.Array, Len: int(min(underlying.Len(), math.MaxInt32)), Elem: elem}, err
	case *types.Slice:
		elem, err := c.convert(underlying.Elem(), path+"[]")
		return &table.Type{Kind: table.Slice, Elem: elem}, err
	case *types.Struct:
		return c.structure(underlying, named, path)
	}
	what, remedy := wayRound(t)
	return nil, fmt.Errorf("%s has the type %s, and a table cannot hold %s; %s", path, spell(t), what, remedy)
}

// checkOpaque refuses a struct, or a pointer to one, whose fields the user cannot export.
func (c *checker) checkOpaque(t types.Type, path string) error {
	inner := t
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		inner = pointer.Elem()
	}
	fields, ok := inner.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	for field := range fields.Fields() {
		if field.Exported() || field.Name() == "_" {
			continue
		}
		if owner := c.Graph[field.Pkg().Path()]; owner == nil || !owner.IsLocal() {
			return fmt.Errorf("%s has the type %s, whose fields only package %s can fill; use numbers or a string "+
				"in its place, such as what its methods return, and convert at each lookup",
				path, spell(t), field.Pkg().Name())
		}
	}
	return nil
}

// wayRound tells what a refused type is, and what to use in its place.
func wayRound(t types.Type) (what, remedy string) {
	const byIndex = "keep those in a hand-written slice, and give an index into it"
	switch underlying := t.Underlying().(type) {
	case *types.Pointer:
		return "a pointer inside an answer", "give the value itself, or an index into a hand-written slice"
	case *types.Map:
		return "a map inside an answer", "freeze a map of maps with from, or give a slice of pairs"
	case *types.Interface:
		return "any interface", byIndex
	case *types.Chan:
		return "any channel", byIndex
	case *types.Signature:
		return "any func", byIndex
	case *types.Basic:
		if underlying.Info()&types.IsComplex != 0 {
			return "any complex number", "give its two parts in a struct"
		}
	}
	return "such a value", byIndex
}

func (c *converter) structure(s *types.Struct, named bool, path string) (*table.Type, error) {
	converted := &table.Type{Kind: table.Struct}
	for i := range s.NumFields() {
		declared := s.Field(i)
		field := table.Field{Name: declared.Name()}
		fieldPath := path + "." + field.Name
		if field.Name == "_" && named {
			continue // holds no value
		}
		if !declared.Exported() && declared.Pkg().Path() != c.output.ImportPath {
			return nil, fmt.Errorf("%s is an unexported field of package %s, which the output package cannot fill; "+
				"export it, or generate into that package", fieldPath, declared.Pkg().Name())
		}
		var err error
		if field.Type, err = c.convert(declared.Type(), fieldPath); err != nil {
			return nil, err
		}
		if !named {
			field.Embedded = declared.Embedded()
			field.Tag = s.Tag(i)
		}
		if field.Name == "_" || field.Embedded && field.Name != field.Type.EmbeddedName() {
			return nil, fmt.Errorf("%s cannot be spelt out in generated code; "+
				"declare a named type for the struct around it", fieldPath)
		}
		converted.Fields = append(converted.Fields, field)
	}
	return converted, nil
}
