package writes

import (
	"go/ast"
	"slices"

	"example.com/answertable/gen/internal/inspect/usercode"
)

// A place is some memory of a package-level variable, or of what a parameter leads to.
type place struct {
	variable  usercode.Name // the zero value for a parameter
	param     int           // from 1; 0 for the receiver
	field     string        // the first on the way
	isThrough bool          // it lies behind a pointer, a slice or a map in the variable
}

func (p place) isOfParam() bool { return p.variable.In == nil }

// The effects of a declaration are all that it may do to places, in any order.
type effects struct {
	writes   []write
	results  []result
	bindings []binding
}

type write struct {
	place
	at ast.Node
}

// A result may lead to a place.
type result struct {
	place
	number int
}

// A binding makes one package-level variable an alias of a part of another.
type binding struct {
	alias usercode.Name
	to    place
}

func (e *effects) count() int { return len(e.writes) + len(e.results) + len(e.bindings) }

// returns reports whether a result may lead to any of some variables.
func (e *effects) returns(variables map[usercode.Name]bool) bool {
	return slices.ContainsFunc(e.results, func(r result) bool { return variables[r.variable] })
}

// effectsOf reads a declaration, and the functions that it passes places to or takes them from. Those may
// call it in turn, so each is read again until nothing new turns up.
func (f *Finder) effectsOf(d *usercode.Declaration) *effects {
	if known := f.effects[d]; known != nil {
		return known
	}
	f.effects[d] = new(effects)
	for waiting := []*usercode.Declaration{d}; len(waiting) > 0; {
		last := len(waiting) - 1
		next := waiting[last]
		waiting = waiting[:last]
		fresh := trace(f.units.SyntaxOf(next), func(callee *usercode.Declaration) *effects {
			if f.effects[callee] == nil {
				f.effects[callee] = new(effects)
				waiting = append(waiting, callee)
			}
			if !slices.Contains(f.callers[callee], next) {
				f.callers[callee] = append(f.callers[callee], next)
			}
			return f.effects[callee]
		})
		if fresh.count() > f.effects[next].count() {
			f.effects[next] = fresh
			waiting = append(waiting, f.callers[next]...)
		}
	}
	return f.effects[d]
}
