package planning

import (
	"fmt"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/signature"
	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/table"
)

// addRegistrars has the table's program link the start-up code that writes its variables in the user's own.
func (c *planner) addRegistrars(t *Plan, subject *reach.Subject) error {
	if t.Setup != nil && !t.canBePrepared() {
		return fmt.Errorf("no program can import both the setup %s and the table's other code; "+
			"move the setup next to %s", t.Setup, t.Code())
	}
	for _, r := range c.finder.Of(subject) {
		for _, writer := range r.Writers {
			d := writer.Decl
			isInProgram := d.In == t.Output || t.Output.DependsOn(d.In)
			if d.IsLeftOut || !isInProgram || t.links(d.In) {
				continue
			}
			t.Registrars = append(t.Registrars, d.In)
			if !t.canBePrepared() {
				return fmt.Errorf("%s writes %s at start-up, and no program can import both that and %s; "+
					"move one next to the other", c.Describe(d), writer.Variable, t.Code())
			}
		}
	}
	return nil
}

// links reports whether the table's program has a package, in the solver's build.
func (t *Plan) links(p *gotool.Package) bool {
	linksIt := func(f signature.Func) bool { return f.Package == p || f.Package.DependsOn(p) }
	return slices.ContainsFunc(t.AllFuncs(), linksIt)
}

// canBePrepared reports whether each of the table's programs may import its Preparation.
func (t *Plan) canBePrepared() bool {
	if t.Origin == table.ListedKeys && signature.Host(append(t.Preparation(), t.Source.Func)) == nil {
		return false
	}
	return signature.Host(append(t.Funcs(), t.Preparation()...)) != nil
}

// unorderedFuncs lists, by package, those that give the entries of a map in its own order.
var unorderedFuncs = map[string][]string{
	"maps":                  {"All", "Keys", "Values"},
	"golang.org/x/exp/maps": {"Keys", "Values"},
	"sync":                  {"Map"},
	"reflect":               {"Value", "ValueOf"},
}

// rangesOverMap reports whether some code may go through a map.
func rangesOverMap(r *reach.Reach) bool {
	_, callsOne := useOfAny(r, unorderedFuncs)
	return callsOne || slices.ContainsFunc(r.Units, func(u *unit.Unit) bool { return u.RangesOverMap })
}

// useOfAny returns the first use in some code of the names that are listed by package.
func useOfAny(r *reach.Reach, names map[string][]string) (unit.Use, bool) {
	for _, use := range r.Uses {
		if slices.Contains(names[use.In.ImportPath], use.Ident) {
			return use, true
		}
	}
	return unit.Use{}, false
}
