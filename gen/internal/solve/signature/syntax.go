package signature

import (
	"go/ast"
	"slices"
)

// DeclaredNames returns the package-level names that decl introduces.
func DeclaredNames(decl ast.Decl) []*ast.Ident {
	var names []*ast.Ident
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			names = append(names, decl.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			}
		}
	}
	return names
}

// isScript recognises an excluded file that stands alone, such as an old
// generator behind //go:build ignore.
func isScript(file *ast.File) bool {
	return file.Name.Name == "main" && slices.ContainsFunc(file.Decls, IsMainFunc) ||
		slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
			return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return c.Text == "//go:build ignore" })
		})
}

// IsMainFunc reports whether decl is func main.
func IsMainFunc(decl ast.Decl) bool {
	f, ok := decl.(*ast.FuncDecl)
	return ok && f.Recv == nil && f.Name.Name == "main"
}
