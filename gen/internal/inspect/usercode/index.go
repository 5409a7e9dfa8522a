package usercode

import (
	"fmt"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/builds"
)

// An Index finds the declarations behind names. Of the user's own packages it has those of
// every build, so it gives the same results on any machine.
type Index struct {
	*Files
	Graph    gotool.Graph
	language string // the oldest go line of the output packages

	contents   map[*gotool.Package]*Contents // of other modules' packages, in the solver's build
	everyBuild map[*gotool.Package]*Contents
	texts      map[string]map[string][]byte // by the directory of a module, and then by path
	conditions map[*File]builds.Condition
	unlisted   map[string]*gotool.Package // by import path
}

// NewIndex takes the packages of the solver's build, and the version of Go that every build has.
func NewIndex(files *Files, graph gotool.Graph, language string) *Index {
	return &Index{
		Files:      files,
		Graph:      graph,
		language:   language,
		contents:   map[*gotool.Package]*Contents{},
		everyBuild: map[*gotool.Package]*Contents{},
		texts:      map[string]map[string][]byte{},
		conditions: map[*File]builds.Condition{},
		unlisted:   map[string]*gotool.Package{},
	}
}

// contentsOf parses a package once. Of another module's, it reads only the solver's build.
func (x *Index) contentsOf(p *gotool.Package) *Contents {
	if p.IsLocal() {
		return x.InEveryBuild(p)
	}
	if x.contents[p] == nil {
		x.contents[p] = newContents(p, x.Included(p), nil)
	}
	return x.contents[p]
}

// InEveryBuild returns the contents of any package, with the files that other builds have too.
func (x *Index) InEveryBuild(p *gotool.Package) *Contents {
	if x.everyBuild[p] == nil {
		x.everyBuild[p] = newContents(p, x.Included(p), x.leftOutOf(p))
	}
	return x.everyBuild[p]
}

// leftOutOf returns the files of a package that the solver's build lacks, and that it would have on another
// platform or with other tags.
func (x *Index) leftOutOf(p *gotool.Package) []*File {
	included := p.GoFilePaths()
	paths := slices.DeleteFunc(x.Tool.GoFiles(p.Dir), func(path string) bool {
		return slices.Contains(included, path) || strings.HasSuffix(path, "_test.go")
	})
	return slices.DeleteFunc(x.filesAt(paths), func(f *File) bool {
		isOfPackage := f.Name.Name == p.Name || p.Name == ""
		return !isOfPackage || !x.ConditionOf(f).With(gotool.Tag).Without("ignore").Possible()
	})
}

// FilesOf returns a package's files. Those of the solver's build come first.
func (x *Index) FilesOf(p *gotool.Package) []*File { return x.contentsOf(p).Files }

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
func (x *Index) MethodsOf(typ Name) []*Declaration { return x.contentsOf(typ.In).MethodsOf(typ.Ident) }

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
