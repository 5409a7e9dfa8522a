package decode

import (
	"go/ast"
	"go/token"
	"strconv"

	"example.com/answertable/gen/internal/layout"
	"example.com/answertable/gen/internal/naming"
	"example.com/answertable/gen/internal/table"
)

func (s *source) readPacked(t *table.Table) error {
	for i, part := range t.Answers.Parts() {
		if err := s.readData(part.Ints, naming.Data(t.Name, i)); err != nil {
			return err
		}
		if part.Index != nil {
			if err := s.readData(part.Index, naming.Index(t.Name, i)); err != nil {
				return err
			}
		}
	}
	return layout.Validate(t)
}

func (s *source) readData(into *table.Ints, name string) error {
	expr, err := s.lookup(name)
	if err == nil {
		into.Data, err = s.appendString(nil, expr)
	}
	return err
}

// appendString evaluates string literals joined by + and parentheses.
func (s *source) appendString(data []byte, expr ast.Expr) ([]byte, error) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BinaryExpr:
		if expr.Op == token.ADD {
			data, err := s.appendString(data, expr.X)
			if err != nil {
				return nil, err
			}
			return s.appendString(data, expr.Y)
		}
	case *ast.BasicLit:
		if text, err := strconv.Unquote(expr.Value); err == nil && expr.Kind == token.STRING {
			return append(data, text...), nil
		}
	}
	return nil, s.errorAt(expr, "expected a string literal")
}
