package gocode

import (
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// A Scope is the inside of a function, where local names are chosen. A name that
// would hide something gets an underscore. Between a local name and an import,
// the one that is chosen later gives way.
type Scope struct {
	*File
	hasParams bool
	suffix    string
}

// InAccessor is the scope of a function that has the table's inputs as parameters.
func (f *File) InAccessor() Scope { return Scope{File: f, hasParams: true} }

// InHelper is the scope of any other function.
func (f *File) InHelper() Scope { return Scope{File: f} }

// WithSuffix returns a scope whose local names all have a suffix, so that one
// function can hold a template several times.
func (s Scope) WithSuffix(suffix string) Scope {
	s.suffix = suffix
	return s
}

// Local reserves a name for a variable. It is spelt the same each time.
func (s Scope) Local(name string) Code { return jen.Id(s.LocalName(name)) }

// LocalName is Local as text.
func (s Scope) LocalName(name string) string {
	name += s.suffix
	for s.isTaken(name) || s.hasParams && slices.Contains(s.params, name) {
		name += "_"
	}
	s.locals[name] = true
	return name
}

// Params returns the names of an accessor's parameters.
func (f *File) Params() []Code {
	params := make([]Code, len(f.params))
	for i, name := range f.params {
		params[i] = jen.Id(name)
	}
	return params
}

// Hides reports whether the package or a parameter has taken a name that Go
// predeclares.
func (f *File) Hides(name string) bool {
	return f.settings.Declared[name] || slices.Contains(f.params, name)
}

// isTaken reports whether a function's body may need a name for something else.
func (f *File) isTaken(name string) bool {
	return naming.IsBuiltin(name) ||
		naming.IsHelper(f.settings.Table, name) ||
		slices.Contains(f.settings.Referred, name) ||
		slices.Contains(slices.Collect(maps.Values(f.imports)), name)
}

// Qualify refers to a top-level name, and imports its package if need be.
func (f *File) Qualify(name table.Name) Code {
	if name.Path == "" {
		return jen.Id(name.Ident)
	}
	if f.imports[name.Path] == "" {
		f.nameImport(name.Path, name.Qualifier)
	}
	return jen.Qual(name.Path, name.Ident)
}

func (f *File) nameImport(importPath, name string) {
	// jennifer renames an import called err, and Go forbids one called init.
	for f.isTaken(name) || f.locals[name] || f.settings.Declared[name] || name == "err" || name == "init" {
		name += "_"
	}
	f.imports[importPath] = name
	if name == path.Base(importPath) && !strings.HasSuffix(name, "_") {
		f.source.ImportName(importPath, name)
	} else {
		f.source.ImportAlias(importPath, name)
	}
}

// Clashes lists the top-level names of a package that could change the code for some types: those that Go
// predeclares, and those that an import would have.
func Clashes(declared map[string]bool, named []*table.Type) (clashes []string) {
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		plain := strings.TrimRight(name, "_")
		isQualifier := func(t *table.Type) bool { return t.Name.Qualifier == plain }
		if types.Universe.Lookup(name) != nil || standard[plain] != "" || slices.ContainsFunc(named, isQualifier) {
			clashes = append(clashes, name)
		}
	}
	return clashes
}
