package signature

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/table/naming"
)

// A use of a name keeps a table from declaring it in the same builds.
type use struct {
	owner     string
	condition condition
}

// A namespace is the names in use in one output package.
type namespace struct {
	declared map[string][]use
	imported map[string][]use // Go forbids these at the top level too
}

// checkNames refuses generated names that are taken, and returns all that each
// output package declares.
func checkNames(checkers []*checker, tables []*Table) (map[*gotool.Package]map[string]bool, config.Problems) {
	var problems config.Problems
	spaces := map[*gotool.Package]namespace{}
	for _, c := range checkers {
		if _, known := spaces[c.output]; !known {
			spaces[c.output] = c.namespace()
		}
		for _, name := range naming.Builtins() {
			if uses := spaces[c.output].declared[name]; uses != nil {
				problems.Addf(c.cfg.OutputAt, "%s redeclares %s, which generated code needs; rename it, or set output to another package", uses[0].owner, name)
			}
		}
	}
	for _, t := range tables {
		space := spaces[t.Output]
		var names []string
		for _, d := range t.Declarations() {
			names = append(names, d.Name)
		}
		for name := range space.declared {
			if name[0] == '_' && naming.IsHelper(t.Name, name) {
				names = append(names, name)
			}
		}
		for _, name := range slices.Sorted(slices.Values(names)) {
			uses := slices.Concat(space.declared[name], space.imported[name])
			if i := slices.IndexFunc(uses, func(u use) bool { return u.condition.and(condition{expr: t.Build}).without("ignore").possible() }); i >= 0 {
				problems.Addf(t.Settings.At, "table %s needs the name %s, which %s already has; rename one of them", t.Name, name, uses[i].owner)
			}
			space.declared[name] = append(space.declared[name], use{"table " + t.Name, condition{expr: t.Build}})
		}
	}
	declared := map[*gotool.Package]map[string]bool{}
	for p, space := range spaces {
		declared[p] = map[string]bool{}
		for name := range maps.Keys(space.declared) {
			declared[p][name] = true
		}
	}
	return declared, problems
}

// namespace reads tests and files for other platforms too.
func (c *checker) namespace() namespace {
	space := namespace{map[string][]use{}, map[string][]use{}}
	if c.output.Name == "main" {
		space.imported["main"] = []use{{owner: "the program's entry point"}}
	}
	for _, f := range c.filesIn(c.output.Dir) {
		if f.Name.Name != c.output.Name || !f.isEverBuilt() {
			continue
		}
		for name, ident := range f.declared {
			space.declared[name] = append(space.declared[name], use{c.where(ident), f.condition})
		}
		for _, spec := range f.Imports {
			for _, name := range c.importedNames(spec) {
				space.imported[name] = append(space.imported[name], use{"the import at " + c.where(spec), f.condition})
			}
		}
	}
	return space
}

func (c *checker) importedNames(spec *ast.ImportSpec) []string {
	importPath, _ := strconv.Unquote(spec.Path.Value)
	p := cmp.Or(c.graph[importPath], &gotool.Package{Name: path.Base(importPath)})
	switch {
	case spec.Name == nil:
		return []string{p.Name}
	case spec.Name.Name == "." && p.ImportPath != "":
		return slices.DeleteFunc(c.load(p).Scope().Names(), func(name string) bool { return !token.IsExported(name) })
	}
	return []string{spec.Name.Name}
}
