package signature

import (
	"errors"
	"go/types"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// checkSolver fills in t's schema. It leaves Inputs empty, or Answer nil, where
// it could not read them.
func (c *checker) checkSolver(t *Table, sig *types.Signature, r *report) {
	at := t.Settings.Solver.At
	if count := sig.Params().Len(); count < 1 || count > table.MaxInputs {
		r.addf(at, "%s has %d parameters; a solver takes 1 to %d inputs", t.Solver, count, table.MaxInputs)
		return
	}
	converter := c.newConverter(t.Solver.Package)
	var box table.Box
	if t.Inputs, box = c.inputs(t.Settings, t.Solver, sig.Params(), converter, r); box != nil {
		t.Domain = box
	}

	results := sig.Results()
	t.Fallible = results.Len() == 2 && isError(results.At(1).Type())
	if results.Len() != 1 && !t.Fallible {
		r.addf(at, "%s returns %s; a solver returns T or (T, error), so put several values in a struct", t.Solver, spell(results))
		return
	}
	answer, err := converter.convert(results.At(0).Type(), "answer")
	if err != nil {
		r.addf(at, "%v", err)
		return
	}
	t.Answer, t.Status = answer, status(t)

	if t.Settings.Outside == table.OutsideSolver {
		if err := c.canUse(t.Solver.Package, t.Solver.Name); err != nil {
			r.addf(t.Settings.OutsideAt, `outside = "solver" makes the accessor call %s, but %v; choose another mode, or move the solver`, t.Solver, err)
		}
	}
	err = box.CheckSize()
	if err != nil {
		r.addf(t.Settings.At, "%v; narrow the ranges", err)
	} else if err := t.Settings.Layout.CheckSize(answer.MinSize().Times(box.Len())); err != nil {
		r.addf(t.Settings.At, "%v", err)
	}
}

func status(t *Table) table.Status {
	switch outside := t.Settings.Outside; {
	case outside == table.OutsideOK:
		return table.BoolStatus
	case outside == table.OutsideError, outside == table.OutsideSolver && t.Fallible:
		return table.ErrorStatus
	default:
		return table.NoStatus
	}
}

func checkVerifier(verify Func, sig, solver *types.Signature) error {
	want := slices.AppendSeq([]*types.Var{}, solver.Params().Variables())
	want = append(want, solver.Results().At(0))
	matches := func(a, b *types.Var) bool { return types.Identical(a.Type(), b.Type()) }
	if !sig.Variadic() && slices.EqualFunc(slices.Collect(sig.Params().Variables()), want, matches) &&
		sig.Results().Len() == 1 && isError(sig.Results().At(0).Type()) {
		return nil
	}
	params := make([]string, len(want))
	for i, param := range want {
		params[i] = spell(param.Type())
	}
	return errors.New("the verifier " + verify.String() + " is a " + spell(sig) + "; make it a func(" + strings.Join(params, ", ") + ") error")
}

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

func spell(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
