package signature

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// A prototype is the Go types of a table, from its solver or from its source.
type prototype struct {
	params []*types.Var
	answer types.Type
}

// readPrototype fills in t's functions. It returns nil if it cannot read them.
func (c *checker) readPrototype(t *Table, r *report) *prototype {
	settings := t.Settings
	var keys source
	if named := settings.Source(); named != nil {
		var err error
		if keys, err = c.findSource(*named, settings.From != nil); err != nil {
			r.addf(named.At, "%v", err)
			return nil
		}
		if t.Source, t.Indexed, t.Listed = &keys.Func, keys.indexed, true; settings.From != nil {
			t.Solver = keys.Func
			return &prototype{keys.inputs, keys.value}
		}
	}
	solver, sig, err := c.findFunc(settings.Solver)
	switch {
	case err != nil:
	case sig.Params().Len() > table.MaxInputs:
		err = fmt.Errorf("%s has %d parameters; a solver takes up to %d inputs", solver, sig.Params().Len(), table.MaxInputs)
	case !hasAnswer(sig):
		err = fmt.Errorf("%s returns %s; a solver returns T or (T, error), so put several values in a struct", solver, spell(sig.Results()))
	}
	if err != nil {
		r.addf(settings.Solver.At, "%v", err)
		return nil
	}
	t.Solver, t.Fallible = solver, sig.Results().Len() == 2
	p := &prototype{slices.Collect(sig.Params().Variables()), sig.Results().At(0).Type()}
	if i := slices.IndexFunc(p.params, func(param *types.Var) bool { return param.Name() == "" || param.Name() == "_" }); i >= 0 {
		r.addf(settings.Solver.At, "parameter %d of %s is unnamed; give it a name, which its range and constants will use", i+1, solver)
		return nil
	}
	if t.Listed {
		if err := keys.fit(solver, p.params); err != nil {
			r.addf(settings.Keys.At, "%v", err)
			return nil
		}
	}
	return p
}

// checkInputs fills in t's inputs, and its domain if that is a box. It reports
// whether it could read them all.
func (c *checker) checkInputs(t *Table, p *prototype, converter *converter, r *report) bool {
	for _, param := range p.params {
		input, err := converter.convertInput(param, t.Listed)
		if err != nil {
			r.addf(t.Settings.Code().At, "%v", err)
			return false
		}
		t.Inputs = append(t.Inputs, table.Input{Name: param.Name(), Type: input})
	}
	if t.IgnoreCase && !slices.ContainsFunc(t.Inputs, func(in table.Input) bool { return in.Type.Kind == table.String }) {
		r.addf(t.Settings.IgnoreCaseAt, "ignore_case needs a string input, and %s has none; remove the key", t.Solver)
	}
	if t.Listed {
		return true
	}
	box := c.box(t, r)
	if box != nil {
		t.Domain = box
	}
	return box != nil
}

// checkAnswer fills in the rest of t's schema.
func (c *checker) checkAnswer(t *Table, p *prototype, converter *converter, r *report) {
	settings := t.Settings
	answer, err := converter.convert(p.answer, "answer")
	if err != nil {
		r.addf(settings.Code().At, "%v", err)
		return
	}
	if t.Answer, t.Outside = answer, settings.Outside; t.Outside == "" {
		if t.Outside = table.OutsidePanic; t.Listed && !t.Indexed {
			t.Outside = table.OutsideOK
		}
	}
	switch {
	case t.Outside == table.OutsideOK:
		t.Status = table.BoolStatus
	case t.Outside == table.OutsideError, t.Outside == table.OutsideSolver && t.Fallible:
		t.Status = table.ErrorStatus
	}
	if t.Outside == table.OutsideSolver {
		if err := c.canUse(t.Solver.Package, t.Solver.Name); err != nil {
			r.addf(settings.OutsideAt, `outside = "solver" makes the accessor call %s, but %v; choose another mode, or move the solver`, t.Solver, err)
		}
	}
	entries := 1
	if t.Domain != nil {
		entries = t.Domain.Len()
	}
	size := answer.MinSize().Times(entries)
	if t.Ref && !answer.IsByteArray() { // whose value is in memory only in rows
		if t.Layout = table.Rows; settings.Layout != table.Auto && settings.Layout != table.Rows || t.Layout.CheckSize(size) != nil {
			r.addf(settings.RefAt, "ref needs rows, of up to 1,048,576 values, unless the answer is an array of bytes, and it is %.80s; remove ref, or change the layout or the answer", answer)
			return
		}
	}
	if err := t.Layout.CheckSize(size); err != nil {
		r.addf(settings.At, "%v", err)
	}
}

// checkVerifier takes a nil prototype if only the function is to be found.
func (c *checker) checkVerifier(t *Table, p *prototype, r *report) {
	verify, sig, err := c.findFunc(*t.Settings.Verify)
	if t.Verify = &verify; err == nil && p != nil {
		want := append(slices.Clip(p.params), variable("answer", p.answer))
		if sig.Variadic() || !slices.EqualFunc(slices.Collect(sig.Params().Variables()), want, sameType) ||
			sig.Results().Len() != 1 || !isError(sig.Results().At(0).Type()) {
			err = fmt.Errorf("the verifier %s is a %s; make it a func(%s) error", verify, spell(sig), spellTypes(want))
		} else if Host(t.Funcs()) == nil {
			err = fmt.Errorf("no program can import both %s and %s; move the verifier next to the solver", t.Solver.Package.ImportPath, verify.Package.ImportPath)
		}
	}
	if err != nil {
		r.addf(t.Settings.Verify.At, "%v", err)
	}
}

// hasAnswer reports whether a function returns T or (T, error).
func hasAnswer(sig *types.Signature) bool {
	return sig.Results().Len() == 1 || sig.Results().Len() == 2 && isError(sig.Results().At(1).Type())
}

func sameType(a, b *types.Var) bool { return types.Identical(a.Type(), b.Type()) }

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

func spell(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

func spellTypes(variables []*types.Var) string {
	spellings := make([]string, len(variables))
	for i, v := range variables {
		spellings[i] = spell(v.Type())
	}
	return strings.Join(spellings, ", ")
}
