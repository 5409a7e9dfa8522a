package signature

import (
	"errors"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/layout"
	"example.com/answertable/gen/internal/table"
)

// checkSolver fills in t's schema. It leaves Inputs empty, or Answer nil, where
// it could not read them.
func (c *checker) checkSolver(t *Table, sig *types.Signature) {
	problemf := func(at config.Place, format string, args ...any) {
		c.cfg.Problems.Addf(at, "table %s: %s", t.Schema.Name, fmt.Sprintf(format, args...))
	}
	at := t.Config.Solver.At
	if count := sig.Params().Len(); count < 1 || count > table.MaxInputs {
		problemf(at, "%s has %d parameters; a solver takes 1 to %d inputs", t.Solver, count, table.MaxInputs)
		return
	}
	converter := c.newConverter(t.Solver.Package)
	t.Schema.Inputs = checkInputs(t, sig.Params(), converter, problemf)

	results := sig.Results()
	t.Fallible = results.Len() == 2 && isError(results.At(1).Type())
	if results.Len() != 1 && !t.Fallible {
		problemf(at, "%s returns %s; a solver returns T or (T, error), so put several values in a struct", t.Solver, spell(results))
		return
	}
	answer, err := converter.convert(results.At(0).Type(), "answer")
	if err != nil {
		problemf(at, "%v", err)
		return
	}
	t.Schema.Answer, t.Schema.Status = answer, status(t)

	if t.Config.Outside == config.OutsideSolver {
		if err := c.out.CanCall(t.Solver, false); err != nil {
			problemf(t.Config.OutsideAt, `outside = "solver" makes the accessor call %s, but %v; choose another mode, or move the solver`, t.Solver, err)
		}
	}
	err = t.Schema.Inputs.CheckSize()
	if err != nil {
		problemf(t.Config.At, "%v; narrow the ranges", err)
	} else if err := layout.CheckSize(answer.MinSize().Times(t.Schema.Inputs.Entries()), t.Config.Layout); err != nil {
		problemf(t.Config.At, "%v", err)
	}
}

func status(t *Table) table.Status {
	switch outside := t.Config.Outside; {
	case outside == config.OutsideOK:
		return table.BoolStatus
	case outside == config.OutsideError, outside == config.OutsideSolver && t.Fallible:
		return table.ErrorStatus
	default:
		return table.NoStatus
	}
}

func checkInputs(t *Table, params *types.Tuple, converter *converter, problemf func(config.Place, string, ...any)) table.Inputs {
	at := t.Config.Solver.At
	var names []string
	for param := range params.Variables() {
		if names = append(names, param.Name()); param.Name() == "" || param.Name() == "_" {
			problemf(at, "parameter %d of %s is unnamed; give it a name, which its range and constants will use", len(names), t.Solver)
			return nil
		}
	}
	incomplete := t.Config.Incomplete
	for _, r := range t.Config.Ranges {
		if !slices.Contains(names, r.Param) {
			problemf(r.At, "%s has no parameter %q; %s", t.Solver, r.Param, suggest.Remedy(r.Param, names))
			incomplete = true
		}
	}
	var inputs table.Inputs
	for param := range params.Variables() {
		in := table.Input{Name: param.Name()}
		var err error
		if in.Type, err = converter.convertInput(param); err != nil {
			problemf(at, "%v", err)
			continue
		}
		kind := in.Type.Kind
		switch r := rangeOf(t.Config, in.Name); {
		case r != nil:
			if in.Min, err = r.Min.Word(kind); err == nil {
				in.Max, err = r.Max.Word(kind)
			}
			if err != nil {
				problemf(r.At, "input %s: %v; change the range or the parameter's type", in.Name, err)
				continue
			}
		case incomplete:
			continue
		case hasDefaultRange(kind):
			in.Min, in.Max = kind.Limits()
		default:
			problemf(t.Config.At, `parameter %s of %s has no range; add one, as in inputs.%[1]s = "0..100"`, in.Name, t.Solver)
			continue
		}
		inputs = append(inputs, in)
	}
	if len(inputs) < params.Len() {
		return nil
	}
	return inputs
}

func rangeOf(t *config.Table, param string) *config.Range {
	if i := slices.IndexFunc(t.Ranges, func(r config.Range) bool { return r.Param == param }); i >= 0 {
		return &t.Ranges[i]
	}
	return nil
}

func hasDefaultRange(k table.Kind) bool { return k.Bits() <= 16 }

// declareDefaultRanges gives the loader the constants of inputs that cover their
// whole type, and reports whether there were any.
func (c *checker) declareDefaultRanges() (found bool) {
	for _, t := range c.cfg.Tables {
		solver, sig, err := c.find(t.Solver)
		if err != nil {
			continue // reported with the rest
		}
		for param := range sig.Params().Variables() {
			in, err := c.newConverter(solver.Package).convertInput(param)
			if err == nil && in.Kind.IsInteger() && hasDefaultRange(in.Kind) && rangeOf(t, param.Name()) == nil {
				least, greatest := in.Kind.Limits()
				c.loader.declareRange(t.Name, param.Name(), in.Kind.Number(least), in.Kind.Number(greatest))
				found = true
			}
		}
	}
	return found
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
