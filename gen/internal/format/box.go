package format

import (
	"fmt"
	"regexp"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// A box is the domain of ranges. Position gives an entry's inputs, so only the
// ends are stored:
//
//	// input: n int 2..18
type box struct{ table.Box }

func (b box) describe(h *headerWriter, inputs []table.Input) {
	for i, in := range inputs {
		h.add("input", in.Name+" "+in.Type.String()+" "+b.Box[i].String())
	}
}

var inputLine = regexp.MustCompile(`^(\S+) (.+) (-?\w+)\.\.(-?\w+)$`)

func (h *header) readBox() error {
	for value, ok := h.take("input"); ok; value, ok = h.take("input") {
		match := inputLine.FindStringSubmatch(value)
		if match == nil {
			return malformed("input")
		}
		kind, err := h.addInput(match[1], match[2])
		if err != nil {
			return err
		}
		if kind != table.Bool && !kind.IsInteger() {
			return malformed("input")
		}
		least, minErr := kind.Parse(match[3])
		greatest, maxErr := kind.Parse(match[4])
		if minErr != nil || maxErr != nil || kind.Less(greatest, least) {
			return malformed("input")
		}
		h.box = append(h.box, table.Range{Kind: kind, Min: least, Max: greatest})
	}
	if len(h.box) == 0 {
		return malformed("input")
	}
	return h.box.CheckSize()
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

// locate tests each input on its own:
//
//	if n < TMinN || n > TMaxN || k > TMaxK { ... }
//	... (n-TMinN)*35 + int(k)
func (b box) locate(f *file) location {
	var tests, terms []*jen.Statement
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
		terms = append(terms, term)
	}
	if terms == nil {
		terms = append(terms, jen.Lit(0))
	}
	return location{outside: join("||", tests), entry: join("+", terms)}
}

func (b box) tests(f *file, input int) (tests []*jen.Statement) {
	r, param, name := b.Box[input], f.params[input], f.Inputs[input].Name
	if r.Kind == table.Bool {
		if r.Min == r.Max {
			tests = append(tests, jen.Id(param).Op("!=").Lit(r.Min != 0))
		}
		return tests
	}
	least, greatest := r.Kind.Limits()
	if r.Min != least {
		tests = append(tests, jen.Id(param).Op("<").Id(naming.Min(f.Name, name)))
	}
	if r.Max != greatest {
		tests = append(tests, jen.Id(param).Op(">").Id(naming.Max(f.Name, name)))
	}
	return tests
}

// offset is a parameter's distance from its minimum, as an int.
func (b box) offset(f *file, input int) (offset *jen.Statement, compound bool) {
	r, in, param := b.Box[input], f.Inputs[input], jen.Id(f.params[input])
	least, isInt := jen.Id(naming.Min(f.Name, in.Name)), r.Kind == table.Int && in.Type.Name == nil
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
