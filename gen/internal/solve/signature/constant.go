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
	"example.com/answertable/gen/internal/solve/gotool"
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

// constant evaluates an expression in a package of its own, which has the names that
// it uses from the first of packages that declares each.
func (c *checker) constant(end config.Bound, packages []*gotool.Package) (table.Literal, error) {
	const generated = "; a range cannot use generated constants"
	own := types.NewPackage("range", "range")
	for _, name := range outerNames(end.Expr) {
		object, err := c.resolve(name, own, packages)
		if err != nil {
			return table.Literal{}, err
		}
		if object != nil {
			own.Scope().Insert(object)
		}
	}
	result, err := types.Eval(token.NewFileSet(), own, token.NoPos, end.String())
	var invalid types.Error
	if errors.As(err, &invalid) {
		return table.Literal{}, fmt.Errorf("%s is not a constant: %s%s", end, invalid.Msg, generated)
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

// outerNames lists the names in an expression, each an identifier or a qualified one.
func outerNames(expr ast.Expr) []ast.Expr {
	var names []ast.Expr
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.Ident, *ast.SelectorExpr:
			names = append(names, node.(ast.Expr))
			return false
		}
		return true
	})
	return names
}

// resolve returns what package own must declare for a name in a range. That is nil for
// one that Go predeclares.
func (c *checker) resolve(name ast.Expr, own *types.Package, packages []*gotool.Package) (types.Object, error) {
	text := types.ExprString(name)
	if selector, ok := name.(*ast.SelectorExpr); ok {
		qualifier := types.ExprString(selector.X)
		p := c.qualified(qualifier, packages)
		if p == nil {
			return nil, fmt.Errorf("%s is neither the solver's package nor one that it or the output package imports; "+
				"declare a constant for %s there", qualifier, text)
		}
		return types.NewPkgName(token.NoPos, own, qualifier, c.load(p).Package), nil
	}
	var known []string
	for _, p := range packages {
		scope := c.load(p).Scope()
		if object := scope.Lookup(text); object != nil {
			return object, nil
		}
		known = append(known, scope.Names()...)
	}
	if types.Universe.Lookup(text) != nil {
		return nil, nil
	}
	remedy := `write a constant's name, or a Go literal such as 7 or 'a'`
	if closest := suggest.Closest(text, known); closest != "" {
		remedy = fmt.Sprintf("did you mean %q?", closest)
	}
	return nil, fmt.Errorf("there is no constant %s (generated ones do not count); %s", text, remedy)
}

// qualified finds the package that a qualifier stands for.
func (c *checker) qualified(qualifier string, packages []*gotool.Package) *gotool.Package {
	for _, p := range packages {
		if p.Name == qualifier {
			return p
		}
	}
	for _, p := range packages {
		for _, file := range c.filesAt(p.GoFilePaths()) {
			for _, spec := range file.Imports {
				imported := c.imported(p, spec)
				if imported != nil && (imported.Name == qualifier || spec.Name.String() == qualifier) {
					return imported
				}
			}
		}
	}
	return nil
}
