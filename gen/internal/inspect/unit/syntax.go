package unit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// Syntax answers questions about the expressions of one declaration.
type Syntax struct {
	*Set
	Decl     *usercode.Declaration
	Types    *types.Info
	Mentions *usercode.Mentions
}

// SyntaxOf returns that of one of the user's declarations.
func (s *Set) SyntaxOf(d *usercode.Declaration) Syntax {
	return Syntax{Set: s, Decl: d, Types: s.Info(d), Mentions: s.MentionsOf(d)}
}

// TypeOf returns an expression's type, which is invalid if it is unknown.
func (s Syntax) TypeOf(expr ast.Expr) types.Type {
	if t := s.Types.TypeOf(expr); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// Declared returns the user's declarations of a kind that a name stands for, in any build.
func (s Syntax) Declared(expr ast.Expr, kind token.Token) (found []*usercode.Declaration) {
	for _, name := range s.Mentions.Uses[expr] {
		if !name.In.IsLocal() {
			continue
		}
		for _, d := range s.Lookup(name) {
			if d.Kind == kind {
				found = append(found, d)
			}
		}
	}
	return found
}

// A Callee is what a call calls. It is the zero value for a conversion, or for a function value.
type Callee struct {
	Own      []*usercode.Declaration // the user's function or method, in each build
	Receiver ast.Expr                // of a method

	// Package is the import path of another module's function or method, or Builtin.
	Package, Name string
}

// Builtin stands for the package of Go's own functions, such as append.
const Builtin = "builtin"

// IsForeign reports whether the function is another module's.
func (c Callee) IsForeign() bool { return c.Package != "" && c.Package != Builtin }

// IsWritingBuiltin reports whether the function is one of Go's own that write through their first argument.
func (c Callee) IsWritingBuiltin() bool {
	return c.Package == Builtin && slices.Contains([]string{"clear", "copy", "delete"}, c.Name)
}

// CalleeOf tells what a call calls.
func (s Syntax) CalleeOf(call *ast.CallExpr) Callee {
	function := withoutTypeArgs(call.Fun)
	if own := s.Declared(function, token.FUNC); own != nil {
		return Callee{Own: own}
	}
	ident, _ := function.(*ast.Ident)
	var callee Callee
	if selector, ok := function.(*ast.SelectorExpr); ok {
		ident = selector.Sel
		if s.Types.Selections[selector] != nil {
			callee = Callee{Own: s.methodsAt(selector), Receiver: selector.X}
		}
	}

	switch object := s.Types.Uses[ident].(type) {
	case *types.Builtin:
		return Callee{Package: Builtin, Name: object.Name()}
	case *types.Func:
		if object.Pkg() != nil && s.packageOf(object.Pkg()) == nil {
			callee.Package = object.Pkg().Path()
			callee.Name = object.Name()
		}
	case nil: // its package is not in the solver's build, or the type checker gave up
		if names := s.Mentions.Uses[function]; len(names) == 1 && !names[0].In.IsLocal() {
			return Callee{Package: names[0].In.ImportPath, Name: names[0].Ident}
		}
	}
	return callee
}

// withoutTypeArgs returns f for f[T]. An index looks the same, and leads to no function.
func withoutTypeArgs(function ast.Expr) ast.Expr {
	switch function := ast.Unparen(function).(type) {
	case *ast.IndexExpr:
		return function.X
	case *ast.IndexListExpr:
		return function.X
	}
	return ast.Unparen(function)
}

// packageOf returns one of the user's packages, or nil for another module's.
func (s Syntax) packageOf(p *types.Package) *gotool.Package {
	if p.Path() == s.Decl.In.ImportPath {
		return s.Decl.In
	}
	if known := s.Graph[p.Path()]; known != nil && known.IsLocal() {
		return known
	}
	return nil
}

// methodsAt returns the user's methods that a selector may stand for, if its receiver is not an interface.
func (s Syntax) methodsAt(selector *ast.SelectorExpr) []*usercode.Declaration {
	selection := s.Types.Selections[selector]
	method, ok := selection.Obj().(*types.Func)
	if !ok || method.Signature().Recv() == nil {
		return nil
	}
	names := []string{method.Name()}
	found := s.methodsOf(method.Signature().Recv().Type(), names)
	if len(selection.Index()) > 1 { // another build may not promote it
		found = append(found, s.methodsOf(selection.Recv(), names)...)
	}
	return found
}

// methodsOf returns the methods with some names of one of the user's types, or of a pointer to one.
func (s Syntax) methodsOf(t types.Type, names []string) []*usercode.Declaration {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || s.packageOf(named.Obj().Pkg()) == nil {
		return nil
	}
	typ := usercode.Name{In: s.packageOf(named.Obj().Pkg()), Ident: named.Obj().Name()}
	return slices.DeleteFunc(s.MethodsOf(typ), func(d *usercode.Declaration) bool {
		return !slices.Contains(names, d.At.Name)
	})
}

// NamesIn lists those of some parameters or results, which may be nil.
func NamesIn(fields *ast.FieldList) (names []*ast.Ident) {
	if fields != nil {
		for _, field := range fields.List {
			names = append(names, field.Names...)
		}
	}
	return names
}

// signatureOf is nil for a type that is no function's.
func signatureOf(t types.Type) *types.Signature {
	signature, _ := t.Underlying().(*types.Signature)
	return signature
}

func arityOf(signature *types.Signature) Arity {
	return Arity{params: signature.Params().Len(), results: signature.Results().Len()}
}

// Parts lists a type and those of all that its values hold, with the names of their fields.
func Parts(t types.Type) (parts []types.Type, fields []string) {
	const mostParts = 1000 // since a generic type can have parts without end
	parts = []types.Type{t}
	add := func(inner types.Type) {
		if len(parts) < mostParts && !slices.Contains(parts, inner) {
			parts = append(parts, inner)
		}
	}
	for i := 0; i < len(parts); i++ {
		switch part := parts[i].Underlying().(type) {
		case *types.Struct:
			for field := range part.Fields() {
				fields = append(fields, field.Name())
				add(field.Type())
			}
		case *types.Map:
			add(part.Key())
			add(part.Elem())
		case interface{ Elem() types.Type }:
			add(part.Elem())
		}
	}
	return parts, fields
}
