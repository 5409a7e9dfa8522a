package config

import (
	"fmt"
	"go/ast"
	"go/parser"
	"math/big"
	"regexp"
	"strconv"

	"example.com/answertable/gen/internal/table"
)

// A Range is one inputs.<param> key, with both ends included.
type Range struct {
	Param    string
	Min, Max Bound
	At       Place
}

// A Bound is a literal, or else a constant expression that needs the user's code.
type Bound struct {
	Literal table.Literal
	Expr    ast.Expr
	text    string
}

func (b Bound) String() string {
	if b.Expr != nil {
		return b.text
	}
	return b.Literal.String()
}

// count is the least number of values that the range can have.
func (r Range) count() *big.Int {
	if r.Min.Expr != nil || r.Max.Expr != nil {
		return big.NewInt(1)
	}
	count := new(big.Int).Sub(r.Max.Literal.Number, r.Min.Literal.Number)
	return count.Add(count, big.NewInt(1))
}

const (
	runeLiteral = `'(?:\\.[^']*|[^'\\])'`
	literal     = `(` + runeLiteral + `|[-+]?\w+)`
	// nearDots is what people write for "..".
	nearDots = `(?:\s*(?:\.{2,}[=<]?|[-–—…:,;]|to)\s*|\s+)`
	// In an expression, a dot comes only before a name.
	expression = `((?:` + runeLiteral + `|[^.']|\.[\pL_]){1,250}?)`
)

var (
	exactRange = regexp.MustCompile(`^\s*` + expression + `\s*\.\.\s*` + expression + `\s*$`)
	// nearRange matches "2-18", "2...18", "2 to 18", [2, 18] and a lone 5.
	nearRange = regexp.MustCompile(`^[\s\[(]*` + literal + `(?:` + nearDots + literal + `)?[\s\])]*$`)
)

func (c *Config) inputRange(at Place) (Range, bool) {
	text, isText := at.value().(string)
	if !isText {
		text = fmt.Sprint(at.value())
		c.Problems.Addf(at, "input %.60q must be a range in quotes; write %s", at.name(), likelyRange(text))
		return Range{}, false
	}
	r, err := parseRange(text)
	if err != nil {
		c.Problems.Addf(at, "input %.60q: %v", at.name(), err)
	}
	r.Param = at.name()
	r.At = at
	return r, err == nil
}

func parseRange(text string) (r Range, err error) {
	ends := exactRange.FindStringSubmatch(text)
	if ends == nil {
		return Range{}, notARange(text)
	}
	if r.Min, err = parseBound(ends[1], text); err != nil {
		return Range{}, err
	}
	if r.Max, err = parseBound(ends[2], text); err != nil {
		return Range{}, err
	}
	if r.Min.Expr != nil || r.Max.Expr != nil { // only the user's code can tell more
		return r, nil
	}
	if r.Min.Literal.IsBool != r.Max.Literal.IsBool {
		return Range{}, fmt.Errorf("%q mixes a bool with a number; write two bools or two numbers", text)
	}
	if r.count().Sign() <= 0 {
		return Range{}, fmt.Errorf("%q runs backwards; write %q", text, ends[2]+".."+ends[1])
	}
	return r, nil
}

func notARange(text string) error {
	return fmt.Errorf("%.60q is not a range; write %s", text, likelyRange(text))
}

var power = regexp.MustCompile(`\b\d+\s*(?:\^|\*\*)`)

func parseBound(text, whole string) (Bound, error) {
	literal, notLiteral := table.ParseLiteral(text)
	if notLiteral == nil {
		return Bound{Literal: literal}, nil
	}
	if power.MatchString(text) { // 2^8 is 10
		return Bound{}, fmt.Errorf("%.60q is not a power in Go; write 1<<8 for 2 to the 8th", text)
	}
	expr, err := parser.ParseExpr(text)
	if _, isLiteral := expr.(*ast.BasicLit); isLiteral && err == nil {
		return Bound{}, notLiteral
	}
	if err != nil {
		return Bound{}, notARange(whole)
	}
	return Bound{Expr: expr, text: text}, nil
}

// likelyRange respells a near miss, or else gives an example.
func likelyRange(text string) string {
	if ends := nearRange.FindStringSubmatch(text); ends != nil {
		count, err := strconv.ParseInt(ends[1], 0, 64)
		if ends[2] == "" && err == nil && count > 1 {
			return fmt.Sprintf(`"0..%d" for that many values, or "%[2]s..%[2]s" for that value alone`, count-1, ends[1])
		}
		if ends[2] == "" {
			ends[2] = ends[1]
		}
		if meant := ends[1] + ".." + ends[2]; isLiteral(ends[1]) && isLiteral(ends[2]) {
			return fmt.Sprintf("%q, which includes both ends", meant)
		}
	}
	return `two Go literals or constants around "..", as in "2..18"`
}

func isLiteral(text string) bool {
	_, err := table.ParseLiteral(text)
	return err == nil
}

// OuterNames lists the names in an expression, each an identifier or a qualified one.
func OuterNames(expr ast.Expr) []ast.Expr {
	var names []ast.Expr
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.Ident, *ast.SelectorExpr:
			names = append(names, node.(ast.Expr))
			return false
		}
		return true
	})
	return names
}
