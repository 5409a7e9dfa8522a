package format

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// readRows reads count rows, or [lookup.AnyCount]. keys has the types of their stored inputs.
func (r *goFileReader) readRows(keys []*table.Type, answer *table.Type, count int) (lookup.Entries, error) {
	array, err := r.helper("rows")
	if err != nil {
		return lookup.Entries{}, err
	}
	rows, err := r.composite(array, count)
	if err != nil {
		return lookup.Entries{}, err
	}
	var builders []*table.Builder // for each key, and then for the answer
	for _, t := range append(slices.Clip(keys), answer) {
		builders = append(builders, table.NewBuilder(t))
	}
	for _, row := range rows {
		if err := r.readRow(builders, row); err != nil {
			return lookup.Entries{}, err
		}
	}
	stored := lookup.Entries{Count: len(rows), Answers: builders[len(keys)].Values()}
	for _, b := range builders[:len(keys)] {
		stored.Keys = append(stored.Keys, b.Values())
	}
	return stored, nil
}

// readRow reads an answer alone, or keys and an answer in braces.
func (r *goFileReader) readRow(builders []*table.Builder, row ast.Expr) error {
	if len(builders) == 1 {
		return r.readValue(builders[0], row)
	}
	values, err := r.composite(row, len(builders))
	if err != nil {
		return err
	}
	for i, value := range values {
		if err := r.readValue(builders[i], value); err != nil {
			return err
		}
	}
	return nil
}

// readValue appends the value of a literal to c. Every value must be spelt out,
// so memory grows only with the file.
func (r *goFileReader) readValue(c *table.Builder, expr ast.Expr) error {
	switch c.Type.Kind {
	case table.Struct:
		return r.readStruct(c, expr)
	case table.Array:
		_, err := r.readElements(c.Elem, expr, c.Type.Len)
		return err
	case table.Slice:
		if ident, ok := expr.(*ast.Ident); ok && ident.Name == "nil" {
			c.AppendSlice(0, true)
			return nil
		}
		length, err := r.readElements(c.Elem, expr, lookup.AnyCount)
		c.AppendSlice(length, false)
		return err
	case table.String:
		text, err := r.appendString(nil, expr)
		c.AppendText(text)
		return err
	default:
		word, err := r.readWord(c.Type, expr)
		if err != nil {
			return r.errorAt(expr, "expected a literal of type %s: %v", c.Type.Kind, err)
		}
		c.Words.Append(word)
		return nil
	}
}

// readElements appends those of an array or a slice to c, and counts them.
func (r *goFileReader) readElements(c *table.Builder, expr ast.Expr, want int) (int, error) {
	elements, err := r.composite(expr, want)
	if err != nil {
		return 0, err
	}
	for _, element := range elements {
		if err := r.readValue(c, element); err != nil {
			return 0, err
		}
	}
	return len(elements), nil
}

func (r *goFileReader) readStruct(c *table.Builder, expr ast.Expr) error {
	elements, err := r.composite(expr, len(c.Fields))
	if err != nil {
		return err
	}
	for i, element := range elements {
		name := c.Type.Fields[i].Name
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok || spelling(pair.Key) != name {
			return r.errorAt(element, "expected the field %s", name)
		}
		if err := r.readValue(c.Fields[i], pair.Value); err != nil {
			return err
		}
	}
	return nil
}

// composite returns what is between a literal's braces: want values, or [lookup.AnyCount].
func (r *goFileReader) composite(expr ast.Expr, want int) ([]ast.Expr, error) {
	literal, ok := expr.(*ast.CompositeLit)
	if !ok {
		return nil, r.errorAt(expr, "expected values in braces")
	}
	if want != lookup.AnyCount && len(literal.Elts) != want {
		return nil, r.errorAt(expr, "found %d values where the header calls for %d", len(literal.Elts), want)
	}
	return literal.Elts, nil
}

// readWord reads a literal, a constant from the header, or a union of those.
func (r *goFileReader) readWord(t *table.Type, expr ast.Expr) (uint64, error) {
	if name, ok := expr.(*ast.SelectorExpr); ok && t.Kind.FollowsWord() {
		isOwn := func(c table.Constant) bool { return c.Name == name.Sel.Name }
		if word, isEnd := openEnds[name.Sel.Name]; isEnd && !slices.ContainsFunc(t.Constants(), isOwn) {
			return word, nil
		}
	}
	if t.Constants() == nil {
		return parseWord(t.Kind, spelling(expr))
	}
	switch expr := expr.(type) {
	case *ast.BinaryExpr:
		if expr.Op == token.OR {
			left, leftErr := r.readWord(t, expr.X)
			right, rightErr := r.readWord(t, expr.Y)
			return left | right, cmp.Or(leftErr, rightErr)
		}
	case *ast.SelectorExpr:
		return r.readWord(t, expr.Sel)
	case *ast.Ident:
		if word, ok := r.constantsOf(t.Name)[expr.Name]; ok {
			return word, nil
		}
	}
	return parseWord(t.Kind, spelling(expr))
}

// constantsOf returns the words of an enum's constants, by name.
func (r *goFileReader) constantsOf(enum *table.Name) map[string]uint64 {
	if r.constants[enum] == nil {
		r.constants[enum] = map[string]uint64{}
		for _, c := range enum.Constants {
			r.constants[enum][c.Name] = c.Word
		}
	}
	return r.constants[enum]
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
