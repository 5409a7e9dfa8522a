package format

import (
	"fmt"
	"regexp"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// A box is the domain of ranges. Position gives an entry's inputs, so only the
// ends are stored:
//
//	// input: n int 2..18
type box struct{ table.Box }

func (b box) describe(h *headerWriter, schema table.Schema) {
	if len(b.Box) == 0 {
		h.needsFormat2()
	}
	for i, in := range schema.Inputs {
		h.add("input", in.Name+" "+in.Type.String()+" "+b.Box[i].String())
	}
}

var inputLine = regexp.MustCompile(`^(\S+) (.+) (-?\w+)\.\.(-?\w+)$`)

func (h *header) readBox() (domainReader, error) {
	b := box{table.Box{}}
	for value, ok := h.take("input"); ok; value, ok = h.take("input") {
		match := inputLine.FindStringSubmatch(value)
		if match == nil {
			return nil, malformed("input")
		}
		t, err := h.addInput(match[1], match[2])
		if err != nil {
			return nil, err
		}
		if t.Kind != table.Bool && !t.Kind.IsInteger() {
			return nil, malformed("input")
		}
		least, minErr := t.Kind.Parse(match[3])
		greatest, maxErr := t.Kind.Parse(match[4])
		if minErr != nil || maxErr != nil || t.Kind.Less(greatest, least) {
			return nil, malformed("input")
		}
		b.Box = append(b.Box, table.Range{Kind: t.Kind, Min: least, Max: greatest})
	}
	return b, b.CheckSize()
}

func (b box) stored() ([]*table.Type, int) { return nil, b.Len() }

func (b box) finish(e entries) (table.Domain, *table.Column, error) { return b.Box, e.answers, nil }

func (b box) axes() (axes []axis) {
	stride := b.Len()
	for _, r := range b.Box {
		if stride /= r.Count(); r.Count() > 2 {
			axes = append(axes, axis{stride, r.Count()})
		}
	}
	return axes
}

func (b box) covers(inputs []table.Input) string { return b.Describe(inputs) }

// declare adds the range constants.
func (b box) declare(f *file) {
	var bounds []jen.Code
	for _, d := range f.Declarations() {
		if d.Role <= table.MaxRole {
			bounds = append(bounds, jen.Id(d.Name).Op("=").Op(b.Box[d.Input].Kind.Format(d.Bound(b.Box))))
		}
	}
	if bounds != nil {
		f.addDoc(fmt.Sprintf("The inputs that [%s] covers, both ends included.", f.Name))
		f.Const().Defs(bounds...)
	}
}

// bound is a range constant, or its value in a table that has none.
func (b box) bound(f *file, role table.Role, input int) *jen.Statement {
	for _, d := range f.Declarations() {
		if d.Role == role && d.Input == input {
			return jen.Id(d.Name)
		}
	}
	return jen.Op(b.Box[input].Kind.Format(table.Declaration{Role: role, Input: input}.Bound(b.Box)))
}

func (b box) count(*file) jen.Code { return jen.Lit(b.Len()) }

// each serves a frozen slice, whose one input is the entry's number.
func (b box) each(f *file, body func(entry *jen.Statement, inputs []jen.Code) jen.Code) []jen.Code {
	return []jen.Code{countUpTo(jen.Id(f.i), b.count(f)).Block(body(jen.Id(f.i), []jen.Code{jen.Id(f.i)}))}
}

// locate tests each input on its own:
//
//	if n < TMinN || n > TMaxN || k > TMaxK { ... }
//	... (n-TMinN)*35 + int(k)
func (b box) locate(f *file) location {
	var tests, terms []*jen.Statement
	isSum := false
	stride := b.Len()
	for i, r := range b.Box {
		tests = append(tests, b.tests(f, i)...)
		if stride /= r.Count(); r.Kind == table.Bool && r.Count() == 1 {
			continue
		}
		term, compound := b.offset(f, i)
		if stride > 1 {
			if compound {
				term = jen.Parens(term)
			}
			term.Op("*").Lit(stride)
		}
		terms, isSum = append(terms, term), terms != nil || compound || stride > 1
	}
	if terms == nil {
		terms = append(terms, jen.Lit(0))
	}
	isName := len(b.Box) == 1 && b.Box[0].Min == 0 && f.Inputs[0].Type.String() == "int"
	return location{outside: join("||", tests), entry: operand{code: join("+", terms), compound: isSum}, isName: isName}
}

func (b box) tests(f *file, input int) (tests []*jen.Statement) {
	r, param := b.Box[input], f.params[input]
	if r.Kind == table.Bool {
		if r.Min == r.Max {
			tests = append(tests, jen.Id(param).Op("!=").Lit(r.Min != 0))
		}
		return tests
	}
	least, greatest := r.Kind.Limits()
	if r.Min != least {
		tests = append(tests, jen.Id(param).Op("<").Add(b.bound(f, table.MinRole, input)))
	}
	if r.Max != greatest {
		tests = append(tests, jen.Id(param).Op(">").Add(b.bound(f, table.MaxRole, input)))
	}
	return tests
}

// offset is a parameter's distance from its minimum, as an int.
func (b box) offset(f *file, input int) (offset *jen.Statement, compound bool) {
	r, in, param := b.Box[input], f.Inputs[input], jen.Id(f.params[input])
	least, isInt := b.bound(f, table.MinRole, input), r.Kind == table.Int && in.Type.Name == nil
	switch {
	case r.Kind == table.Bool:
		return f.bit(param), false
	case r.Min == 0 && isInt:
		return param, false
	case r.Min == 0:
		return jen.Int().Call(param), false
	case isInt:
		return param.Op("-").Add(least), true
	case r.Kind.Bits() <= 16: // the distance may not fit the type
		return jen.Int().Call(param).Op("-").Add(least), true
	default: // the parameter may not fit an int
		return jen.Int().Call(param.Op("-").Add(least)), false
	}
}
