package cache

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"

	"example.com/answertable/gen/internal/solve/signature"
)

// tablesUsedBy returns the tables whose accessors or constants t's functions
// may reach. It follows names and ignores scopes, so it can only err towards too
// many, which costs time and never an answer.
func (c *Code) tablesUsedBy(t *signature.Table) []*signature.Table {
	pending := []string{startUp}
	for _, f := range t.Funcs() {
		pending = append(pending, c.mentions[f.Name]...)
	}
	reached := map[string]bool{}
	for len(pending) > 0 {
		name := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !reached[name] {
			reached[name] = true
			pending = append(pending, c.mentions[name]...)
		}
	}
	return slices.DeleteFunc(slices.Clone(c.Tables), func(other *signature.Table) bool {
		return !slices.ContainsFunc(other.Names(), func(name string) bool { return reached[name] })
	})
}

// startUp stands for the code that runs before any solver.
const startUp = "init"

// readMentions maps each top-level name to the names in its declaration, in the
// packages that can see generated code. A generated name mentions its solver.
func (c *Code) readMentions() (map[string][]string, error) {
	mentions := map[string][]string{}
	for _, t := range c.Tables {
		for _, name := range t.Names() {
			mentions[name] = append(mentions[name], t.Solver.Name)
		}
	}
	for _, p := range c.Graph {
		if !c.seesOutput(p) {
			continue
		}
		for _, path := range c.Output.Handwritten(p) {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			for _, decl := range file.Decls {
				used := namesIn(decl)
				for _, owner := range owners(decl) {
					mentions[owner] = append(mentions[owner], used...)
				}
			}
		}
	}
	return mentions, nil
}

// owners returns the names through which a declaration is reached. A method
// comes with its type, and a variable whose value calls anything may have
// effects at start-up.
func owners(decl ast.Decl) []string {
	if method, ok := decl.(*ast.FuncDecl); ok && method.Recv != nil {
		return namesIn(method.Recv)
	}
	var names []string
	for _, name := range signature.DeclaredNames(decl) {
		names = append(names, name.Name)
	}
	if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.VAR {
		for node := range ast.Preorder(decl) {
			if _, isCall := node.(*ast.CallExpr); isCall {
				return append(names, startUp)
			}
		}
	}
	return names
}

// namesIn leaves out the name that a function declares: a solver may share it
// with its table in another package.
func namesIn(root ast.Node) []string {
	var declared *ast.Ident
	if f, ok := root.(*ast.FuncDecl); ok {
		declared = f.Name
	}
	var names []string
	for node := range ast.Preorder(root) {
		if ident, ok := node.(*ast.Ident); ok && ident != declared {
			names = append(names, ident.Name)
		}
	}
	return names
}
