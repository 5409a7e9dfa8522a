package signature

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/solve/gotool"
)

// A declaration is one package-level name, or a method, in the solver's build.
type declaration struct {
	in     *gotool.Package
	file   *goFile
	name   string
	kind   token.Token // CONST, VAR, TYPE or FUNC
	at     ast.Node    // its name
	syntax []ast.Node  // its type, its value or its body
	order  int         // among those of its package

	names []reference // that the syntax has; nil until they are asked for
}

// has reports whether any node of the syntax matches.
func (d *declaration) has(matches func(ast.Node) bool) bool {
	for _, root := range d.syntax {
		for node := range ast.Preorder(root) {
			if matches(node) {
				return true
			}
		}
	}
	return false
}

// isComputed reports whether d is a variable whose value may take a call.
func (d *declaration) isComputed() bool {
	return d.kind == token.VAR && d.has(func(node ast.Node) bool {
		_, isCall := node.(*ast.CallExpr)
		return isCall
	})
}

// A reference is a name that a package may declare.
type reference struct {
	in   *gotool.Package
	name string
}

// An index holds the declarations of one package.
type index struct {
	byName  map[string][]*declaration
	methods map[string][]*declaration // by the name of the receiver's type
	aliases map[string][]string       // the other names that a type has in the package
	// inits run for their effect: init functions, and the values of blank variables.
	inits []*declaration
	count int
}

// indexOf parses a package once.
func (l *loader) indexOf(p *gotool.Package) *index {
	if l.indexes[p] != nil {
		return l.indexes[p]
	}
	x := &index{
		byName:  map[string][]*declaration{},
		methods: map[string][]*declaration{},
		aliases: map[string][]string{},
	}
	for _, file := range l.filesAt(p.GoFilePaths()) {
		for _, decl := range file.Decls {
			x.addDecl(declaration{in: p, file: file}, decl)
		}
	}
	l.indexes[p] = x
	return x
}

// addDecl takes the package and the file in d.
func (x *index) addDecl(d declaration, decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		d.kind = token.FUNC
		d.syntax = []ast.Node{decl.Type}
		if decl.Body != nil {
			d.syntax = append(d.syntax, decl.Body)
		}
		if decl.Recv != nil && len(decl.Recv.List) > 0 {
			receiver := baseName(decl.Recv.List[0].Type)
			x.methods[receiver] = append(x.methods[receiver], &d)
		} else {
			x.add(d, decl.Name)
		}
	case *ast.GenDecl:
		d.kind = decl.Tok
		x.addSpecs(d, decl.Specs)
	}
}

func (x *index) addSpecs(d declaration, specs []ast.Spec) {
	var last *ast.ValueSpec // with a type or values, which a bare constant repeats
	for _, spec := range specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			d.syntax = []ast.Node{spec.Type}
			x.add(d, spec.Name)
			if spec.Assign.IsValid() {
				x.aliases[baseName(spec.Type)] = append(x.aliases[baseName(spec.Type)], spec.Name.Name)
			}
		case *ast.ValueSpec:
			if last == nil || spec.Type != nil || spec.Values != nil {
				last = spec
			}
			for i, name := range spec.Names {
				d.syntax = syntaxOf(last, i)
				x.add(d, name)
			}
		}
	}
}

// syntaxOf returns the type and the value of name number i.
func syntaxOf(spec *ast.ValueSpec, i int) []ast.Node {
	var syntax []ast.Node
	if spec.Type != nil {
		syntax = append(syntax, spec.Type)
	}
	if len(spec.Values) > 0 { // one call may give all the values
		syntax = append(syntax, spec.Values[min(i, len(spec.Values)-1)])
	}
	return syntax
}

func (x *index) add(d declaration, name *ast.Ident) {
	d.name = name.Name
	d.at = name
	d.order = x.count
	x.count++
	switch {
	case d.kind == token.FUNC && d.name == "init", d.kind == token.VAR && d.name == "_":
		x.inits = append(x.inits, &d)
	case d.name != "_":
		x.byName[d.name] = append(x.byName[d.name], &d)
	}
}

// methodsOf includes those that are declared on an alias of the type.
func (x *index) methodsOf(typeName string) []*declaration {
	var methods []*declaration
	names := []string{typeName}
	for i := 0; i < len(names); i++ {
		methods = append(methods, x.methods[names[i]]...)
		for _, alias := range x.aliases[names[i]] {
			if !slices.Contains(names, alias) {
				names = append(names, alias)
			}
		}
	}
	return methods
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

// imported returns the package of one of p's imports, or nil if it is not in the build.
func (l *loader) imported(p *gotool.Package, spec *ast.ImportSpec) *gotool.Package {
	path, _ := strconv.Unquote(spec.Path.Value)
	return l.graph[cmp.Or(p.ImportMap[path], path)]
}
