package signature

import (
	"go/ast"
	"go/token"
	"slices"

	"example.com/answertable/gen/internal/solve/gotool"
)

// A declaration is one package-level name, or a method.
type declaration struct {
	in     *gotool.Package
	file   *goFile
	name   string
	kind   token.Token // CONST, VAR, TYPE or FUNC
	at     ast.Node    // its name
	syntax []ast.Node  // its type, its value or its body
	order  int         // among those of its package
	// isLeftOut is for one in a file that only other builds have.
	isLeftOut bool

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

// An index holds the declarations of one package. Those of the solver's build come first.
type index struct {
	byName  map[string][]*declaration
	methods map[string][]*declaration // by the name of the receiver's type
	aliases map[string][]string       // the other names that a type has in the package
	// inits may have an effect at start-up: init functions, and variables whose values take a call.
	inits []*declaration
	count int
	files []*goFile
}

// indexOf parses a package once. Of the user's own, it takes in the files of other builds too.
func (l *loader) indexOf(p *gotool.Package) *index {
	if l.indexes[p] != nil {
		return l.indexes[p]
	}
	x := &index{
		byName:  map[string][]*declaration{},
		methods: map[string][]*declaration{},
		aliases: map[string][]string{},
	}
	included := l.filesAt(p.GoFilePaths())
	x.files = slices.Concat(included, l.leftOutOf(p))
	for i, file := range x.files {
		for _, decl := range file.Decls {
			x.addDecl(declaration{in: p, file: file, isLeftOut: i >= len(included)}, decl)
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
			d.name = receiver + "." + decl.Name.Name
			d.at = decl.Name
			d.order = x.next()
			x.byName[d.name] = append(x.byName[d.name], &d)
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
	d.order = x.next()
	isInit := d.kind == token.FUNC && d.name == "init"
	if isInit || d.isComputed() {
		x.inits = append(x.inits, &d)
	}
	if !isInit && d.name != "_" {
		x.byName[d.name] = append(x.byName[d.name], &d)
	}
}

// next numbers a declaration.
func (x *index) next() int {
	x.count++
	return x.count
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
