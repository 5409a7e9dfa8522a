package usercode

import (
	"fmt"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/builds"
)

// An Index finds the declarations behind names. Of the user's own packages it has those of
// every build, so it gives the same results on any machine.
type Index struct {
	*Files
	Graph    gotool.Graph
	language string // the oldest go line of the output packages

	contents   map[*gotool.Package]*contents
	conditions map[*File]builds.Condition
	unlisted   map[string]*gotool.Package // by import path
}

// NewIndex takes the packages of the solver's build, and the version of Go that every build has.
func NewIndex(files *Files, graph gotool.Graph, language string) *Index {
	return &Index{
		Files:      files,
		Graph:      graph,
		language:   language,
		contents:   map[*gotool.Package]*contents{},
		conditions: map[*File]builds.Condition{},
		unlisted:   map[string]*gotool.Package{},
	}
}

// contentsOf parses a package once.
func (x *Index) contentsOf(p *gotool.Package) *contents {
	if x.contents[p] == nil {
		x.contents[p] = newContents(p, x.Included(p), x.leftOutOf(p))
	}
	return x.contents[p]
}

// leftOutOf returns the files of one of the user's packages that the solver's build lacks, and
// that it would have on another platform or with other tags.
func (x *Index) leftOutOf(p *gotool.Package) []*File {
	if !p.IsLocal() {
		return nil
	}
	included := x.Included(p)
	return slices.DeleteFunc(x.FilesIn(p.Dir), func(f *File) bool {
		isOfPackage := !f.IsTest && (f.Name.Name == p.Name || p.Name == "")
		canBeIncluded := x.ConditionOf(f).With(gotool.Tag).Without("ignore").Possible()
		return slices.Contains(included, f) || !isOfPackage || !canBeIncluded
	})
}

// FilesOf returns a package's files. Those of the solver's build come first.
func (x *Index) FilesOf(p *gotool.Package) []*File { return x.contentsOf(p).files }

// All returns a package's declarations.
func (x *Index) All(p *gotool.Package) []*Declaration { return x.contentsOf(p).all }

// Lookup returns what a name stands for in any build. That of the solver's comes first.
func (x *Index) Lookup(name Name) []*Declaration { return x.contentsOf(name.In).byName[name.Ident] }

// InSolversBuild returns what a name stands for in the solver's build, or nil.
func (x *Index) InSolversBuild(name Name) *Declaration {
	if all := x.Lookup(name); all != nil && !all[0].IsLeftOut {
		return all[0]
	}
	return nil
}

// MethodsOf returns those of a type, and those that are declared on an alias of it.
func (x *Index) MethodsOf(typ Name) []*Declaration {
	c := x.contentsOf(typ.In)
	var methods []*Declaration
	names := []string{typ.Ident}
	for i := 0; i < len(names); i++ {
		methods = append(methods, c.methods[names[i]]...)
		for _, alias := range c.aliases[names[i]] {
			if !slices.Contains(names, alias) {
				names = append(names, alias)
			}
		}
	}
	return methods
}

// StartUp returns what may have an effect when a package is initialised: its init functions, and
// its variables whose values take a call.
func (x *Index) StartUp(p *gotool.Package) []*Declaration { return x.contentsOf(p).startUp }

// ConditionOf is a file's, less what holds in every build of the module.
func (x *Index) ConditionOf(f *File) builds.Condition {
	if _, known := x.conditions[f]; !known {
		x.conditions[f] = f.Condition.Since(x.language)
	}
	return x.conditions[f]
}

// IsConstrained reports whether some builds of a solver lack a file.
func (x *Index) IsConstrained(f *File) bool { return !x.ConditionOf(f).With(gotool.Tag).Always() }

// IsInEveryBuild reports whether all builds have a file, the user's own too.
func (x *Index) IsInEveryBuild(f *File) bool {
	return !x.IsConstrained(f) && x.ConditionOf(f).Shipped().Always()
}

// ShipsIn tells which of the user's own builds have a name.
func (x *Index) ShipsIn(name Name) builds.Condition {
	ships := builds.Never()
	for _, f := range x.Declaring(name.In.Dir, name.Ident) {
		if !f.IsTest && f.Name.Name == name.In.Name {
			ships = ships.Or(x.ConditionOf(f).Shipped())
		}
	}
	return ships
}

// Describe names a declaration for a message, as in "m.settings (settings_linux.go:3)".
func (x *Index) Describe(d *Declaration) string {
	if !d.In.IsLocal() {
		return d.String()
	}
	return fmt.Sprintf("%s (%s)", d.Name, x.Where(d.At))
}
