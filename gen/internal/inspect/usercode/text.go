package usercode

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// Text spells a declaration without its comments and its layout. Two that have the same text, and whose
// qualifiers stand for the same packages, mean the same.
func (d *Declaration) Text() string {
	var parts []string
	for _, node := range d.Syntax() {
		parts = append(parts, Tokens(string(d.File.TextOf(node))))
	}
	text := d.Kind.String() + " " + d.Ident + " " + strings.Join(parts, " = ")
	if slices.Contains(strings.Fields(text), "iota") {
		text += " where iota is " + strconv.Itoa(d.Iota)
	}
	if spec, ok := d.Node.(*ast.ValueSpec); ok && len(spec.Values) == 1 && len(spec.Names) > 1 {
		text += " as result " + strconv.Itoa(d.Place)
	}
	return text
}

// Tokens spells Go code without its comments and its layout.
func Tokens(code string) string {
	var source scanner.Scanner
	source.Init(token.NewFileSet().AddFile("", 1, len(code)), []byte(code), nil, 0)
	var words []string
	for {
		_, kind, literal := source.Scan()
		// A line may end before any closing bracket, with a comma or a semicolon that means nothing.
		closes := kind == token.RPAREN || kind == token.RBRACE || kind == token.RBRACK || kind == token.EOF
		if last := len(words) - 1; closes && last >= 0 && (words[last] == "," || words[last] == ";") {
			words = words[:last]
		}
		switch {
		case kind == token.EOF:
			return strings.Join(words, " ")
		case kind.IsLiteral():
			words = append(words, literal)
		default:
			words = append(words, kind.String())
		}
	}
}
