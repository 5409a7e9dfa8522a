package format

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// A file is one table's source in the making.
type file struct {
	*jen.File
	*scope
	table.API
	options Options
	domain  finder
	layout  layout // nil in a stub
	header  []string

	helpers []jen.Code      // go below the accessors
	roles   map[string]bool // of the helpers declared so far
	numbers map[string]int  // tell the helpers of different types apart
}

func newFile(options Options, d finder, l layout) *file {
	source := jen.NewFile(options.Package)
	return &file{File: source, scope: newScope(source, options), API: options.API, options: options, domain: d, layout: l,
		roles: map[string]bool{}, numbers: map[string]int{}}
}

// declareOnce returns the name of a helper, and declares it at its first use.
func (f *file) declareOnce(role string, declare func(name jen.Code) jen.Code) *jen.Statement {
	if !f.roles[role] {
		f.roles[role] = true
		slot := len(f.helpers) // ahead of the helpers that it uses
		f.helpers = append(f.helpers, nil)
		declaration := declare(f.helper(role))
		f.helpers[slot] = declaration
	}
	return f.helper(role)
}

// declareFor is declareOnce for a helper that each type has its own of.
func (f *file) declareFor(t *table.Type, role string, declare func(name jen.Code) jen.Code) *jen.Statement {
	if _, known := f.numbers[t.String()]; !known {
		f.numbers[t.String()] = len(f.numbers)
	}
	return f.declareOnce(role+strconv.Itoa(f.numbers[t.String()]), declare)
}

// alias names an unnamed struct, which gofmt would spread over several lines.
func (f *file) alias(t *table.Type) *jen.Statement {
	return f.declareFor(t, "type", func(name jen.Code) jen.Code { return jen.Type().Add(name).Op("=").Add(f.structType(t)) })
}

// bit turns a bool into an int.
func (f *file) bit(value jen.Code) *jen.Statement {
	return f.declareOnce("bit", func(name jen.Code) jen.Code {
		return jen.Func().Add(name).Params(jen.Id("b").Bool()).Int().Block(
			jen.If(jen.Id("b")).Block(jen.Return(jen.Lit(1))), jen.Return(jen.Lit(0)))
	}).Call(jen.Bool().Call(value))
}

func (f *file) declareParams() []jen.Code {
	params := make([]jen.Code, len(f.Inputs))
	for i, in := range f.Inputs {
		params[i] = jen.Id(f.params[i]).Add(f.spell(in.Type))
	}
	return params
}

func (f *file) passParams() []jen.Code {
	params := make([]jen.Code, len(f.params))
	for i, param := range f.params {
		params[i] = jen.Id(param)
	}
	return params
}

// addOverflowGuards makes a 32-bit build fail rather than truncate.
func (f *file) addOverflowGuards(overflows []table.Overflow) {
	for _, overflow := range overflows {
		f.Line().Commentf("// The table needs a 64-bit %s for %s.", overflow.Kind, overflow.Where)
		f.Const().Id("_").Id(overflow.Kind.String()).Op("=").Op(overflow.Kind.Format(overflow.Word))
	}
}

func (f *file) render() ([]byte, error) {
	for _, helper := range f.helpers {
		f.Line().Add(helper)
	}
	var source bytes.Buffer
	if err := f.Render(&source); err != nil {
		return nil, invalidCode(err)
	}
	code, err := wrapCode(source.Bytes())
	return append(f.opening(), code...), err
}

// opening is the paragraphs of comments above the package clause.
func (f *file) opening() (text []byte) {
	paragraph := func(lines ...string) { text = append(text, strings.Join(lines, "\n")+"\n\n"...) }
	if f.options.Header != "" {
		paragraph(commentLines(commentMarks.ReplaceAllString(f.options.Header, ""))...)
	}
	if f.header != nil {
		paragraph(f.header...)
	}
	if f.options.Build != nil {
		paragraph("//go:build " + f.options.Build.String())
	}
	return text
}

// commentMarks come with a header that is pasted from another file.
var commentMarks = regexp.MustCompile(`(?m)^// ?`)

// invalidCode cuts short an error that goes on to quote the whole file.
func invalidCode(err error) error {
	return fmt.Errorf("internal error: the generated code is invalid: %.200w", err)
}

// countUpTo opens a loop. Ranging over an int would need Go 1.22.
func countUpTo(i *jen.Statement, end jen.Code) *jen.Statement {
	return jen.For(i.Clone().Op(":=").Lit(0), i.Clone().Op("<").Add(end), i.Clone().Op("++"))
}

// join returns nil for no operands.
func join(operator string, operands []*jen.Statement) *jen.Statement {
	if len(operands) == 0 {
		return nil
	}
	joined := jen.Add(operands[0])
	for _, operand := range operands[1:] {
		joined.Op(operator).Add(operand)
	}
	return joined
}
