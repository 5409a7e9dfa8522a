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

// A goFileReader holds the values of a Go file's top-level constants and variables.
type goFileReader struct {
	table     string
	positions *token.FileSet
	values    map[string]ast.Expr
	constants map[*table.Name]map[string]uint64 // of the enums that rows have used
}

func parseGoFile(tableName string, content []byte) (*goFileReader, error) {
	r := &goFileReader{
		table:     tableName,
		positions: token.NewFileSet(),
		values:    map[string]ast.Expr{},
		constants: map[*table.Name]map[string]uint64{},
	}
	file, err := parser.ParseFile(r.positions, "", content, parser.SkipObjectResolution)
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
				r.values[value.Names[0].Name] = value.Values[0]
			}
		}
	}
	return r, nil
}

// helper returns the value of the table's helper with a suffix.
func (r *goFileReader) helper(suffix string) (ast.Expr, error) {
	name := naming.Helper(r.table, suffix)
	if expr := r.values[name]; expr != nil {
		return expr, nil
	}
	return nil, fmt.Errorf("it is cut short or lacks its data, %s", name)
}

func (r *goFileReader) errorAt(node ast.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", r.positions.PositionFor(node.Pos(), false).Line, fmt.Sprintf(format, args...))
}

// blob is the [blob.Reader] for the store of literals.
func (r *goFileReader) blob(suffix string) ([]byte, error) {
	expr, err := r.helper(suffix)
	if err != nil {
		return nil, err
	}
	if array, ok := expr.(*ast.CompositeLit); ok {
		return r.arrayBytes(array)
	}
	if call, ok := expr.(*ast.CallExpr); ok && len(call.Args) == 1 && types.ExprString(call.Fun) == "[]byte" {
		expr = call.Args[0]
	}
	return r.appendString(nil, expr)
}

// appendString evaluates string literals joined by + and parentheses.
func (r *goFileReader) appendString(data []byte, expr ast.Expr) ([]byte, error) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BinaryExpr:
		if expr.Op == token.ADD {
			data, err := r.appendString(data, expr.X)
			if err != nil {
				return nil, err
			}
			return r.appendString(data, expr.Y)
		}
	case *ast.BasicLit:
		if data, ok := appendHexEscapes(data, expr.Value); ok {
			return data, nil
		}
		if text, err := strconv.Unquote(expr.Value); err == nil && expr.Kind == token.STRING {
			return append(data, text...), nil
		}
	}
	return nil, r.errorAt(expr, "expected a string literal")
}

// appendHexEscapes is a quick path for literals such as "\x01\xff", which are
// nearly all of a large file.
func appendHexEscapes(data []byte, literal string) ([]byte, bool) {
	const escapeLen = len(`\xff`)
	if len(literal)%escapeLen != len(`""`) || literal[0] != '"' {
		return nil, false
	}
	digits := make([]byte, 0, 64)
	for i := 1; i < len(literal)-1; i += escapeLen {
		if literal[i] != '\\' || literal[i+1] != 'x' {
			return nil, false
		}
		digits = append(digits, literal[i+2], literal[i+3])
	}
	data, err := hex.AppendDecode(data, digits)
	return data, err == nil
}

// arrayBytes returns the integers of an array, or of an array of arrays, as the bytes that a
// string would have had.
func (r *goFileReader) arrayBytes(array *ast.CompositeLit) ([]byte, error) {
	outer, ok := array.Type.(*ast.ArrayType)
	if !ok {
		return nil, r.errorAt(array, "expected an array or a string")
	}
	elem := outer.Elt
	elements := array.Elts
	if inner, ok := elem.(*ast.ArrayType); ok {
		var err error
		if elements, err = r.joinBlocks(inner, array.Elts); err != nil {
			return nil, err
		}
		elem = inner.Elt
	}
	t := table.Predeclared(types.ExprString(elem))
	if t == nil || !t.Kind.IsInteger() {
		return nil, r.errorAt(elem, "expected an array of integers")
	}
	values := table.NewBuilder(t)
	for _, element := range elements {
		if err := r.readValue(values, element); err != nil {
			return nil, err
		}
	}
	return values.Words.Data, nil
}

// joinBlocks returns the elements of all the inner arrays, each of which must be full.
func (r *goFileReader) joinBlocks(blockType *ast.ArrayType, blocks []ast.Expr) ([]ast.Expr, error) {
	length, err := strconv.ParseUint(spelling(blockType.Len), 10, lengthBits)
	if err != nil {
		return nil, r.errorAt(blockType, "expected the length of a block")
	}
	var elements []ast.Expr
	for _, block := range blocks {
		values, err := r.composite(block, int(length))
		if err != nil {
			return nil, err
		}
		elements = append(elements, values...)
	}
	return elements, nil
}

// lengthBits keeps a length within an int on any target.
const lengthBits = 30
