package builds

import (
	"go/build/constraint"
	"slices"
)

// Simplified is c without the parts that make no difference to any build, such as the
// second js in js && js, or linux in linux || unix.
func (c Condition) Simplified() Condition {
	switch c.Expr.(type) {
	case *constraint.AndExpr:
		return withoutNeedless(c.operands(), allOf)
	case *constraint.OrExpr:
		return withoutNeedless(c.operands(), anyOf)
	}
	return c
}

// operands returns the parts of a chain of &&, or of one of ||.
func (c Condition) operands() []Condition {
	var parts []Condition
	var add func(expr constraint.Expr)
	add = func(expr constraint.Expr) {
		_, inAnd := c.Expr.(*constraint.AndExpr)
		if and, ok := expr.(*constraint.AndExpr); ok && inAnd {
			add(and.X)
			add(and.Y)
		} else if or, ok := expr.(*constraint.OrExpr); ok && !inAnd {
			add(or.X)
			add(or.Y)
		} else {
			parts = append(parts, Condition{Expr: expr})
		}
	}
	add(c.Expr)
	return parts
}

// withoutNeedless joins the parts that it takes to mean the same as all of them.
func withoutNeedless(parts []Condition, join func([]Condition) Condition) Condition {
	whole := join(parts)
	for i := len(parts) - 1; i >= 0; i-- {
		parts[i] = parts[i].Simplified()
		others := slices.Concat(parts[:i], parts[i+1:])
		if join(others).isSameAs(whole) {
			parts = others
		}
	}
	return join(parts)
}

func allOf(parts []Condition) Condition {
	var all Condition
	for _, part := range parts {
		all = all.And(part)
	}
	return all
}

func anyOf(parts []Condition) Condition {
	some := Condition{never: true}
	for _, part := range parts {
		some = some.Or(part)
	}
	return some
}

// isSameAs reports whether two conditions are known to include the same builds.
func (c Condition) isSameAs(other Condition) bool {
	return !c.And(other.Not()).Possible() && !other.And(c.Not()).Possible()
}
