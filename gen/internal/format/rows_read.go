package format

import (
	"fmt"
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/table"
)

// readRows takes the types of the keys, if the rows have any.
func (s *source) readRows(keys []*table.Type, answer *table.Type, count int) (e entries, err error) {
	array, err := s.helper("rows")
	if err != nil {
		return e, err
	}
	rows, err := s.composite(array, count)
	var builders []*table.Builder
	for _, t := range append(slices.Clip(keys), answer) {
		builders = append(builders, table.NewBuilder(t))
	}
	for i := 0; err == nil && i < len(rows); i++ {
		values := rows[i : i+1]
		if keys != nil {
			values, err = s.composite(rows[i], len(builders))
		}
		for j := 0; err == nil && j < len(values); j++ {
			err = s.readValue(builders[j], values[j])
		}
	}
	for _, b := range builders[:len(keys)] {
		e.keys = append(e.keys, b.Column())
	}
	e.count, e.answers = len(rows), builders[len(keys)].Column()
	return e, err
}

// readValue appends the value of a literal to c. Every value must be spelt out,
// so memory grows only with the file.
func (s *source) readValue(c *table.Builder, expr ast.Expr) error {
	switch c.Type.Kind {
	case table.Struct:
		return s.readStruct(c, expr)
	case table.Array:
		_, err := s.readElements(c.Elem, expr, c.Type.Len)
		return err
	case table.Slice:
		if ident, ok := expr.(*ast.Ident); ok && ident.Name == "nil" {
			c.AppendSlice(0, true)
			return nil
		}
		length, err := s.readElements(c.Elem, expr, anyCount)
		c.AppendSlice(length, false)
		return err
	case table.String:
		text, err := s.appendString(nil, expr)
		c.AppendText(text)
		return err
	default:
		word, err := parseWord(c.Type.Kind, spelling(expr))
		if err != nil {
			return s.errorAt(expr, "expected a literal of type %s: %v", c.Type.Kind, err)
		}
		c.Words.Append(word)
		return nil
	}
}

func (s *source) readElements(c *table.Builder, expr ast.Expr, want int) (int, error) {
	elements, err := s.composite(expr, want)
	for i := 0; err == nil && i < len(elements); i++ {
		err = s.readValue(c, elements[i])
	}
	return len(elements), err
}

func (s *source) readStruct(c *table.Builder, expr ast.Expr) error {
	elements, err := s.composite(expr, len(c.Fields))
	if err != nil {
		return err
	}
	for i, element := range elements {
		name := c.Type.Fields[i].Name
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok || spelling(pair.Key) != name {
			return s.errorAt(element, "expected the field %s", name)
		}
		if err := s.readValue(c.Fields[i], pair.Value); err != nil {
			return err
		}
	}
	return nil
}

func (s *source) composite(expr ast.Expr, want int) ([]ast.Expr, error) {
	literal, ok := expr.(*ast.CompositeLit)
	if !ok {
		return nil, s.errorAt(expr, "expected values in braces")
	}
	if want != anyCount && len(literal.Elts) != want {
		return nil, s.errorAt(expr, "found %d values where the header calls for %d", len(literal.Elts), want)
	}
	return literal.Elts, nil
}

// spelling returns the text of a name or of a literal with an optional minus.
func spelling(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.BasicLit:
		return expr.Value
	case *ast.UnaryExpr:
		if literal, ok := expr.X.(*ast.BasicLit); ok && expr.Op == token.SUB {
			return "-" + literal.Value
		}
	}
	return ""
}

func parseWord(kind table.Kind, text string) (uint64, error) {
	if !kind.IsFloat() {
		return kind.Parse(text)
	}
	f, err := strconv.ParseFloat(text, kind.Bits())
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		return 0, fmt.Errorf("%.40q is not a finite number", text)
	}
	if f == 0 {
		return 0, nil // a Go constant has no negative zero
	}
	if kind == table.Float32 {
		return uint64(math.Float32bits(float32(f))), nil
	}
	return math.Float64bits(f), nil
}
