package signature

import (
	"fmt"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/table"
)

// A Span tells what the parts of a list's element stand for. Parts are numbered from 0, without blank fields.
type Span struct {
	First, Last  int // Last is NoPart if an element reaches to the start of the next
	ExcludesLast bool
	Answer       int         // NoPart if an element has only its ends, and WholeElement if it has several other parts
	Element      *table.Type // a struct or an array
}

// These stand in place of a part's number.
const (
	NoPart       = -1
	WholeElement = -2
)

// prototypeOfSpans makes a list a table of spans. It returns nil after a mistake.
func (c *checker) prototypeOfSpans(t *Checked, list types.Type, r *report) *prototype {
	if t.Origin != table.FrozenList {
		r.addf(t.Settings.Span.At, "span needs a slice or an array, and %s is a map; remove it, or list the spans",
			t.Source)
		return nil
	}
	t.Origin = table.FrozenSpans
	element := elemOf(list)
	if pointer, ok := element.Underlying().(*types.Pointer); ok {
		element = pointer.Elem()
	}
	p, err := c.readSpan(t, element)
	if err != nil {
		r.addf(t.Settings.Span.At, "%v", err)
		return nil
	}
	if err := c.nameSpanInput(t, p); err != nil {
		r.addf(t.Settings.InputsAt(), "%v", err)
		return nil
	}
	return p
}

// readSpan fills in t's span.
func (c *checker) readSpan(t *Checked, element types.Type) (*prototype, error) {
	given := t.Settings.Span
	parts := partsOfElement(element)
	first, err := findEnd(t, given.First, element)
	if err != nil {
		return nil, err
	}
	span := &Span{First: first, Last: NoPart, ExcludesLast: given.ExcludesLast, Answer: NoPart}
	p := &prototype{params: []*types.Var{variable("key", parts[first].Type())}, answer: types.Typ[types.Bool]}
	if given.Last != "" {
		if span.Last, err = findEnd(t, given.Last, element); err != nil {
			return nil, err
		}
		if !sameType(parts[first], parts[span.Last]) {
			return nil, fmt.Errorf("%s has the type %s, and %s has the type %s; give both ends one type",
				given.First, spell(parts[first].Type()), given.Last, spell(parts[span.Last].Type()))
		}
	}

	for i, part := range parts {
		switch {
		case i == span.First || i == span.Last:
		case span.Answer == NoPart:
			span.Answer = i
			p.answer = part.Type()
		default:
			span.Answer = WholeElement
			p.answer = element
		}
	}
	t.Span = span
	span.Element, err = c.convertElement(t, element)
	return p, err
}

// partsOfElement names an array's parts as a config does. It stops where the rest could only be part of the answer.
func partsOfElement(element types.Type) (parts []*types.Var) {
	const mostIndexes = 256
	switch composite := element.Underlying().(type) {
	case *types.Struct:
		return partsOf(element)
	case *types.Array:
		for i := range min(composite.Len(), mostIndexes) {
			parts = append(parts, variable(fmt.Sprintf("[%d]", i), composite.Elem()))
		}
	}
	return parts
}

// findEnd returns the number of the part with a name.
func findEnd(t *Checked, name string, element types.Type) (int, error) {
	parts := partsOfElement(element)
	if parts == nil {
		return 0, fmt.Errorf("the elements of %s have the type %.200s; span needs structs or arrays",
			t.Source, spell(element))
	}
	var names []string
	for _, part := range parts {
		names = append(names, part.Name())
	}
	i := slices.Index(names, name)
	if i < 0 {
		return 0, fmt.Errorf("the elements of %s have no %s; %s", t.Source, name, suggest.Remedy(name, names))
	}
	if basic, ok := parts[i].Type().Underlying().(*types.Basic); !ok || basic.Info()&types.IsInteger == 0 {
		return 0, fmt.Errorf("%s has the type %.200s, and the ends of a span must be integers; "+
			"convert them in a function, and name that in from", name, spell(parts[i].Type()))
	}
	return i, nil
}

// convertElement goes part by part, so the output package need not be able to name the element.
func (c *checker) convertElement(t *Checked, element types.Type) (*table.Type, error) {
	converter := c.newConverter(t.Source.Package)
	if isArray(element) {
		return converter.convert(element.Underlying(), "the element")
	}
	converted := &table.Type{Kind: table.Struct}
	for _, part := range partsOf(element) {
		typ, err := converter.convert(part.Type(), "the field "+part.Name())
		if err != nil {
			return nil, err
		}
		converted.Fields = append(converted.Fields, table.Field{Name: part.Name(), Type: typ})
	}
	return converted, nil
}

// nameSpanInput gives the input its name in params, if that is set.
func (c *checker) nameSpanInput(t *Checked, p *prototype) error {
	params := t.Settings.Params
	if params == nil {
		return nil
	}
	if len(params) > 1 {
		return fmt.Errorf("params has %d names, and a table of spans has one input; give one name", len(params))
	}
	written, err := c.typesOf(params, t.Source.Package)
	if err != nil {
		return err
	}
	own := p.params[0].Type()
	if written[0] != nil && !types.Identical(written[0], own) {
		return errOtherType(params[0].Name, written[0], own)
	}
	p.params[0] = variable(params[0].Name, own)
	return nil
}
