package varying

import (
	"go/ast"
	"go/token"
	"go/types"

	"example.com/answertable/gen/internal/solve/usercode"
)

// widthFuncs lists, by package, the functions whose results follow the width of a word.
var widthFuncs = map[string][]string{
	"unsafe": {"Sizeof", "Alignof", "Offsetof"},
	"math/bits": {
		"Add", "Div", "LeadingZeros", "Len", "Mul", "OnesCount", "Rem", "Reverse", "ReverseBytes", "RotateLeft",
		"Sub", "TrailingZeros",
	},
}

// computesByWidth reports whether a declaration has a product, a left shift or a complement in an
// unsigned word. Those drop or set its high bits, however many it has.
func (j *Judge) computesByWidth(d *usercode.Declaration) bool {
	if d.IsLeftOut {
		return false
	}
	masks := map[ast.Node]bool{} // as in x & ^uint(7), which has no more bits than x
	return d.Has(func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			masks[ast.Unparen(node.X)] = node.Op == token.AND
			masks[ast.Unparen(node.Y)] = node.Op == token.AND
			mayWrap := node.Op == token.MUL || node.Op == token.SHL
			return mayWrap && j.isUnsignedWord(d, node) && j.types.Inside(d.In).Types[node].Value == nil
		case *ast.AssignStmt:
			masks[ast.Unparen(node.Rhs[0])] = node.Tok == token.AND_ASSIGN
			mayWrap := node.Tok == token.MUL_ASSIGN || node.Tok == token.SHL_ASSIGN
			return mayWrap && j.isUnsignedWord(d, node.Lhs[0])
		case *ast.UnaryExpr:
			return node.Op == token.XOR && !masks[node] && j.isUnsignedWord(d, node)
		}
		return false
	})
}

// isUnsignedWord reports whether an expression in a declaration is some uint or uintptr.
func (j *Judge) isUnsignedWord(d *usercode.Declaration, expr ast.Expr) bool {
	t := j.types.Inside(d.In).Types[expr].Type
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && (basic.Kind() == types.Uint || basic.Kind() == types.Uintptr)
}
