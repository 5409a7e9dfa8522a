package unit

import (
	"go/ast"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/inspect/usercode"
)

// statementsOf returns a unit for each statement of an init function. One depends on those that share a local
// with it, and on the earlier ones that can return.
func statementsOf(d *usercode.Declaration, info *types.Info) (units []*Unit) {
	body := d.Node.(*ast.FuncDecl).Body
	if body == nil {
		return nil
	}
	var returning []*Unit
	firstWith := map[types.Object]*Unit{}
	for _, statement := range body.List {
		u := &Unit{Kind: StartUp, Decl: d, Nodes: []ast.Node{statement}, Needs: slices.Clone(returning)}
		for _, local := range localsIn(statement, body, info) {
			if first := firstWith[local]; first == nil {
				firstWith[local] = u
			} else if first != u && !slices.Contains(u.Needs, first) { // which leads on to all the others
				u.Needs = append(u.Needs, first)
				first.Needs = append(first.Needs, u)
			}
		}
		if canReturn(statement) {
			returning = append(returning, u)
		}
		units = append(units, u)
	}
	return units
}

// localsIn lists what a statement names that is declared in the body around it.
func localsIn(statement ast.Stmt, body *ast.BlockStmt, info *types.Info) (locals []types.Object) {
	for node := range ast.Preorder(statement) {
		ident, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		object := info.ObjectOf(ident)
		if object != nil && body.Pos() <= object.Pos() && object.Pos() < body.End() {
			locals = append(locals, object)
		}
	}
	return locals
}

func canReturn(statement ast.Stmt) (found bool) {
	ast.Inspect(statement, func(node ast.Node) bool {
		_, isReturn := node.(*ast.ReturnStmt)
		_, isFunc := node.(*ast.FuncLit)
		found = found || isReturn
		return !isFunc
	})
	return found
}
