package signature

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
)

// varyingIn names what a table reaches that can differ between builds, as in
// "m.settings (settings_linux.go:3)".
func (l *loader) varyingIn(r reach) []string {
	var names []string
	for _, d := range r.sorted() {
		if r.partial[d] || l.varies(d) {
			names = append(names, l.describe(d))
		}
	}
	return names
}

func (l *loader) describe(d *declaration) string {
	name := cmp.Or(d.in.Name, path.Base(d.in.ImportPath)) + "." + d.name
	if d.in.IsLocal() {
		name += fmt.Sprintf(" (%s)", l.where(d.at))
	}
	return name
}

// varies reports whether a declaration can mean something else in another build.
func (l *loader) varies(d *declaration) bool {
	switch {
	case d.isLeftOut: // where this build has one too, that is named
		return l.constrainedTables[reference{d.in, d.name}]
	case d.kind == token.CONST:
		return l.portabilityOf(d) == varying
	case d.kind == token.VAR && l.portabilityOf(d) == varying:
		return true
	}
	return l.hasOtherVersion(d) || l.usesWidth(d)
}

// hasOtherVersion reports whether other builds have another declaration in d's place. A table's
// accessor counts as one.
func (l *loader) hasOtherVersion(d *declaration) bool {
	isLeftOut := func(other *declaration) bool { return other.isLeftOut }
	declarations := l.indexOf(d.in).byName[d.name]
	return slices.ContainsFunc(declarations, isLeftOut) || l.constrainedTables[reference{d.in, d.name}]
}

// widthFuncs lists, by package, the functions whose results follow the width of a word.
var widthFuncs = map[string][]string{
	"unsafe":    {"Sizeof", "Alignof", "Offsetof"},
	"math/bits": {"LeadingZeros", "Reverse", "ReverseBytes", "RotateLeft"},
}

// usesWidth reports whether code measures a type, or sets all the bits of a uint.
func (l *loader) usesWidth(d *declaration) bool {
	for _, name := range l.namesIn(d) {
		if slices.Contains(widthFuncs[name.in.ImportPath], name.name) {
			return true
		}
	}
	masks := map[ast.Node]bool{} // as in x & ^uint(7), which has no more bits than x
	return d.has(func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			masks[ast.Unparen(node.X)] = node.Op == token.AND
			masks[ast.Unparen(node.Y)] = node.Op == token.AND
		case *ast.AssignStmt:
			masks[ast.Unparen(node.Rhs[0])] = node.Tok == token.AND_ASSIGN
		case *ast.UnaryExpr:
			return node.Op == token.XOR && !masks[node] && l.isUint(d, node.X)
		}
		return false
	})
}

// isUint reports whether an expression in d is a conversion to an unsigned type as wide as a
// word, or a package-level name of such a type.
func (l *loader) isUint(d *declaration, expr ast.Expr) bool {
	expr = ast.Unparen(expr)
	if conversion, ok := expr.(*ast.CallExpr); ok {
		expr = ast.Unparen(conversion.Fun)
	}
	var object types.Object
	switch expr := expr.(type) {
	case *ast.Ident:
		_, object = l.load(d.in).Scope().LookupParent(expr.Name, token.NoPos)
	case *ast.SelectorExpr:
		imported, _ := l.importsOf(d)
		if p := imported[types.ExprString(expr.X)]; p != nil {
			object = l.load(p).Scope().Lookup(expr.Sel.Name)
		}
	}
	if object == nil {
		return false
	}
	basic, ok := object.Type().Underlying().(*types.Basic)
	return ok && (basic.Kind() == types.Uint || basic.Kind() == types.Uintptr)
}
