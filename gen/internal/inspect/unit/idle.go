package unit

import (
	"go/ast"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/inspect/usercode"
)

// isIdle reports whether a statement can only print, or stop the run. It then cannot change an answer.
func (s Syntax) isIdle(statement ast.Stmt, mayReturn bool) bool {
	switch statement := statement.(type) {
	case nil:
		return true
	case *ast.ExprStmt:
		call, ok := ast.Unparen(statement.X).(*ast.CallExpr)
		return ok && s.isIdleCall(call)
	case *ast.DeferStmt:
		return s.isIdleCall(statement.Call)
	case *ast.ReturnStmt:
		return mayReturn
	case *ast.BlockStmt:
		return !slices.ContainsFunc(statement.List, func(inner ast.Stmt) bool { return !s.isIdle(inner, mayReturn) })
	case *ast.IfStmt:
		isPlain := statement.Init == nil && !s.hasCall(statement.Cond)
		return isPlain && s.isIdle(statement.Body, mayReturn) && s.isIdle(statement.Else, mayReturn)
	}
	return false
}

func (s Syntax) isIdleCall(call *ast.CallExpr) bool {
	switch callee := s.CalleeOf(call); callee.Package {
	case Builtin:
		return callee.Name == "print" || callee.Name == "println" || callee.Name == "panic"
	case "log", "log/slog":
		return true
	case "os":
		return callee.Name == "Exit" || s.isStandardStream(callee.Receiver)
	case "fmt":
		isToStream := strings.HasPrefix(callee.Name, "Fprint") && len(call.Args) > 0 && s.isStandardStream(call.Args[0])
		return isToStream || strings.HasPrefix(callee.Name, "Print")
	default:
		return callee.Own != nil && !slices.ContainsFunc(callee.Own, s.canDoMore)
	}
}

func (s Syntax) isStandardStream(expr ast.Expr) bool {
	return s.Mentions.IsImported(expr, "os") && strings.HasPrefix(s.Mentions.Uses[expr][0].Ident, "Std")
}

// canDoMore reports whether one of the user's functions can do anything but print or stop the run.
func (s *Set) canDoMore(d *usercode.Declaration) bool {
	if isIdle, isKnown := s.idle[d]; isKnown {
		return !isIdle
	}
	s.idle[d] = false // for one that calls itself
	function := d.Node.(*ast.FuncDecl)
	s.idle[d] = function.Body != nil && function.Type.Results == nil && s.SyntaxOf(d).isIdle(function.Body, true)
	return !s.idle[d]
}

// hasCall reports whether an expression calls any function but Go's own.
func (s Syntax) hasCall(expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		call, isCall := node.(*ast.CallExpr)
		if isCall && !s.Types.Types[call.Fun].IsType() && s.CalleeOf(call).Package != Builtin {
			return true
		}
	}
	return false
}
