package format

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// readBehaviour returns what a Go file's code does that its header does not tell. It is nil for a data
// file.
func readBehaviour(content []byte, schema table.Schema) *table.Behaviour {
	if header.IsData(content) {
		return nil
	}
	return &table.Behaviour{Outside: readOutside(content, schema), Build: readBuild(content)}
}

// readBuild leaves out the version of Go that [buildOf] may have put first.
func readBuild(content []byte) string {
	text := header.Build(content)
	first, rest, _ := strings.Cut(text, " && ")
	if slices.Contains([]string{gocode.SignedShifts, gocode.ArrayPointers, gocode.Generics}, first) {
		text = rest
	}
	if expr, err := constraint.Parse("//go:build " + text); err == nil {
		return expr.String()
	}
	return text
}

// readOutside goes by what the accessor does on a miss. It is "" if every input has an entry.
func readOutside(content []byte, schema table.Schema) table.Outside {
	_, rest, _ := bytes.Cut(content, []byte("\nfunc "+schema.Name+"("))
	rest, _, _ = bytes.Cut(rest, []byte("\n}"))
	file, err := parser.ParseFile(token.NewFileSet(), "", fmt.Sprintf("package p; func _(%s}", rest), 0)
	if err != nil {
		return ""
	}
	var outside table.Outside
	for node := range ast.Preorder(file) {
		if test, ok := node.(*ast.IfStmt); ok && len(test.Body.List) > 0 {
			outside = cmp.Or(outsideOf(test.Body.List[0], schema.Status), outside)
		}
	}
	return outside
}

// outsideOf is the inverse of [apiWriter.outside]. It is "" for any other statement.
func outsideOf(miss ast.Stmt, status table.Status) table.Outside {
	switch miss := miss.(type) {
	case *ast.ExprStmt:
		if call, ok := miss.X.(*ast.CallExpr); ok && len(call.Args) == 1 {
			if _, isConstant := call.Args[0].(*ast.Ident); !isConstant { // as for a damaged data file
				return table.OutsidePanic
			}
		}
	case *ast.ReturnStmt:
		if len(miss.Results) == 0 {
			return ""
		}
		if _, isCall := miss.Results[0].(*ast.CallExpr); isCall {
			return table.OutsideSolver
		}
		return map[table.Status]table.Outside{
			table.NoStatus:    table.OutsideZero,
			table.BoolStatus:  table.OutsideOK,
			table.ErrorStatus: table.OutsideError,
		}[status]
	}
	return ""
}
