package format

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
)

// An operand is an expression of type int in generated code, with what is needed
// to build on it.
type operand struct {
	code       code
	isShort    bool // so it may be repeated, and the compiler works it out once
	isCompound bool // so it needs parentheses beside an operator
}

// variable is the operand for a variable, or for the conversion of one.
func variable(name code) operand { return operand{code: name, isShort: true} }

// call is the operand for a call, a conversion or an index expression.
func call(expr code) operand { return operand{code: expr} }

// arithmetic is the operand for an expression with an operator.
func arithmetic(expr code) operand { return operand{code: expr, isCompound: true} }

// term is the operand as it stands beside an operator.
func (o operand) term() code {
	if o.isCompound {
		return jen.Parens(o.code)
	}
	return o.code
}

// with applies an operator with a constant on its right, as in i>>7.
func (o operand) with(operator string, constant int) operand {
	return operand{
		code:       gocode.Join(operator, o.term(), gocode.Int(constant)),
		isShort:    o.isShort && !o.isCompound,
		isCompound: true,
	}
}

func (o operand) times(factor int) operand {
	if factor == 1 {
		return o
	}
	return o.with("*", factor)
}

func sum(terms ...operand) operand {
	switch len(terms) {
	case 0:
		return call(gocode.Int(0))
	case 1:
		return terms[0]
	}
	addends := make([]code, len(terms))
	for i, term := range terms {
		addends[i] = term.code
	}
	return arithmetic(gocode.Join("+", addends...))
}
