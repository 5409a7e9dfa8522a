package unfilled

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// writersOf lists the declarations that may fill some fields of a variable. Other packages are read
// only if nothing in its own does, since that takes a walk through the module.
func (f *Finder) writersOf(variable *usercode.Declaration, t types.Type, fields []string) []*usercode.Declaration {
	in := func(p *gotool.Package) []*usercode.Declaration {
		return slices.DeleteFunc(f.namersIn(p, variable.Name), func(d *usercode.Declaration) bool {
			return !f.mayFill(d, variable.Name, t, fields)
		})
	}
	writers := in(variable.In)
	if len(writers) > 0 || !mayBeFilledElsewhere(variable) {
		return writers
	}
	for _, p := range f.packagesWith(variable.Ident, variable.In.Module) {
		writers = append(writers, in(p)...)
	}
	return writers
}

// mayBeFilledElsewhere reports whether other packages can name a variable, and it starts as nothing much.
func mayBeFilledElsewhere(variable *usercode.Declaration) bool {
	spec := variable.Node.(*ast.ValueSpec)
	startsBlank := spec.Values == nil || isBlank(spec.Values[min(variable.Place, len(spec.Values)-1)])
	return token.IsExported(variable.Ident) && startsBlank
}

// namersIn lists the declarations of a package that mention a name.
func (f *Finder) namersIn(p *gotool.Package, name usercode.Name) []*usercode.Declaration {
	var namers []*usercode.Declaration
	for _, d := range f.index.All(p) {
		isInText := bytes.Contains(d.File.TextOf(d.Node), []byte(name.Ident)) // which is quicker to tell
		if isInText && slices.Contains(f.index.MentionsOf(d).Names, name) {
			namers = append(namers, d)
		}
	}
	return namers
}

// packagesWith lists those of a module whose files have some text.
func (f *Finder) packagesWith(text string, module *gotool.Module) []*gotool.Package {
	if f.files[module] == nil {
		f.files[module] = f.index.Tool.GoFilesBeneath(module.Dir)
	}
	var found []*gotool.Package
	for _, file := range f.files[module] {
		content, _ := f.index.Tool.ReadFile(file) // no build has a file that cannot be read
		if !bytes.Contains(content, []byte(text)) {
			continue
		}
		inModule := filepath.ToSlash(strings.TrimPrefix(filepath.Dir(file), module.Dir))
		if p := f.index.PackageIn(module, module.Path+inModule); p != nil && !slices.Contains(found, p) {
			found = append(found, p)
		}
	}
	return found
}

// mayFill reports whether a declaration may put something into some fields of a variable of a type.
func (f *Finder) mayFill(d *usercode.Declaration, variable usercode.Name, t types.Type, fields []string) bool {
	uses := f.index.MentionsOf(d).Uses
	var parents []ast.Node
	fills := false
	for _, root := range d.Syntax() {
		ast.Inspect(root, func(node ast.Node) bool {
			if node == nil {
				parents = parents[:len(parents)-1]
				return false
			}
			if expr, ok := node.(ast.Expr); ok && slices.Contains(uses[expr], variable) {
				fills = fills || part{expr: expr, typ: t, fields: fields}.mayBeFilledIn(parents)
			}
			parents = append(parents, node)
			return true
		})
	}
	return fills
}

// A part is an expression for a variable, or for something in it.
type part struct {
	expr   ast.Expr
	typ    types.Type
	fields []string // that lead on to the list which matters
}

// mayBeFilledIn goes outwards from the part, to what is done with it.
func (p part) mayBeFilledIn(parents []ast.Node) bool {
	if len(parents) == 0 {
		return isShared(p.typ) // as in var alias = list
	}
	outer := parents[:len(parents)-1]
	switch parent := parents[len(parents)-1].(type) {
	case *ast.ParenExpr:
		return part{parent, p.typ, p.fields}.mayBeFilledIn(outer)
	case *ast.StarExpr:
		return part{parent, indirect(p.typ), p.fields}.mayBeFilledIn(outer)
	case *ast.IndexExpr:
		list, ok := indirect(p.typ).Underlying().(interface{ Elem() types.Type })
		return ok && parent.X == p.expr && part{parent, list.Elem(), nil}.mayBeFilledIn(outer)
	case *ast.SelectorExpr:
		return p.mayBeFilledThrough(parent, outer)
	case *ast.AssignStmt:
		if i := slices.Index(parent.Lhs, p.expr); i >= 0 {
			return !isBlank(parent.Rhs[min(i, len(parent.Rhs)-1)])
		}
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.IncDecStmt, *ast.SliceExpr:
		return true
	case *ast.RangeStmt:
		return parent.X != p.expr
	case *ast.BinaryExpr:
		return false
	case *ast.CallExpr:
		if slices.Contains([]string{"len", "cap", "clear", "delete"}, types.ExprString(parent.Fun)) {
			return false
		}
	}
	return isShared(p.typ)
}

// mayBeFilledThrough is mayBeFilledIn for a field or a method of the part.
func (p part) mayBeFilledThrough(selector *ast.SelectorExpr, outer []ast.Node) bool {
	switch member := memberOf(p.typ, selector.Sel.Name).(type) {
	case *types.Var:
		if len(p.fields) == 0 {
			return part{selector, member.Type(), nil}.mayBeFilledIn(outer)
		}
		i := slices.Index(p.fields, member.Name()) // after any that are embedded
		return i >= 0 && part{selector, member.Type(), p.fields[i+1:]}.mayBeFilledIn(outer)
	case *types.Func:
		return isShared(member.Signature().Recv().Type())
	}
	return false
}

// memberOf returns a field or a method, exported or not. It is nil if there is none.
func memberOf(t types.Type, name string) types.Object {
	var owner *types.Package
	if named, ok := types.Unalias(indirect(t)).(*types.Named); ok {
		owner = named.Obj().Pkg()
	} else if fields, ok := indirect(t).Underlying().(*types.Struct); ok && fields.NumFields() > 0 {
		owner = fields.Field(0).Pkg()
	}
	member, _, _ := types.LookupFieldOrMethod(t, true, owner, name)
	return member
}

// isShared reports whether a copy of a value lets its holder change the original.
func isShared(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Slice, *types.Map, *types.Pointer:
		return true
	}
	return false
}

// isBlank reports whether an expression is plainly empty or zero.
func isBlank(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.CompositeLit:
		return len(expr.Elts) == 0
	case *ast.CallExpr:
		return slices.Contains([]string{"make", "new"}, types.ExprString(expr.Fun))
	}
	return slices.Contains([]string{"nil", "0", "false"}, types.ExprString(expr))
}
