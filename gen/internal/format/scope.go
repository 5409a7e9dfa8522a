package format

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// A scope picks the names of parameters, variables and imports so that none
// hides anything that the file refers to. A name that would gets an underscore.
type scope struct {
	source   *jen.File
	table    string
	listed   bool
	declared map[string]bool
	referred []string          // package-level names that function bodies use
	imports  map[string]string // names by import path

	params  []string // for the inputs
	element string   // the extra parameter of At
	result  string
	entry   string // for the number of one, beside those
	i, j, v string // for helpers
}

func newScope(source *jen.File, options Options) *scope {
	schema := options.API.Schema
	s := &scope{source: source, table: schema.Name, listed: options.API.Listed, declared: options.Declared, imports: map[string]string{}}
	for _, d := range options.API.Declarations() {
		if d.Role <= table.ErrRole {
			s.referred = append(s.referred, d.Name)
		}
	}
	if options.Solver.Path == "" {
		s.referred = append(s.referred, options.Solver.Ident)
	}
	for _, t := range schema.NamedTypes() {
		if t.Name.Path == "" {
			s.referred = append(s.referred, t.Name.Ident)
		}
	}
	for _, in := range schema.Inputs {
		s.params = append(s.params, s.fresh(in.Name, s.params...))
	}
	s.element = s.fresh("i", s.params...)
	s.entry, s.result = s.fresh("entry", s.params...), s.fresh("answer", s.params...)
	s.i, s.j, s.v = s.fresh("i"), s.fresh("j"), s.fresh("v")
	return s
}

func (s *scope) fresh(name string, siblings ...string) string {
	for naming.IsBuiltin(name) || naming.IsHelper(s.table, name) || slices.Contains(s.referred, name) || slices.Contains(siblings, name) {
		name += "_"
	}
	return name
}

// localName matches the other variables and type parameters that helpers have.
var localName = regexp.MustCompile(`^(?:[abhimnxyK]|key|rest|before|slot|stored|yield)\d*$`)

// qualify refers to a type or a function, importing its package if need be.
func (s *scope) qualify(name table.Name) *jen.Statement {
	if name.Path == "" {
		return jen.Id(name.Ident)
	}
	if s.imports[name.Path] == "" {
		// jennifer renames an import called err, and Go forbids one called init.
		taken := slices.Concat(s.params, []string{s.element, s.entry, s.result, s.i, s.j, s.v, "err", "init"})
		for _, other := range s.imports {
			taken = append(taken, other)
		}
		alias := s.fresh(name.Qualifier, taken...)
		for s.declared[alias] || s.listed && localName.MatchString(alias) {
			alias = s.fresh(alias+"_", taken...)
		}
		s.imports[name.Path] = alias
		if alias == path.Base(name.Path) && !strings.HasSuffix(alias, "_") {
			s.source.ImportName(name.Path, alias)
		} else {
			s.source.ImportAlias(name.Path, alias)
		}
	}
	return jen.Qual(name.Path, name.Ident)
}

func (s *scope) standard(importPath, ident string) *jen.Statement {
	return s.qualify(table.Name{Path: importPath, Qualifier: path.Base(importPath), Ident: ident})
}

func (s *scope) helper(role string) *jen.Statement { return jen.Id(naming.Helper(s.table, role)) }
