package usercode

import (
	"cmp"
	"go/ast"
	"go/token"
)

// A Declaration is one package-level name in one file, or a method, whose name is as in "T.m".
type Declaration struct {
	Name
	File *File
	Kind token.Token // CONST, VAR, TYPE or FUNC
	At   *ast.Ident
	// Node is a function, or the spec with the type and the value. For a bare constant, that is the
	// one which it repeats.
	Node ast.Node
	// Iota counts the specs before it in its group, and Place the names before it in its spec.
	Iota, Place int
	Group       *ast.GenDecl // nil for a function
	Receiver    string       // the name of a method's type
	IsLeftOut   bool         // only other builds have its file

	mentions *Mentions // nil until they are asked for
}

// Syntax returns its type, and its value or its body.
func (d *Declaration) Syntax() []ast.Node {
	spec, ok := d.Node.(*ast.ValueSpec)
	if !ok {
		return []ast.Node{d.Node}
	}
	var syntax []ast.Node
	if spec.Type != nil {
		syntax = append(syntax, spec.Type)
	}
	if len(spec.Values) > 0 { // one call may give all the values
		syntax = append(syntax, spec.Values[min(d.Place, len(spec.Values)-1)])
	}
	return syntax
}

// Has reports whether any node of its syntax matches.
func (d *Declaration) Has(matches func(ast.Node) bool) bool {
	for _, root := range d.Syntax() {
		for node := range ast.Preorder(root) {
			if matches(node) {
				return true
			}
		}
	}
	return false
}

// IsInit reports whether d is an init function.
func (d *Declaration) IsInit() bool { return d.Kind == token.FUNC && d.Ident == "init" }

// RunsAtStartUp reports whether d is an init function, or a variable whose value may take a call.
func (d *Declaration) RunsAtStartUp() bool {
	isCall := func(node ast.Node) bool {
		_, ok := node.(*ast.CallExpr)
		return ok
	}
	return d.IsInit() || d.Kind == token.VAR && d.Has(isCall)
}

// Compare orders declarations by their packages, and then as the compiler meets them.
func Compare(a, b *Declaration) int {
	if a.File == b.File {
		return cmp.Compare(a.At.Pos(), b.At.Pos())
	}
	return cmp.Or(cmp.Compare(a.In.ImportPath, b.In.ImportPath), cmp.Compare(a.File.Path, b.File.Path))
}

// declarationsOf lists those of a file.
func declarationsOf(f *File) (all []Declaration) {
	for _, decl := range f.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			all = append(all, declarationOfFunc(f, decl))
		case *ast.GenDecl:
			all = append(all, declarationsInGroup(f, decl)...)
		}
	}
	return all
}

func declarationOfFunc(f *File, function *ast.FuncDecl) Declaration {
	d := Declaration{File: f, Kind: token.FUNC, Node: function}.named(function.Name)
	if function.Recv != nil && len(function.Recv.List) > 0 {
		d.Receiver = baseName(function.Recv.List[0].Type)
		d.Ident = d.Receiver + "." + d.Ident
	}
	return d
}

func declarationsInGroup(f *File, group *ast.GenDecl) (all []Declaration) {
	d := Declaration{File: f, Kind: group.Tok, Group: group}
	for i, spec := range group.Specs {
		d.Iota = i
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			d.Node = spec
			all = append(all, d.named(spec.Name))
		case *ast.ValueSpec:
			if i == 0 || spec.Type != nil || spec.Values != nil {
				d.Node = spec
			}
			for place, name := range spec.Names {
				d.Place = place
				all = append(all, d.named(name))
			}
		}
	}
	return all
}

func (d Declaration) named(name *ast.Ident) Declaration {
	d.At = name
	d.Ident = name.Name
	return d
}

// baseName is the name in a type such as *T or T[K], or "" for any other.
func baseName(expr ast.Expr) string {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.StarExpr:
		return baseName(expr.X)
	case *ast.IndexExpr:
		return baseName(expr.X)
	case *ast.IndexListExpr:
		return baseName(expr.X)
	}
	return ""
}
