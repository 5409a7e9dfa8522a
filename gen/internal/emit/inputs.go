package emit

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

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

// outOfRange tests each input on its own. It is nil if no test is needed.
func (f *file) outOfRange() *jen.Statement {
	var tests []*jen.Statement
	for i, in := range f.Inputs {
		param := f.params[i]
		if in.Type.Kind == table.Bool {
			if in.Min == in.Max {
				tests = append(tests, jen.Id(param).Op("!=").Lit(in.Min != 0))
			}
			continue
		}
		least, greatest := in.Type.Kind.Limits()
		if in.Min != least {
			tests = append(tests, jen.Id(param).Op("<").Id(naming.Min(f.Name, in.Name)))
		}
		if in.Max != greatest {
			tests = append(tests, jen.Id(param).Op(">").Id(naming.Max(f.Name, in.Name)))
		}
	}
	return join("||", tests)
}

// entry computes the number of the entry that parameters in range select.
func (f *file) entry() *jen.Statement {
	var terms []*jen.Statement
	stride := f.Inputs.Entries()
	for i, in := range f.Inputs {
		stride /= in.Count()
		if in.Type.Kind == table.Bool && in.Count() == 1 {
			continue
		}
		term, compound := f.offset(in, f.params[i])
		if stride > 1 {
			if compound {
				term = jen.Parens(term)
			}
			term.Op("*").Lit(stride)
		}
		terms = append(terms, term)
	}
	if terms == nil {
		return jen.Lit(0)
	}
	return join("+", terms)
}

// offset is a parameter's distance from its minimum, as an int.
func (f *file) offset(in table.Input, param string) (offset *jen.Statement, compound bool) {
	kind, least := in.Type.Kind, jen.Id(naming.Min(f.Name, in.Name))
	if kind == table.Bool {
		return f.declareOnce("bit", func(name jen.Code) jen.Code {
			return jen.Func().Add(name).Params(jen.Id("b").Bool()).Int().Block(
				jen.If(jen.Id("b")).Block(jen.Return(jen.Lit(1))), jen.Return(jen.Lit(0)))
		}).Call(jen.Bool().Call(jen.Id(param))), false
	}
	isInt := kind == table.Int && in.Type.Name == nil
	switch {
	case in.Min == 0 && isInt:
		return jen.Id(param), false
	case in.Min == 0:
		return jen.Int().Call(jen.Id(param)), false
	case isInt:
		return jen.Id(param).Op("-").Add(least), true
	case kind.Bits() <= 16: // the distance may not fit the type
		return jen.Int().Call(jen.Id(param)).Op("-").Add(least), true
	default: // the parameter may not fit an int
		return jen.Int().Call(jen.Id(param).Op("-").Add(least)), false
	}
}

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
