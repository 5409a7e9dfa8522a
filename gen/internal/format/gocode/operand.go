package gocode

import (
	"math/bits"

	"github.com/dave/jennifer/jen"
)

// An Operand is an expression of type int in generated code, with what is needed
// to build on it.
type Operand struct {
	Code        Code
	IsShort     bool // so it may be repeated, and the compiler works it out once
	isCompound  bool // so it needs parentheses beside an operator
	unconverted Code // the same number in another integer type, if Code converts that
}

// Variable is the operand for a variable.
func Variable(name Code) Operand { return Operand{Code: name, IsShort: true} }

// Primary is the operand for a call, a conversion or an index expression.
func Primary(expr Code) Operand { return Operand{Code: expr} }

// Arithmetic is the operand for an expression with an operator.
func Arithmetic(expr Code) Operand { return Operand{Code: expr, isCompound: true} }

// Converted is the operand for an expression of another integer type.
func Converted(expr Operand) Operand {
	return Operand{Code: jen.Int().Call(expr.Code), IsShort: expr.IsShort, unconverted: expr.Code}
}

// Index is the operand as a whole index, which Go takes in any integer type.
func (o Operand) Index() Code {
	if o.unconverted != nil {
		return o.unconverted
	}
	return o.Code
}

// Term is the operand as it stands beside an operator.
func (o Operand) Term() Code {
	if o.isCompound {
		return jen.Parens(o.Code)
	}
	return o.Code
}

// With applies an operator with a constant on its right, as in i>>7.
func (o Operand) With(operator string, constant int) Operand {
	return Operand{
		Code:       Join(operator, o.Term(), Int(constant)),
		IsShort:    o.IsShort && !o.isCompound,
		isCompound: true,
	}
}

// Times multiplies by a constant, unless that is 1.
func (o Operand) Times(factor int) Operand {
	if factor == 1 {
		return o
	}
	return o.With("*", factor)
}

// Over divides a number that is not negative by a constant, with a shift where that will do.
func (o Operand) Over(divisor int) Operand {
	switch {
	case divisor == 1:
		return o
	case bits.OnesCount(uint(divisor)) == 1:
		return o.With(">>", bits.TrailingZeros(uint(divisor)))
	}
	return o.With("/", divisor)
}

// Modulo is the remainder of Over.
func (o Operand) Modulo(divisor int) Operand {
	if bits.OnesCount(uint(divisor)) == 1 {
		return o.With("&", divisor-1)
	}
	return o.With("%", divisor)
}

// Sum adds terms, none of which may have an operator that binds less than +.
func Sum(terms ...Operand) Operand {
	switch len(terms) {
	case 0:
		return Primary(Int(0))
	case 1:
		return terms[0]
	}
	addends := make([]Code, len(terms))
	for i, term := range terms {
		addends[i] = term.Code
	}
	return Arithmetic(Join("+", addends...))
}
