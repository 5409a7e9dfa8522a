package gocode

import (
	"go/constant"
	"go/token"
	"strconv"
)

// Constant is an untyped constant with exactly that value. It is nil for an unknown one,
// and for a float so vast or so tiny that the compiler keeps it rounded.
func Constant(value constant.Value) Code {
	switch value.Kind() {
	case constant.Bool, constant.Int:
		return Literal(value.ExactString())
	case constant.String:
		return String(constant.StringVal(value))
	case constant.Float:
		return float(value)
	case constant.Complex:
		re, im := float(constant.Real(value)), float(constant.Imag(value))
		if re != nil && im != nil {
			return Join("+", re, Join("*", im, Literal("1i")))
		}
	}
	return nil
}

// float is a decimal where a short one is exact, and otherwise a fraction.
func float(value constant.Value) Code {
	rounded, _ := constant.Float64Val(value)
	decimal := strconv.FormatFloat(rounded, 'g', -1, 64)
	if constant.Compare(constant.MakeFromLiteral(decimal, token.FLOAT, 0), token.EQL, value) {
		return Literal(decimal)
	}
	numerator, denominator := constant.Num(value), constant.Denom(value)
	if numerator.Kind() == constant.Unknown {
		return nil
	}
	return Join("/", Literal(numerator.ExactString()+".0"), Literal(denominator.ExactString()+".0"))
}
