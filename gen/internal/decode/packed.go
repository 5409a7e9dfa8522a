package decode

import (
	"encoding/hex"
	"go/ast"
	"go/token"
	"strconv"

	"example.com/answertable/gen/internal/layout"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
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
		if data, ok := appendHexEscapes(data, expr.Value); ok {
			return data, nil
		}
		if text, err := strconv.Unquote(expr.Value); err == nil && expr.Kind == token.STRING {
			return append(data, text...), nil
		}
	}
	return nil, s.errorAt(expr, "expected a string literal")
}

// appendHexEscapes is a quick path for literals such as "\x01\xff", which are
// nearly all of a large file.
func appendHexEscapes(data []byte, literal string) ([]byte, bool) {
	if len(literal)%4 != 2 || literal[0] != '"' {
		return nil, false
	}
	digits := make([]byte, 0, 64)
	for i := 1; i < len(literal)-1; i += 4 {
		if literal[i] != '\\' || literal[i+1] != 'x' {
			return nil, false
		}
		digits = append(digits, literal[i+2], literal[i+3])
	}
	data, err := hex.AppendDecode(data, digits)
	return data, err == nil
}
