package signature

import (
	"go/build/constraint"
	"slices"
)

// simplified is c without the parts that make no difference to any build, such as the
// second js in js && js, or linux in linux || unix.
func (c condition) simplified() condition {
	switch c.expr.(type) {
	case *constraint.AndExpr:
		return withoutNeedless(c.operands(), allOf)
	case *constraint.OrExpr:
		return withoutNeedless(c.operands(), anyOf)
	}
	return c
}

// operands returns the parts of a chain of &&, or of one of ||.
func (c condition) operands() []condition {
	var parts []condition
	var add func(expr constraint.Expr)
	add = func(expr constraint.Expr) {
		_, inAnd := c.expr.(*constraint.AndExpr)
		if and, ok := expr.(*constraint.AndExpr); ok && inAnd {
			add(and.X)
			add(and.Y)
		} else if or, ok := expr.(*constraint.OrExpr); ok && !inAnd {
			add(or.X)
			add(or.Y)
		} else {
			parts = append(parts, condition{expr: expr})
		}
	}
	add(c.expr)
	return parts
}

// withoutNeedless joins the parts that it takes to mean the same as all of them.
func withoutNeedless(parts []condition, join func([]condition) condition) condition {
	whole := join(parts)
	for i := len(parts) - 1; i >= 0; i-- {
		parts[i] = parts[i].simplified()
		others := slices.Concat(parts[:i], parts[i+1:])
		if join(others).isSameAs(whole) {
			parts = others
		}
	}
	return join(parts)
}

func allOf(parts []condition) condition {
	var all condition
	for _, part := range parts {
		all = all.and(part)
	}
	return all
}

func anyOf(parts []condition) condition {
	some := condition{never: true}
	for _, part := range parts {
		some = some.or(part)
	}
	return some
}

// isSameAs reports whether two conditions are known to include the same builds.
func (c condition) isSameAs(other condition) bool {
	return !c.and(other.not()).possible() && !other.and(c.not()).possible()
}
