package signature

import (
	"cmp"
	"go/ast"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/solve/gotool"
)

// A reference is a name that a package may declare.
type reference struct {
	in   *gotool.Package
	name string
}

// namesIn lists the names in a declaration that may stand for package-level ones. It
// leaves out the fields and methods after a dot, and the names of parameters and fields.
func (l *loader) namesIn(d *declaration) []reference {
	if d.names != nil {
		return d.names
	}
	imported, dotted := l.importsOf(d)
	seen := map[reference]bool{}
	d.names = []reference{}
	add := func(in *gotool.Package, name string) {
		if !seen[reference{in, name}] {
			seen[reference{in, name}] = true
			d.names = append(d.names, reference{in, name})
		}
	}
	var visit func(node ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			ast.Inspect(node.Type, visit)
		case *ast.SelectorExpr:
			if qualifier, ok := node.X.(*ast.Ident); ok && imported[qualifier.Name] != nil {
				add(imported[qualifier.Name], node.Sel.Name)
			} else {
				ast.Inspect(node.X, visit)
			}
		case *ast.Ident:
			add(d.in, node.Name)
			for _, p := range dotted {
				add(p, node.Name)
			}
		default:
			return true
		}
		return false
	}
	for _, node := range d.syntax {
		ast.Inspect(node, visit)
	}
	return d.names
}

// importsOf returns the packages that a declaration's file imports: by their names, and
// those that it imports with a dot.
func (l *loader) importsOf(d *declaration) (named map[string]*gotool.Package, dotted []*gotool.Package) {
	named = map[string]*gotool.Package{}
	for _, spec := range d.file.Imports {
		switch p := l.imported(d.in, spec); {
		case p == nil:
		case spec.Name == nil:
			named[p.Name] = p
		case spec.Name.Name == ".":
			dotted = append(dotted, p)
		default:
			named[spec.Name.Name] = p
		}
	}
	return named, dotted
}

// imported returns the package of one of p's imports, or nil if that is neither in the build
// nor the user's own.
func (l *loader) imported(p *gotool.Package, spec *ast.ImportSpec) *gotool.Package {
	path, _ := strconv.Unquote(spec.Path.Value)
	if imported := l.graph[cmp.Or(p.ImportMap[path], path)]; imported != nil {
		return imported
	}
	return l.unlinked(path, p.Module)
}

// included returns what a name stands for in the solver's build.
func (l *loader) included(name reference) []*declaration {
	all := l.indexOf(name.in).byName[name.name]
	return slices.DeleteFunc(slices.Clone(all), func(d *declaration) bool { return d.isLeftOut })
}
