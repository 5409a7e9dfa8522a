package unit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/inspect/usercode"
)

// call reads a call and its arguments.
func (r reader) call(call *ast.CallExpr) {
	callee := r.CalleeOf(call)
	isConversion := r.Types.Types[call.Fun].IsType()
	if callee.Package == "os" && callee.Name == "OpenFile" && r.names(call, "O_WRONLY") {
		r.target(call.Fun)
	} else {
		r.keeping(false).read(call.Fun)
	}
	if callee.Own == nil && callee.Package == "" && !isConversion {
		r.noteCallOf(call.Fun)
	}

	r.isForOS = callee.Package == "os"
	for i, arg := range call.Args {
		switch {
		case i == 0 && callee.IsWritingBuiltin():
			r.target(arg)
		case callee.Package == Builtin, isConversion:
			r.read(arg)
		case callee.IsForeign():
			r.handOver(callee, arg, paramOf(signatureOf(r.TypeOf(call.Fun)), i))
			r.keeping(r.mayKeepFunctions(call, callee)).read(arg)
		default:
			keeps := func(d *usercode.Declaration) bool { return keepsParam(d, i) }
			r.keeping(slices.ContainsFunc(callee.Own, keeps)).read(arg)
		}
	}
}

// names reports whether a node has an identifier.
func (reader) names(node ast.Node, name string) bool {
	for inner := range ast.Preorder(node) {
		if ident, ok := inner.(*ast.Ident); ok && ident.Name == name {
			return true
		}
	}
	return false
}

// noteCallOf takes an expression that may be a function value.
func (r reader) noteCallOf(expr ast.Expr) {
	if signature := signatureOf(r.TypeOf(expr)); signature != nil && !r.isIdle && !r.isFunction(expr) {
		r.unit.Calls = append(r.unit.Calls, arityOf(signature))
	}
}

// paramOf returns the type of the parameter that takes argument i. It is invalid if the function is unknown.
func paramOf(function *types.Signature, i int) types.Type {
	if function == nil || function.Params().Len() == 0 {
		return types.Typ[types.Invalid]
	}
	last := function.Params().Len() - 1
	t := function.Params().At(min(i, last)).Type()
	if rest, ok := t.(*types.Slice); ok && function.Variadic() && i >= last {
		return rest.Elem()
	}
	return t
}

// implicitMethods are those that the standard library looks for in a value of any type.
var implicitMethods = strings.Fields(`String Error Format GoString
	MarshalJSON MarshalText MarshalBinary UnmarshalJSON UnmarshalText UnmarshalBinary`)

// mayRender reports whether another module's function may print or encode a value, and so call [implicitMethods].
// The text of an error is taken to be no part of an answer.
func (r reader) mayRender(callee Callee) bool {
	root, _, _ := strings.Cut(callee.Package, "/")
	renders := slices.Contains([]string{"fmt", "log", "encoding", "text", "html"}, root) && callee.Name != "Errorf"
	return renders || !r.isStandard(callee)
}

func (r reader) isStandard(callee Callee) bool { return r.Graph[callee.Package].IsStandard() }

// handOver notes what another module may do with an argument: call it, or use its methods and fields.
func (r reader) handOver(callee Callee, arg ast.Expr, param types.Type) {
	r.noteCallOf(arg)
	if r.isIdle || !types.IsInterface(param) {
		return
	}
	names := methodNames(param)
	if names == nil && r.mayRender(callee) {
		names = implicitMethods
	}
	parts, fields := Parts(r.TypeOf(arg))
	r.unit.Fields = append(r.unit.Fields, fields...)
	for _, part := range parts {
		r.useMethods(r.methodsOf(part, names), arg)
		if types.IsInterface(part) {
			r.unit.Methods = append(r.unit.Methods, names...)
		}
	}
}

// mayKeepFunctions reports whether another module's function may call its arguments after it has returned.
// Little of the standard library does.
func (r reader) mayKeepFunctions(call *ast.CallExpr, callee Callee) bool {
	if signatureOf(r.TypeOf(call)) != nil { // as with sync.OnceValue
		return r.isKept
	}
	return !r.isStandard(callee) || callee.Package == "net/http" || callee.Package == "flag"
}

// keepsParam reports whether a function does anything with parameter i but call it, or pass it on.
func keepsParam(d *usercode.Declaration, i int) bool {
	function := d.Node.(*ast.FuncDecl)
	names := NamesIn(function.Type.Params)
	if len(names) == 0 || function.Body == nil {
		return false
	}
	name := names[min(i, len(names)-1)].Name

	isHarmless := map[ast.Expr]bool{}
	for node := range ast.Preorder(function.Body) {
		switch node := node.(type) {
		case *ast.CallExpr:
			isHarmless[node.Fun] = true
			for _, arg := range node.Args {
				isHarmless[arg] = types.ExprString(node.Fun) != "append"
			}
		case *ast.BinaryExpr:
			isHarmless[node.X] = true
		case *ast.RangeStmt:
			isHarmless[node.X] = true
		case *ast.Ident:
			if node.Name == name && !isHarmless[node] {
				return true
			}
		}
	}
	return false
}

// isFunction reports whether an expression is a function literal, or one of the user's functions or methods.
func (s Syntax) isFunction(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.FuncLit:
		return true
	case *ast.SelectorExpr:
		if s.Types.Selections[expr] != nil {
			return s.methodsAt(expr) != nil
		}
	}
	return s.Declared(expr, token.FUNC) != nil && signatureOf(s.TypeOf(expr)) != nil
}

// store makes a unit of a function value.
func (r reader) store(function ast.Expr) {
	stored := &Unit{Kind: Stored, Decl: r.Decl, Nodes: []ast.Node{function}}
	if signature := signatureOf(r.TypeOf(function)); signature != nil {
		stored.Arity = arityOf(signature)
	}
	r.unit.Stores = append(r.unit.Stores, stored)
	reader{Syntax: r.Syntax, unit: stored}.read(function)
}
