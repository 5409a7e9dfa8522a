package config

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// call is function for a name that may have arguments after it.
func (c *Config) call(at Place) (Func, bool) {
	text, ok := c.code(at)
	if !ok {
		return Func{}, false
	}
	if !strings.HasSuffix(text, ")") {
		return c.function(at)
	}
	f, ok := c.parseCall(text, at)
	if !ok || f.Selectors() != "" {
		c.Problems.Addf(at, `%s %.200q is not a call of a function; write it as Go does, as in "fill(30)"`,
			at.name(), text)
		return Func{}, false
	}
	return f, true
}

// source is call for a text that may go on to pick a result, and fields.
func (c *Config) source(at Place) (Func, bool) {
	text, ok := c.code(at)
	if !ok {
		return Func{}, false
	}
	if f, ok := c.parseCall(text, at); ok {
		return f, true
	}
	readings := c.readings(withSlashes(text), at)
	if readings != nil && !strings.ContainsFunc(text, unicode.IsControl) {
		readings[0].Others = readings[1:]
		return readings[0], true
	}
	if strings.ContainsAny(text, "([") {
		c.Problems.Addf(at, `%s %.200q is not a variable or a call, with perhaps a result and fields after it; `+
			`write it as in "search(20).Dist" or "solve()[0]", or move the rest into a function`, at.name(), text)
		return Func{}, false
	}
	return c.function(at)
}

func withSlashes(text string) string { return strings.ReplaceAll(text, `\`, "/") }

// readings lists what a text without a call may mean, from the one with the fewest fields. The dot
// before a name and the one before a field look alike.
func (c *Config) readings(text string, at Place) (readings []Func) {
	const mostFields = 8
	var fields []string
	for len(fields) <= mostFields {
		f, ok := c.parseName(text, at)
		if !ok {
			break
		}
		f.Fields = fields
		readings = append(readings, f)
		fields = append([]string{f.Name}, fields...)
		text = strings.TrimSuffix(strings.TrimSuffix(text, f.Name), ".")
	}
	return readings
}

func (c *Config) parseCall(text string, at Place) (Func, bool) {
	for i := range text { // a directory's name may have parentheses too
		if text[i] != '(' {
			continue
		}
		f, isName := c.parseName(withSlashes(strings.TrimSpace(text[:i])), at)
		if isName && f.readAfterName(text[i:]) {
			return f, true
		}
	}
	return Func{}, false
}

// readAfterName reads arguments, and then any result and fields. It reports whether that is all of a text.
func (f *Func) readAfterName(text string) bool {
	positions := token.NewFileSet()
	expr, err := parser.ParseExprFrom(positions, "", "f"+text, parser.SkipObjectResolution)
	if err != nil {
		return false
	}
	for {
		selector, ok := expr.(*ast.SelectorExpr)
		if !ok {
			break
		}
		f.Fields = slices.Insert(f.Fields, 0, selector.Sel.Name)
		expr = selector.X
	}
	if index, ok := expr.(*ast.IndexExpr); ok {
		number, err := strconv.Atoi(types.ExprString(index.Index))
		if err != nil || number < 0 {
			return false
		}
		f.Result = &number
		expr = index.X
	}
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return false
	}
	_, isOfName := call.Fun.(*ast.Ident)
	var spelling strings.Builder // so that equal calls are spelt alike
	err = format.Node(&spelling, positions, call)
	f.Args = strings.TrimPrefix(spelling.String(), "f")
	return isOfName && err == nil
}
