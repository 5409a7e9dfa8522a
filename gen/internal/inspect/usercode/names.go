package usercode

import (
	"cmp"
	"go/ast"
	"go/token"
	"path"
	"slices"

	"example.com/answertable/gen/internal/gotool"
)

// A Name is one that a package may declare at its top level.
type Name struct {
	In    *gotool.Package
	Ident string
}

func (n Name) String() string { return cmp.Or(n.In.Name, path.Base(n.In.ImportPath)) + "." + n.Ident }

// Mentions are what some code names. Its own variables, types and labels are not among them.
type Mentions struct {
	Names []Name // each once
	// Uses has the names behind each identifier, or qualified identifier. There are several only
	// where the file imports with a dot.
	Uses     map[ast.Expr][]Name
	Selected map[string]bool // the fields and methods after a dot
}

// IsImported reports whether an expression is a qualified name from the package with an import path.
func (m *Mentions) IsImported(expr ast.Expr, path string) bool {
	names := m.Uses[expr]
	return len(names) == 1 && names[0].In.ImportPath == path
}

// MentionsOf returns those of a declaration.
func (x *Index) MentionsOf(d *Declaration) *Mentions {
	if d.mentions == nil {
		d.mentions = x.MentionsIn(d.In, d.File, d.Syntax()...)
	}
	return d.mentions
}

// MentionsIn returns those of some syntax, if it stood at the top level of one of a package's files.
func (x *Index) MentionsIn(p *gotool.Package, f *File, syntax ...ast.Node) *Mentions {
	finder := &nameFinder{
		Mentions: Mentions{Uses: map[ast.Expr][]Name{}, Selected: map[string]bool{}},
		in:       p,
		imports:  x.scopeOf(p, f),
		locals:   map[string][]extent{},
		defining: map[*ast.Ident]bool{},
		seen:     map[Name]bool{},
	}
	for _, node := range syntax {
		ast.Walk(block{nameFinder: finder, end: node.End()}, node)
	}
	found := finder.Mentions
	return &found
}

// A nameFinder collects mentions in the order of the source.
type nameFinder struct {
	Mentions
	in       *gotool.Package
	imports  fileScope
	locals   map[string][]extent
	defining map[*ast.Ident]bool // those that declare a name, and use none
	seen     map[Name]bool
}

// An extent is the part of a file in which a local name hides any other.
type extent struct{ from, to token.Pos }

// A block is the finder inside one scope.
type block struct {
	*nameFinder
	end token.Pos
}

// Visit implements [ast.Visitor].
func (b block) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.Ident:
		b.identifier(node)
	case *ast.SelectorExpr:
		b.selector(node)
		return nil
	case *ast.BranchStmt: // which can name only a label
		return nil
	case *ast.BlockStmt, *ast.IfStmt, *ast.ForStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.CaseClause,
		*ast.CommClause:
		b.end = node.End()
	default:
		b.declareLocals(node)
	}
	return b
}

// declareLocals notes the names that a node introduces, and where they hold.
func (b block) declareLocals(node ast.Node) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		b.defining[node.Name] = true
		b.declareFields(extent{node.Pos(), node.End()}, node.Type.TypeParams)
		b.declareFields(extent{node.Type.End(), node.End()}, node.Recv, node.Type.Params, node.Type.Results)
	case *ast.FuncLit:
		b.declareFields(extent{node.Type.End(), node.End()}, node.Type.Params, node.Type.Results)
	case *ast.Field:
		for _, name := range node.Names {
			b.defining[name] = true
		}
	case *ast.TypeSpec:
		b.declare(extent{node.Pos(), b.end}, node.Name)
		b.declareFields(extent{node.Pos(), node.End()}, node.TypeParams)
	case *ast.ValueSpec:
		for _, name := range node.Names {
			b.declare(extent{node.End(), b.end}, name)
		}
	case *ast.AssignStmt:
		if node.Tok == token.DEFINE {
			b.declare(extent{node.End(), b.end}, node.Lhs...)
		}
	case *ast.RangeStmt:
		if node.Tok == token.DEFINE {
			b.declare(extent{node.Body.Pos(), node.End()}, node.Key, node.Value)
		}
	case *ast.LabeledStmt:
		b.defining[node.Label] = true
	}
}

func (f *nameFinder) declareFields(within extent, lists ...*ast.FieldList) {
	for _, list := range lists {
		if list == nil {
			continue
		}
		for _, field := range list.List {
			for _, name := range field.Names {
				f.declare(within, name)
			}
		}
	}
}

func (f *nameFinder) declare(within extent, names ...ast.Expr) {
	for _, name := range names {
		if ident, ok := name.(*ast.Ident); ok {
			f.defining[ident] = true
			f.locals[ident.Name] = append(f.locals[ident.Name], within)
		}
	}
}

func (f *nameFinder) isLocal(ident *ast.Ident) bool {
	for _, within := range slices.Backward(f.locals[ident.Name]) { // the last is the likeliest
		if within.from <= ident.Pos() && ident.Pos() < within.to {
			return true
		}
	}
	return false
}

func (f *nameFinder) identifier(ident *ast.Ident) {
	if f.defining[ident] || f.isLocal(ident) {
		return
	}
	f.use(ident, Name{In: f.in, Ident: ident.Name})
	for _, p := range f.imports.dotted {
		f.use(ident, Name{In: p, Ident: ident.Name})
	}
}

func (b block) selector(selector *ast.SelectorExpr) {
	qualifier, ok := selector.X.(*ast.Ident)
	if ok && b.imports.named[qualifier.Name] != nil && !b.isLocal(qualifier) {
		b.use(selector, Name{In: b.imports.named[qualifier.Name], Ident: selector.Sel.Name})
		return
	}
	b.Selected[selector.Sel.Name] = true
	ast.Walk(b, selector.X)
}

func (f *nameFinder) use(expr ast.Expr, name Name) {
	f.Uses[expr] = append(f.Uses[expr], name)
	if !f.seen[name] {
		f.seen[name] = true
		f.Names = append(f.Names, name)
	}
}
