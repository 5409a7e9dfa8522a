package signature

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/table/naming"
)

// Names lists what the table's file declares for programs to use.
func (t *Table) Names() []string {
	name := t.Schema.Name
	names := []string{name}
	for _, in := range t.Schema.Inputs {
		if in.Type.Kind.IsInteger() {
			names = append(names, naming.Min(name, in.Name), naming.Max(name, in.Name))
		}
	}
	if t.Schema.Answer.Kind.IsList() {
		names = append(names, naming.Len(name), naming.At(name))
	}
	if t.Config.Outside == config.OutsideError {
		names = append(names, naming.Err(name))
	}
	return names
}

// checkNames refuses generated names that are taken, and declares the rest.
func (c *checker) checkNames(tables []*Table) {
	declared := c.out.Declared
	handwritten := slices.Sorted(maps.Keys(declared))
	for _, name := range handwritten {
		if naming.IsBuiltin(name) {
			c.cfg.Problems.Addf(c.cfg.OutputAt, "%s redeclares %s, which generated code needs; rename it, or set output to another package", declared[name], name)
		}
	}
	imported := c.importedNames()
	for _, t := range tables {
		names := t.Names()
		for _, name := range handwritten {
			if naming.IsHelper(t.Schema.Name, name) {
				names = append(names, name)
			}
		}
		for _, name := range names {
			if owner := cmp.Or(declared[name], imported[name]); owner != "" {
				c.cfg.Problems.Addf(t.Config.At, "table %s needs the name %s, which %s already has; rename one of them", t.Schema.Name, name, owner)
			}
			declared[name] = "table " + t.Schema.Name
		}
	}
}

// importedNames matter because Go forbids a package-level name that any of the
// package's files uses for an import.
func (c *checker) importedNames() map[string]string {
	names := map[string]string{}
	if c.out.Name == "main" {
		names["main"] = "the program's entry point"
	}
	for _, spec := range c.out.imports {
		name := path.Base(spec.path)
		if p := c.graph[spec.path]; p != nil {
			name = p.Name
		}
		names[cmp.Or(spec.alias, name)] = "the import at " + spec.where
	}
	return names
}
