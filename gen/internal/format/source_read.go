package format

import (
	"encoding/hex"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strconv"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// A sourceReader holds the values of a source's top-level constants and variables.
type sourceReader struct {
	table     string
	positions *token.FileSet
	values    map[string]ast.Expr
	constants map[*table.Name]map[string]uint64 // of the enums that rows have used
}

func parseSource(tableName string, content []byte) (*sourceReader, error) {
	s := &sourceReader{
		table:     tableName,
		positions: token.NewFileSet(),
		values:    map[string]ast.Expr{},
		constants: map[*table.Name]map[string]uint64{},
	}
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
func (s *sourceReader) helper(role string) (ast.Expr, error) {
	name := naming.Helper(s.table, role)
	if expr := s.values[name]; expr != nil {
		return expr, nil
	}
	return nil, fmt.Errorf("it is cut short or lacks its data, %s", name)
}

func (s *sourceReader) errorAt(node ast.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", s.positions.PositionFor(node.Pos(), false).Line, fmt.Sprintf(format, args...))
}

// blob is the blobReader for the store of literals.
func (s *sourceReader) blob(role string) ([]byte, error) {
	expr, err := s.helper(role)
	if err != nil {
		return nil, err
	}
	if array, ok := expr.(*ast.CompositeLit); ok {
		return s.arrayBytes(array)
	}
	if call, ok := expr.(*ast.CallExpr); ok && len(call.Args) == 1 && types.ExprString(call.Fun) == "[]byte" {
		expr = call.Args[0]
	}
	return s.appendString(nil, expr)
}

// appendString evaluates string literals joined by + and parentheses.
func (s *sourceReader) appendString(data []byte, expr ast.Expr) ([]byte, error) {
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
	const escapeLen = len(`\xff`)
	if len(literal)%escapeLen != len(`""`) || literal[0] != '"' {
		return nil, false
	}
	digits := make([]byte, 0, 2*bytesPerLine)
	for i := 1; i < len(literal)-1; i += escapeLen {
		if literal[i] != '\\' || literal[i+1] != 'x' {
			return nil, false
		}
		digits = append(digits, literal[i+2], literal[i+3])
	}
	data, err := hex.AppendDecode(data, digits)
	return data, err == nil
}
