package usercode

import (
	"cmp"
	"go/ast"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/gotool"
)

// ImportPath is the one that an import names.
func ImportPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser reports a bad one
	return path
}

// Imported returns the package of one of p's imports, or nil if that is neither in the solver's
// build nor the user's own.
func (x *Index) Imported(p *gotool.Package, spec *ast.ImportSpec) *gotool.Package {
	path := ImportPath(spec)
	if imported := x.Graph[cmp.Or(p.ImportMap[path], path)]; imported != nil {
		return imported
	}
	return x.PackageIn(p.Module, path)
}

// PackageIn returns a package of one of the user's modules, which the solver's build need not
// have. It is nil for a path outside that module.
func (x *Index) PackageIn(module *gotool.Module, importPath string) *gotool.Package {
	if module == nil || !module.Main {
		return nil
	}
	inModule, ok := strings.CutPrefix(importPath+"/", module.Path+"/")
	if !ok {
		return nil
	}
	if known := cmp.Or(x.Graph[importPath], x.unlisted[importPath]); known != nil {
		return known
	}
	p := &gotool.Package{ImportPath: importPath, Dir: filepath.Join(module.Dir, inModule), Module: module}
	if gotool.ModuleDir(p.Dir) != module.Dir {
		return nil
	}
	if file := x.MostTelling(p.Dir); file != nil {
		p.Name = file.Name.Name
	}
	x.unlisted[importPath] = p
	return p
}

// A fileScope is the packages that a file imports.
type fileScope struct {
	named  map[string]*gotool.Package
	dotted []*gotool.Package
}

func (x *Index) scopeOf(p *gotool.Package, f *File) fileScope {
	scope := fileScope{named: map[string]*gotool.Package{}}
	for _, spec := range f.Imports {
		switch imported := x.Imported(p, spec); {
		case imported == nil:
		case spec.Name == nil:
			scope.named[imported.Name] = imported
		case spec.Name.Name == ".":
			scope.dotted = append(scope.dotted, imported)
		default:
			scope.named[spec.Name.Name] = imported
		}
	}
	return scope
}

// Qualified finds the package that a qualifier in a config stands for: one of packages, or one that
// they import. It is nil if there is none.
func (x *Index) Qualified(qualifier string, packages []*gotool.Package) *gotool.Package {
	for _, p := range packages {
		if p.Name == qualifier {
			return p
		}
	}
	for _, p := range packages {
		for _, file := range x.FilesOf(p) {
			for _, spec := range file.Imports {
				imported := x.Imported(p, spec)
				if imported != nil && (imported.Name == qualifier || spec.Name.String() == qualifier) {
					return imported
				}
			}
		}
	}
	return nil
}

// Linked returns some of the user's packages, with those of the user's that they import in any build.
func (x *Index) Linked(roots ...*gotool.Package) map[*gotool.Package]bool {
	return x.LinkedThrough(func(*File) bool { return true }, roots...)
}

// LinkedThrough is Linked for the imports of the files for which counts holds.
func (x *Index) LinkedThrough(counts func(*File) bool, roots ...*gotool.Package) map[*gotool.Package]bool {
	found := map[*gotool.Package]bool{}
	var add func(p *gotool.Package)
	add = func(p *gotool.Package) {
		if p == nil || found[p] || !p.IsLocal() {
			return
		}
		found[p] = true
		for _, file := range x.FilesOf(p) {
			if !counts(file) {
				continue
			}
			for _, spec := range file.Imports {
				add(x.Imported(p, spec))
			}
		}
	}
	for _, root := range roots {
		add(root)
	}
	return found
}
