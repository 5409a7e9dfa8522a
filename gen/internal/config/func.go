package config

import (
	"cmp"
	"fmt"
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
	// Prefix is what the config has before the name, such as "./dir.".
	Prefix string

	// The rest is for a source.
	Result *int     // the one that is picked from those of a call
	Fields []string // that lead on from the variable or the result
	// Others are what the text means if there is no such name. They take more of its last words for fields.
	Others []Func
}

// Selectors spells what follows the variable or the call, as in "[0].Dist".
func (f Func) Selectors() string {
	text := ""
	if f.Result != nil {
		text = fmt.Sprintf("[%d]", *f.Result)
	}
	return strings.Join(append([]string{text}, f.Fields...), ".")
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
	return c.name(text, at)
}

// names reads a list of them.
func (c *Config) names(at Place) (names []Func) {
	for _, text := range c.paths(at) {
		if f, ok := c.name(text, at); ok {
			names = append(names, f)
		}
	}
	return names
}

func (c *Config) name(text string, at Place) (Func, bool) {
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
	f := Func{Name: text[dot+1:], At: at, Prefix: text[:dot+1]}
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
