package signature

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math/big"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/table"
)

// An evaluation is the value of one end of a range.
type evaluation struct {
	table.Literal
	err error
}

// evaluate returns the value of a range's end. It keeps its first result, from before
// the generated constants were in scope.
func (c *checker) evaluate(end config.Bound, solver *gotool.Package) evaluation {
	if end.Expr == nil {
		return evaluation{Literal: end.Literal}
	}
	if _, known := c.evaluated[end.Expr]; !known {
		value, err := c.constant(end, []*gotool.Package{c.output, solver})
		c.evaluated[end.Expr] = evaluation{value, err}
	}
	return c.evaluated[end.Expr]
}

// eval evaluates an expression in a package of its own, which has the names that it uses from
// the first of packages that declares each.
func (c *checker) eval(
	expr ast.Expr, text string, wanted noun, packages []*gotool.Package,
) (types.TypeAndValue, error) {
	own := types.NewPackage("config", "config")
	for _, name := range config.OuterNames(expr) {
		object, err := c.resolve(name, wanted, own, packages)
		if err != nil {
			return types.TypeAndValue{}, err
		}
		if object != nil {
			own.Scope().Insert(object)
		}
	}
	return types.Eval(token.NewFileSet(), own, token.NoPos, text)
}

func (c *checker) constant(end config.Bound, packages []*gotool.Package) (table.Literal, error) {
	const generated = "; a range cannot use generated constants"
	result, err := c.eval(end.Expr, end.String(), aConstant, packages)
	var invalid types.Error
	if errors.As(err, &invalid) {
		return table.Literal{}, fmt.Errorf("%s is not a constant: %s%s", end, invalid.Msg, generated)
	}
	if err != nil {
		return table.Literal{}, err
	}
	if result.Value != nil && result.Value.Kind() == constant.Bool {
		return table.ParseLiteral(result.Value.String())
	}
	if result.Value != nil {
		if number, ok := new(big.Int).SetString(constant.ToInt(result.Value).ExactString(), 10); ok {
			return table.Literal{Number: number}, nil
		}
	}
	return table.Literal{}, fmt.Errorf("%s is not a constant integer or bool%s", end, generated)
}

// resolve returns what package own must declare for a name in a config. That is nil for
// one that Go predeclares.
func (c *checker) resolve(
	name ast.Expr, wanted noun, own *types.Package, packages []*gotool.Package,
) (types.Object, error) {
	text := types.ExprString(name)
	if selector, ok := name.(*ast.SelectorExpr); ok {
		qualifier := types.ExprString(selector.X)
		p := c.Qualified(qualifier, packages)
		if p == nil {
			return nil, fmt.Errorf("%s is neither the solver's package nor one that it or the output package imports; "+
				"declare a %s for %s there", qualifier, wanted, text)
		}
		return types.NewPkgName(token.NoPos, own, qualifier, c.Load(p).Package), nil
	}
	var known []string
	for _, p := range packages {
		scope := c.Load(p).Scope()
		if object := scope.Lookup(text); object != nil {
			return object, nil
		}
		known = append(known, scope.Names()...)
	}
	if types.Universe.Lookup(text) != nil {
		return nil, nil
	}
	remedy := `write a constant's name, or a Go literal such as 7 or 'a'`
	missing := "constant " + text + " (generated ones do not count)"
	if wanted == aType {
		remedy = "declare it, or write one such as int"
		missing = "type " + text
	}
	if closest := suggest.Closest(text, known); closest != "" {
		remedy = fmt.Sprintf("did you mean %q?", closest)
	}
	return nil, fmt.Errorf("there is no %s; %s", missing, remedy)
}
