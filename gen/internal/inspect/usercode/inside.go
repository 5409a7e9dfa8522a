package usercode

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// inside is the types within some of a package's declarations.
type inside struct {
	*types.Info
	asked map[*Declaration]bool
	decls map[ast.Decl]bool // that have those
}

// Inside returns the types of the expressions and names in one of the user's declarations. They are not
// identical to those that Load gives, and are unknown where they depend on a lookup.
//
// To save time, it reads no more of the package than what is among reached. That must have d, and all
// that d leads to.
func (t *Types) Inside(d *Declaration, reached []*Declaration) *types.Info {
	known := t.insides[d.In]
	if known.asked[d] {
		return known.Info
	}
	if known.decls == nil {
		known = inside{decls: map[ast.Decl]bool{}, asked: map[*Declaration]bool{}}
	}
	for _, other := range reached {
		if other.In == d.In {
			known.asked[other] = true
			known.decls[other.decl()] = true
		}
	}
	known.Info = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}}
	t.insides[d.In] = known
	t.check(d.In, &Package{Package: types.NewPackage(d.In.ImportPath, d.In.Name)}, known)
	return known.Info
}

// decl is the function or the group that d is part of.
func (d *Declaration) decl() ast.Decl {
	if function, ok := d.Node.(*ast.FuncDecl); ok {
		return function
	}
	return d.Group
}

// partOf returns what the type checker should see of a file.
func (in inside) partOf(file *ast.File) *ast.File {
	if in.decls == nil {
		return file
	}
	part := *file
	part.Decls = slices.DeleteFunc(slices.Clone(file.Decls), func(decl ast.Decl) bool {
		group, isGroup := decl.(*ast.GenDecl)
		return !in.decls[decl] && (!isGroup || group.Tok != token.IMPORT)
	})
	return &part
}
