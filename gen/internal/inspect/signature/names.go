package signature

import (
	"cmp"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/table/naming"
)

// A use of a name keeps a table from declaring it in the same builds.
type use struct {
	owner     string
	condition builds.Condition
}

// A namespace is the names in use in one output package.
type namespace struct {
	declared map[string][]use
	imported map[string][]use // Go forbids these at the top level too
}

// CheckNames refuses generated names that are taken, and returns all that each
// output package declares.
func (m *Module) CheckNames(tables []*Checked) (map[*gotool.Package]map[string]bool, config.Problems) {
	var problems config.Problems
	spaces := map[*gotool.Package]namespace{}
	for _, c := range m.checkers {
		if _, known := spaces[c.output]; !known {
			spaces[c.output] = c.namespace()
		}
		problems = append(problems, spaces[c.output].checkBuiltins(c.cfg)...)
	}
	for _, t := range tables {
		space := spaces[t.Output]
		for _, name := range space.neededBy(t) {
			if owner := space.rival(name, t); owner == "table "+t.Name {
				problems.Addf(t.Settings.At, "table %s: two of its inputs need the name %s; rename one", t.Name, name)
			} else if owner != "" {
				problems.Addf(t.Settings.At, "table %s needs the name %s, which %s already has; rename one of them",
					t.Name, name, owner)
			}
			space.declared[name] = append(space.declared[name], use{"table " + t.Name, builds.Condition{Expr: t.Build}})
		}
	}
	declared := map[*gotool.Package]map[string]bool{}
	for p, space := range spaces {
		declared[p] = map[string]bool{}
		for name := range space.declared {
			declared[p][name] = true
		}
	}
	for _, c := range m.checkers { // so that an import has one name, whichever tables a build leaves alone
		for _, t := range c.cfg.Tables {
			declared[c.output][t.Name] = true
		}
	}
	return declared, problems
}

// checkBuiltins refuses a package that redeclares what generated code relies on.
func (s namespace) checkBuiltins(cfg *config.Config) config.Problems {
	var problems config.Problems
	for _, name := range naming.Builtins() {
		if uses := s.declared[name]; uses != nil {
			problems.Addf(cfg.OutputAt, "%s redeclares %s, which generated code needs; "+
				"rename it, or set output to another package", uses[0].owner, name)
		}
	}
	return problems
}

// neededBy lists a table's names, with those in the package that its helpers could have.
func (s namespace) neededBy(t *Checked) []string {
	var names []string
	for _, d := range t.Declarations() {
		names = append(names, d.Name)
	}
	for name := range s.declared {
		if name[0] == '_' && naming.IsHelper(t.Name, name) { // the first test only saves time
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// rival tells what has a name in some build that also has the table, or is empty.
func (s namespace) rival(name string, t *Checked) string {
	for _, u := range slices.Concat(s.declared[name], s.imported[name]) {
		if u.condition.And(builds.Condition{Expr: t.Build}).Without("ignore").Possible() {
			return u.owner
		}
	}
	return ""
}

// namespace returns the names in the output package, in its tests and its files for other
// platforms too.
func (c *checker) namespace() namespace {
	space := namespace{map[string][]use{}, map[string][]use{}}
	if c.output.Name == "main" {
		space.imported["main"] = []use{{owner: "the program's entry point"}}
	}
	for _, f := range c.FilesIn(c.output.Dir) {
		if f.Name.Name != c.output.Name || !f.IsEverBuilt() {
			continue
		}
		for _, d := range f.Declarations {
			space.declared[d.Ident] = append(space.declared[d.Ident], use{c.Where(d.At), f.Condition})
		}
		for _, spec := range f.Imports {
			for _, name := range c.importedNames(spec) {
				space.imported[name] = append(space.imported[name], use{"the import at " + c.Where(spec), f.Condition})
			}
		}
	}
	return space
}

func (c *checker) importedNames(spec *ast.ImportSpec) []string {
	importPath, _ := strconv.Unquote(spec.Path.Value)
	p := cmp.Or(c.Graph[importPath], &gotool.Package{Name: path.Base(importPath)})
	switch {
	case spec.Name == nil:
		return []string{p.Name}
	case spec.Name.Name == "." && p.ImportPath != "":
		return slices.DeleteFunc(c.Load(p).Scope().Names(), func(name string) bool { return !token.IsExported(name) })
	}
	return []string{spec.Name.Name}
}
