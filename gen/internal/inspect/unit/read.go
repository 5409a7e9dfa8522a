package unit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/inspect/usercode"
)

// A reader fills in what one unit uses. It goes down the syntax, and each copy of it knows what is above.
type reader struct {
	Syntax
	unit *Unit

	isIdle       bool
	isForOS      bool // in the arguments of a function of package os
	isShiftCount bool
	// isKept tells that a function value here would be kept for later, and not just called.
	isKept bool
}

func (s *Set) read(u *Unit, mentions *usercode.Mentions) {
	r := reader{Syntax: s.SyntaxOf(u.Decl), unit: u, isKept: u.Decl.Kind == token.VAR}
	r.Mentions = mentions
	for _, node := range u.Nodes {
		r.read(node)
	}
}

// read takes nil too.
func (r reader) read(node ast.Node) {
	if node != nil {
		ast.Walk(r, node)
	}
}

// keeping returns a reader for a place that keeps function values, or for one that does not.
func (r reader) keeping(isKept bool) reader {
	r.isKept = isKept
	return r
}

// Visit implements [ast.Visitor].
func (r reader) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case ast.Stmt:
		r.isIdle = r.isIdle || r.Syntax.isIdle(node, false)
		return r.statement(node)
	case ast.Expr:
		if r.isKept && !r.isIdle && r.isFunction(node) {
			r.store(node)
			return nil
		}
		r.noteWord(node)
		return r.expression(node)
	}
	return r
}

func (r reader) statement(statement ast.Stmt) ast.Visitor {
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		r.assignment(statement)
		return nil
	case *ast.ReturnStmt, *ast.SendStmt:
		return r.keeping(true)
	case *ast.RangeStmt:
		r.noteLoop(statement)
	case *ast.TypeSwitchStmt:
		for _, clause := range statement.Body.List {
			for _, asserted := range clause.(*ast.CaseClause).List {
				r.noteMethodsOf(r.TypeOf(asserted))
			}
		}
	}
	return r.keeping(false)
}

func (r reader) assignment(statement *ast.AssignStmt) {
	isKept := false
	for _, target := range statement.Lhs {
		_, isName := target.(*ast.Ident)
		isKept = isKept || !isName || r.Mentions.Uses[target] != nil
		if statement.Tok == token.ASSIGN {
			r.target(target)
		} else {
			r.keeping(false).read(target)
		}
	}
	r.isShiftCount = statement.Tok == token.SHL_ASSIGN || statement.Tok == token.SHR_ASSIGN
	for _, value := range statement.Rhs {
		r.keeping(isKept).read(value)
	}
}

// target reads an expression whose variable is written, and not read.
func (r reader) target(expr ast.Expr) {
	r.isKept = false
	if r.Mentions.Uses[expr] != nil {
		r.use(expr, true)
		return
	}
	switch expr := expr.(type) {
	case *ast.SelectorExpr:
		r.target(expr.X)
	case *ast.IndexExpr:
		r.target(expr.X)
		r.read(expr.Index)
	case *ast.SliceExpr:
		r.target(expr.X)
		r.read(expr.Low)
		r.read(expr.High)
	default:
		r.read(expr)
	}
}

func (r reader) expression(expr ast.Expr) ast.Visitor {
	if r.Mentions.Uses[expr] != nil {
		r.use(expr, false)
		return nil
	}
	switch expr := expr.(type) {
	case *ast.CallExpr:
		r.call(expr)
		return nil
	case *ast.SelectorExpr:
		r.selector(expr)
		r.keeping(false).read(expr.X)
		return nil
	case *ast.BinaryExpr:
		r.keeping(false).read(expr.X)
		r.isShiftCount = r.isShiftCount || expr.Op == token.SHL || expr.Op == token.SHR
		r.keeping(false).read(expr.Y)
		return nil
	case *ast.UnaryExpr: // ^x fills the word, wherever it stands
		r.isShiftCount = r.isShiftCount && expr.Op != token.XOR
	case *ast.CompositeLit:
		_, isStruct := r.TypeOf(expr).Underlying().(*types.Struct)
		return r.keeping(r.isKept || isStruct)
	case *ast.TypeAssertExpr:
		if expr.Type != nil {
			r.noteMethodsOf(r.TypeOf(expr.Type))
		}
	}
	return r
}

// use notes the names behind an identifier, or behind a qualified one.
func (r reader) use(expr ast.Expr, isWriteOnly bool) {
	if ident, ok := expr.(*ast.Ident); ok {
		if field, ok := r.Types.Uses[ident].(*types.Var); ok && field.IsField() { // the key in a literal
			return
		}
	}
	for _, name := range r.Mentions.Uses[expr] {
		isFlag := r.isForOS && strings.HasPrefix(name.Ident, "O_")
		use := Use{Name: name, At: expr, IsIdle: r.isIdle || isFlag, IsWriteOnly: isWriteOnly}
		r.unit.Uses = append(r.unit.Uses, use)
	}
}

// selector notes a field or a method.
func (r reader) selector(selector *ast.SelectorExpr) {
	selection := r.Types.Selections[selector]
	var methods []*usercode.Declaration
	if selection != nil {
		methods = r.methodsAt(selector)
	}
	r.useMethods(methods, selector)
	if r.isIdle {
		return
	}

	name := selector.Sel.Name
	isConstrained := func(d *usercode.Declaration) bool { return r.IsConstrained(d.File) }
	isOfSomeBuilds := slices.ContainsFunc(methods, isConstrained)
	if selection == nil || selection.Kind() == types.FieldVal {
		r.unit.Fields = append(r.unit.Fields, name)
	}
	if selection == nil || isOfSomeBuilds || isAbstract(selection.Obj()) {
		r.unit.Methods = append(r.unit.Methods, name)
	}
}

// isAbstract reports whether an object is a method of an interface.
func isAbstract(object types.Object) bool {
	method, ok := object.(*types.Func)
	return ok && method.Signature().Recv() != nil && types.IsInterface(method.Signature().Recv().Type())
}

func (r reader) useMethods(methods []*usercode.Declaration, at ast.Node) {
	for _, method := range methods {
		r.unit.Uses = append(r.unit.Uses, Use{Name: method.Name, At: at, IsIdle: r.isIdle})
	}
}

// noteMethodsOf takes a type that a value is tested for.
func (r reader) noteMethodsOf(t types.Type) {
	if !r.isIdle {
		r.unit.Methods = append(r.unit.Methods, methodNames(t)...)
	}
}

// methodNames lists those of an interface. It is nil for any other type.
func methodNames(t types.Type) (names []string) {
	if abstract, ok := t.Underlying().(*types.Interface); ok {
		for method := range abstract.Methods() {
			names = append(names, method.Name())
		}
	}
	return names
}

func (r reader) noteWord(expr ast.Expr) {
	if r.unit.Word == nil && !r.isIdle && !r.isShiftCount && IsWord(r.TypeOf(expr)) {
		r.unit.Word = expr
	}
}

// IsWord reports whether a type is some uint or uintptr.
func IsWord(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && (basic.Kind() == types.Uint || basic.Kind() == types.Uintptr)
}

func (r reader) noteLoop(loop *ast.RangeStmt) {
	switch t := r.TypeOf(loop.X).Underlying().(type) {
	case *types.Map, *types.Interface: // which is that of a type parameter
		r.unit.RangesOverMap = true
	case *types.Basic:
		r.unit.RangesOverMap = r.unit.RangesOverMap || t.Kind() == types.Invalid // as when it comes from a lookup
	case *types.Signature:
		r.unit.Calls = append(r.unit.Calls, arityOf(t))
	}
}
