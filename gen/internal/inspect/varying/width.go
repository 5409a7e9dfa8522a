package varying

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// widthFuncs lists, by package, the functions whose results follow the width of a word.
var widthFuncs = map[string][]string{
	"unsafe": {"Sizeof", "Alignof", "Offsetof"},
	"math/bits": {
		"Add", "Div", "LeadingZeros", "Len", "Mul", "OnesCount", "Rem", "Reverse", "ReverseBytes", "RotateLeft",
		"Sub", "TrailingZeros",
	},
}

func isWidthFunc(name usercode.Name) bool {
	return slices.Contains(widthFuncs[name.In.ImportPath], name.Ident)
}

// followsWidth reports whether one of the user's declarations may give other results with another word.
func (j *Judge) followsWidth(d *usercode.Declaration, reached *reach.Reach) bool {
	if d.IsLeftOut {
		return false
	}
	return d.Kind == token.CONST && j.dependenceOf(d).followsWidth ||
		slices.ContainsFunc(j.index.MentionsOf(d).Names, isWidthFunc) ||
		computesByWidth(d, func(expr ast.Expr) types.TypeAndValue {
			return j.types.Inside(d, reached.Declarations).Types[expr]
		})
}

// computesByWidth reports whether a declaration has a product, a left shift or a complement in an
// unsigned word. Those drop or set its high bits, however many it has.
func computesByWidth(d *usercode.Declaration, typeOf func(ast.Expr) types.TypeAndValue) bool {
	masks := map[ast.Node]bool{} // as in x & ^uint(7), which has no more bits than x
	return d.Has(func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			masks[ast.Unparen(node.X)] = node.Op == token.AND
			masks[ast.Unparen(node.Y)] = node.Op == token.AND
			mayWrap := node.Op == token.MUL || node.Op == token.SHL
			return mayWrap && isUnsignedWord(typeOf(node).Type) && typeOf(node).Value == nil
		case *ast.AssignStmt:
			masks[ast.Unparen(node.Rhs[0])] = node.Tok == token.AND_ASSIGN
			mayWrap := node.Tok == token.MUL_ASSIGN || node.Tok == token.SHL_ASSIGN
			return mayWrap && isUnsignedWord(typeOf(node.Lhs[0]).Type)
		case *ast.UnaryExpr:
			return node.Op == token.XOR && !masks[node] && isUnsignedWord(typeOf(node).Type)
		}
		return false
	})
}

// isUnsignedWord reports whether a type is some uint or uintptr. It takes nil for one that is unknown.
func isUnsignedWord(t types.Type) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && (basic.Kind() == types.Uint || basic.Kind() == types.Uintptr)
}
