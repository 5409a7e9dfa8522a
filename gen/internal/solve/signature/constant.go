package signature

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math/big"
	"strconv"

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

// evaluate remembers its first result.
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

// constant checks an expression in a package of its own, which has the names that
// it uses from the first of packages that declares each.
func (c *checker) constant(end config.Bound, packages []*gotool.Package) (value table.Literal, err error) {
	const generated = "; a range cannot use generated constants"
	own := types.NewPackage("range", "range")
	ast.Inspect(end.Expr, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			qualifier := types.ExprString(selector.X)
			if p := c.qualified(qualifier, packages); p != nil {
				own.Scope().Insert(types.NewPkgName(token.NoPos, own, qualifier, c.load(p).Package))
			} else {
				err = cmp.Or(err, fmt.Errorf("%s is neither the solver's package nor one that it or the output package imports; declare a constant for %s there", qualifier, types.ExprString(selector)))
			}
			return false
		}
		if ident, ok := node.(*ast.Ident); ok {
			first, second := c.load(packages[0]).Scope(), c.load(packages[1]).Scope()
			if object := cmp.Or(first.Lookup(ident.Name), second.Lookup(ident.Name)); object != nil {
				own.Scope().Insert(object)
			} else if types.Universe.Lookup(ident.Name) == nil {
				remedy := `write a constant's name, or a Go literal such as 7 or 'a'`
				if closest := suggest.Closest(ident.Name, append(first.Names(), second.Names()...)); closest != "" {
					remedy = fmt.Sprintf("did you mean %q?", closest)
				}
				err = cmp.Or(err, fmt.Errorf("there is no constant %s (generated ones do not count); %s", ident.Name, remedy))
			}
		}
		return true
	})
	if err != nil {
		return value, err
	}
	result, err := types.Eval(token.NewFileSet(), own, token.NoPos, end.String())
	var invalid types.Error
	if errors.As(err, &invalid) {
		return value, fmt.Errorf("%s is not a constant: %s%s", end, invalid.Msg, generated)
	}
	if result.Value != nil && result.Value.Kind() == constant.Bool {
		return table.ParseLiteral(result.Value.String())
	}
	if result.Value != nil {
		if number, ok := new(big.Int).SetString(constant.ToInt(result.Value).ExactString(), 10); ok {
			return table.Literal{Number: number}, nil
		}
	}
	return value, fmt.Errorf("%s is not a constant integer or bool%s", end, generated)
}

// qualified finds the package that a qualifier stands for.
func (c *checker) qualified(qualifier string, packages []*gotool.Package) *gotool.Package {
	for _, p := range packages {
		if p.Name == qualifier {
			return p
		}
	}
	for _, p := range packages {
		for _, file := range c.filesAt(p.Sources()) {
			for _, spec := range file.Imports {
				path, _ := strconv.Unquote(spec.Path.Value)
				if imported := c.graph[cmp.Or(p.ImportMap[path], path)]; imported != nil && (imported.Name == qualifier || spec.Name.String() == qualifier) {
					return imported
				}
			}
		}
	}
	return nil
}
