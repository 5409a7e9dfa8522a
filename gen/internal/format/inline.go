package format

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// The gc compiler's budget for inlining, and its charge for a call that it leaves.
const inlineBudget, callCost = 80, 57

// inlines estimates whether the compiler will inline a function of a generated
// file. Asking it would make the file depend on the toolchain. The estimate errs
// high, by a conversion or two that turn out to be free.
func inlines(source []byte, name string) bool { return inlineCost(source, name) <= inlineBudget }

func inlineCost(source []byte, name string) int {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution) // it has been formatted
	functions := estimator{}
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil {
			functions[f.Name.Name] = f
		}
	}
	return functions.cost(functions[name].Body)
}

// An estimator counts nodes as the compiler does, roughly one for each name, literal,
// operator and statement.
type estimator map[string]*ast.FuncDecl

func (e estimator) cost(root ast.Node) (cost int) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case nil, *ast.BlockStmt, *ast.ParenExpr, *ast.ExprStmt:
		case *ast.AssignStmt:
			if cost++; node.Tok == token.DEFINE {
				cost += 2 * len(node.Lhs)
			}
		case *ast.UnaryExpr: // a negative literal
			if _, isLiteral := node.X.(*ast.BasicLit); !isLiteral {
				cost++
			}
		case *ast.CallExpr:
			cost += e.callCost(node)
			for _, arg := range node.Args {
				cost += e.cost(arg)
			}
			return false
		default:
			cost++
		}
		return true
	})
	return cost
}

// callCost leaves out the arguments.
func (e estimator) callCost(call *ast.CallExpr) int {
	switch function := call.Fun.(type) {
	case *ast.Ident:
		switch callee := e[function.Name]; {
		case callee != nil:
			if body := e.cost(callee.Body); body <= inlineBudget {
				return 2 + body
			}
			return 2 + callCost
		case function.Name == "panic":
			return 2
		case function.Name == "uint" || function.Name == "bool": // of an int and a bool, which changes no bits
			return 0
		}
	case *ast.SelectorExpr:
		if _, isMethod := function.X.(*ast.SelectorExpr); isMethod { // of binary.LittleEndian, which is known to be cheap
			return 2
		}
		if strings.HasSuffix(function.Sel.Name, "frombits") {
			return 7
		}
	}
	return 1
}
