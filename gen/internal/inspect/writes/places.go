package writes

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
)

// placesOf returns the memory that an expression stands for, which assigning to it writes.
func (t *tracer) placesOf(expr ast.Expr) (places []place) {
	for _, d := range t.Declared(expr, token.VAR) {
		places = appendNew(places, place{variable: d.Name})
	}
	if t.Mentions.Uses[expr] != nil {
		return places
	}
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return t.placesOf(expr.X)
	case *ast.StarExpr:
		return t.behind(expr.X)
	case *ast.IndexExpr:
		return t.elementsOf(expr.X)
	case *ast.SelectorExpr:
		if selection := t.Types.Selections[expr]; selection != nil && selection.Indirect() {
			return t.inField(t.behind(expr.X), expr)
		}
		return t.inField(t.placesOf(expr.X), expr)
	}
	return nil
}

// elementsOf returns the memory of the elements of an array, a slice or a map.
func (t *tracer) elementsOf(list ast.Expr) []place {
	switch t.TypeOf(list).Underlying().(type) {
	case *types.Array, *types.Basic: // which is invalid if the type is unknown
		return t.placesOf(list)
	}
	return t.behind(list)
}

// behind returns the memory that the pointers, slices and maps in a value may lead to.
func (t *tracer) behind(expr ast.Expr) []place {
	if !holdsPointers(t.TypeOf(expr)) {
		return nil
	}
	if t.Mentions.Uses[expr] != nil {
		places := t.placesOf(expr)
		for i := range places {
			places[i].isThrough = true
		}
		return places
	}

	switch expr := expr.(type) {
	case *ast.Ident:
		return t.unlessFresh(expr, t.aliases[t.Types.ObjectOf(expr)])
	case *ast.SelectorExpr:
		return t.unlessFresh(expr, t.inField(t.inside(expr.X), expr))
	case *ast.ParenExpr:
		return t.behind(expr.X)
	case *ast.StarExpr:
		return t.inside(expr.X)
	case *ast.IndexExpr:
		return t.inside(expr.X)
	case *ast.SliceExpr:
		return t.elementsOf(expr.X)
	case *ast.UnaryExpr:
		if expr.Op == token.AND {
			return t.placesOf(expr.X)
		}
	case *ast.CallExpr:
		return t.resultOf(expr, 0)
	}
	return nil
}

// inside is behind for the parts of a value, whose pointers lead further.
func (t *tracer) inside(expr ast.Expr) (places []place) {
	for _, p := range t.behind(expr) {
		p.isThrough = true
		places = appendNew(places, p)
	}
	return places
}

func (t *tracer) unlessFresh(expr ast.Expr, places []place) []place {
	if places != nil && expr.Pos() < t.fresh[types.ExprString(expr)] {
		return nil
	}
	return places
}

// inField narrows places to the field that is selected, unless that is embedded or they have one already.
func (t *tracer) inField(places []place, selector *ast.SelectorExpr) []place {
	if field, ok := t.Types.Uses[selector.Sel].(*types.Var); ok && field.Embedded() {
		return places
	}
	return narrowed(places, place{field: selector.Sel.Name})
}

// narrowed returns the places that lie at inner, from each of some outer ones.
func narrowed(outer []place, inner place) (places []place) {
	for _, p := range outer {
		p.field = cmp.Or(p.field, inner.field)
		places = appendNew(places, p)
	}
	return places
}

// holdsPointers reports whether a copy of a value lets its holder change the original.
func holdsPointers(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map:
		return true
	case *types.Array:
		return holdsPointers(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			if holdsPointers(field.Type()) {
				return true
			}
		}
	case *types.Interface: // a type parameter, such as S ~[]E
		return !t.IsMethodSet()
	}
	return false
}
