package config

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// A Param is one name in the key params.
type Param struct {
	Name string
	Type ast.Expr // nil if the types are left out
}

// params reads a list of parameters as Go writes it, or of names alone.
func (c *Config) params(at Place) []Param {
	text, ok := c.code(at)
	if !ok {
		return nil
	}
	params, err := parseParams(text)
	if err != nil {
		const remedy = `write names, or names with their types, as in "side Colour, from, to Square"`
		c.Problems.Addf(at, "%s %.100q %v; %s", at.name(), text, err, remedy)
	}
	return params
}

func parseParams(text string) ([]Param, error) {
	if !strings.HasPrefix(text, "(") {
		text = "(" + text + ")"
	}
	expr, err := parser.ParseExpr("func" + text)
	function, ok := expr.(*ast.FuncType)
	if err != nil || !ok || function.Results != nil || function.Params.NumFields() == 0 {
		return nil, errors.New("is not a list of parameters")
	}
	var params []Param
	for _, field := range function.Params.List {
		if field.Names == nil { // which Go takes for a type
			params = append(params, Param{Name: types.ExprString(field.Type)})
		}
		for _, name := range field.Names {
			params = append(params, Param{Name: name.Name, Type: field.Type})
		}
	}
	if len(params) > table.MaxInputs {
		return nil, fmt.Errorf("has %d parameters, over the limit of %d", len(params), table.MaxInputs)
	}
	for i, p := range params {
		switch {
		case !token.IsIdentifier(p.Name) || p.Name == "_":
			return nil, fmt.Errorf("has %s in place of a name", p.Name)
		case slices.ContainsFunc(params[:i], func(earlier Param) bool { return earlier.Name == p.Name }):
			return nil, fmt.Errorf("has the name %s twice", p.Name)
		}
	}
	return params, nil
}
