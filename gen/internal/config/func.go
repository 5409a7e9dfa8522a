package config

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A Func names a solver, a verifier, a source or a setup. With neither Dir nor Import,
// it is in the output package.
type Func struct {
	Name   string
	Dir    string // absolute
	Import string
	Args   string // in their parentheses, if the config calls it
	At     Place
}

// Call is the Go expression that calls f, in its own package.
func (f Func) Call() string { return f.Name + cmp.Or(f.Args, "()") }

var (
	importPath  = regexp.MustCompile(`^\w[\w.~+-]*(/[\w.~+-]+)*$`)
	packageSets = []string{"all", "cmd", "std", "tool", "work"} // mean many packages to the go command
)

// function reads a name, which may follow a directory or an import path.
func (c *Config) function(at Place) (Func, bool) {
	text, ok := c.path(at)
	if !ok {
		return Func{}, false
	}
	f, ok := c.parseName(text, at)
	if !ok {
		c.Problems.Addf(at, `%s %.200q does not name a function or a variable; `+
			`write "Func", "./dir.Func" or "import/path.Func"`, at.name(), text)
	}
	return f, ok
}

func (c *Config) parseName(text string, at Place) (Func, bool) {
	dot := strings.LastIndex(text, ".")
	where := text[:max(dot, 0)]
	f := Func{Name: text[dot+1:], At: at}
	switch first, _, _ := strings.Cut(where, "/"); {
	case !token.IsIdentifier(f.Name) || strings.Contains(where, "..."):
	case dot < 0:
		return f, true
	case first == "." || first == "..":
		f.Dir = c.resolve(where)
		return f, true
	case importPath.MatchString(where) && !slices.Contains(packageSets, where):
		f.Import = where
		return f, true
	}
	return Func{}, false
}

// call is function for a name that may have arguments after it.
func (c *Config) call(at Place) (Func, bool) {
	text, ok := c.code(at)
	if !ok {
		return Func{}, false
	}
	if !strings.HasSuffix(text, ")") {
		return c.function(at)
	}
	for i := range text { // a directory's name may have parentheses too
		if text[i] != '(' || !isCall("f"+text[i:]) {
			continue
		}
		name := strings.ReplaceAll(strings.TrimSpace(text[:i]), `\`, "/")
		if f, ok := c.parseName(name, at); ok {
			f.Args = text[i:]
			return f, true
		}
	}
	c.Problems.Addf(at, `%s %.200q is not a call of a function; write it as Go does, as in "fill(30)"`,
		at.name(), text)
	return Func{}, false
}

// isCall reports whether text is a name and its arguments.
func isCall(text string) bool {
	expr, err := parser.ParseExpr(text)
	call, ok := expr.(*ast.CallExpr)
	if err != nil || !ok {
		return false
	}
	_, isOfName := call.Fun.(*ast.Ident)
	return isOfName
}
