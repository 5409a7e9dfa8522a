package format

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"

	"example.com/answertable/gen/internal/table/naming"
)

// A source is the top-level constants and variables of a file that is being read.
type source struct {
	table     string
	positions *token.FileSet
	values    map[string]ast.Expr
}

func parseSource(table string, content []byte) (*source, error) {
	s := &source{table, token.NewFileSet(), map[string]ast.Expr{}}
	file, err := parser.ParseFile(s.positions, "", content, parser.SkipObjectResolution)
	if err != nil {
		return nil, fmt.Errorf("it is cut short or is not valid Go: line %.200w", err)
	}
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			if value, ok := spec.(*ast.ValueSpec); ok && len(value.Names) == 1 && len(value.Values) == 1 {
				s.values[value.Names[0].Name] = value.Values[0]
			}
		}
	}
	return s, nil
}

// helper returns the value of the table's helper with a role.
func (s *source) helper(role string) (ast.Expr, error) {
	name := naming.Helper(s.table, role)
	if expr := s.values[name]; expr != nil {
		return expr, nil
	}
	return nil, fmt.Errorf("it is cut short or lacks its data, %s", name)
}

func (s *source) errorAt(node ast.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", s.positions.PositionFor(node.Pos(), false).Line, fmt.Sprintf(format, args...))
}
