package signature

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/table"
)

// A prototype is the Go types of a table, from its solver or from its source.
type prototype struct {
	params  []*types.Var
	answer  types.Type
	lengths []int64 // of a frozen list's dimensions
}

// readPrototype fills in t's functions. It returns nil if it cannot read them.
func (c *checker) readPrototype(t *Checked, r *report) *prototype {
	settings := t.Settings
	var keys source
	if settings.Source != nil {
		var err error
		if keys, err = c.findSource(*settings.Source, settings.IsFrozen()); err != nil {
			r.addf(settings.Source.At, "%v", err)
			return nil
		}
		t.Source = keys.Source
		t.Origin = keys.origin
	}
	if settings.Span != nil {
		return c.prototypeOfSpans(t, keys.holder, r)
	}
	if t.Origin.IsFrozen() {
		p, err := c.prototypeOfSource(t, keys)
		if err != nil {
			r.addf(settings.InputsAt(), "%v", err)
		}
		return p
	}
	solver, sig, err := c.findSolver(*settings.Solver)
	if err != nil {
		r.addf(settings.Solver.At, "%v", err)
		return nil
	}
	t.Solver = &solver
	t.HasHoles = hasHoles(sig)
	t.Fallible = sig.Results().Len() > 1 && isError(sig.Results().At(sig.Results().Len()-1).Type())
	p := &prototype{params: slices.Collect(sig.Params().Variables()), answer: sig.Results().At(0).Type()}
	if t.Origin == table.ListedKeys {
		if err := fitKeys(t, keys.key, p.params); err != nil {
			r.addf(settings.Source.At, "%v", err)
			return nil
		}
	}
	return p
}

func (c *checker) prototypeOfSource(t *Checked, s source) (*prototype, error) {
	if levels := nesting(s.holder); len(levels) > 1 {
		return c.prototypeOfNested(t, levels)
	}
	if t.Origin == table.FrozenList {
		return c.prototypeOfList(t, s.holder)
	}
	if t.IsSplit() {
		return nil, fmt.Errorf("inputs splits the index of a slice or an array, and %s is a map; remove it", t.Source)
	}
	inputs, err := c.inputsOfMap(t, s.key)
	if err != nil {
		return nil, err
	}
	return &prototype{params: inputs, answer: elemOf(s.holder)}, nil
}

// findSolver is findFunc for a function that must have a solver's form.
func (c *checker) findSolver(f config.Func) (Func, *types.Signature, error) {
	solver, sig, err := c.findFunc(f)
	if err != nil {
		return solver, nil, err
	}
	params := slices.Collect(sig.Params().Variables())
	unnamed := slices.IndexFunc(params, func(p *types.Var) bool { return p.Name() == "" || p.Name() == "_" })
	switch {
	case len(params) > table.MaxInputs:
		err = fmt.Errorf("%s has %d parameters; a solver takes up to %d inputs", solver, len(params), table.MaxInputs)
	case !hasAnswer(sig) && !hasHoles(sig):
		err = fmt.Errorf("%s returns %s; a solver returns T or (T, bool), and perhaps an error after that, "+
			"so put several values in a struct", solver, spell(sig.Results()))
	case hasHoles(sig) && len(params) == 0:
		err = fmt.Errorf("%s has no inputs, so its bool cannot tell which of them have answers; return T or (T, error)",
			solver)
	case unnamed >= 0:
		err = fmt.Errorf("parameter %d of %s is unnamed; give it a name, which its range and constants will use",
			unnamed+1, solver)
	}
	return solver, sig, err
}

// checkInputs fills in t's inputs, and its ranges if those are known. It reports
// whether it could read them all.
func (c *checker) checkInputs(t *Checked, p *prototype, converter *converter, r *report) bool {
	for _, param := range p.params {
		input, err := converter.convertInput(param, t.Origin.HasSource())
		if err != nil {
			r.addf(t.Settings.InputsAt(), "%v", err)
			return false
		}
		t.Inputs = append(t.Inputs, table.Input{Name: param.Name(), Type: input})
	}
	if t.IgnoreCase && !t.HasStringInput() {
		r.addf(t.Settings.IgnoreCaseAt, "ignore_case needs a string input, and %s has none; remove the key", t.Code())
	}
	if t.IsSplit() {
		return c.checkSplit(t, p.lengths[0], r)
	}
	if t.Origin == table.FrozenList {
		if err := checkDimensions(t, p.lengths); err != nil {
			r.addf(t.Settings.InputsAt(), "%v", err)
			return false
		}
	}
	if t.Origin.HasSource() {
		return true
	}
	t.Ranges = c.box(t, r)
	return t.Ranges != nil
}

// checkAnswer fills in the rest of t's schema.
func (c *checker) checkAnswer(t *Checked, p *prototype, converter *converter, r *report) {
	settings := t.Settings
	stored := p.answer
	if pointer, ok := p.answer.Underlying().(*types.Pointer); ok {
		stored = pointer.Elem()
		t.ByPointer = true
	}
	answer, err := converter.convert(stored, "answer")
	if err != nil {
		r.addf(settings.Code().At, "%v", err)
		return
	}
	t.Answer = answer
	if t.ByPointer && !t.allowsRows() {
		r.addf(settings.Code().At, "the answer is a pointer, %s, which needs rows, of up to 1,048,576 values; "+
			"have %s give the values themselves, and remove copy from the config", spell(p.answer), t.Code())
		return
	}
	if t.ByPointer && !t.NoCopy {
		r.addf(settings.Code().At, "the answer is a pointer, %s; "+
			"set copy = false, so that lookups return pointers into the table", spell(p.answer))
		return
	}
	t.Outside = cmp.Or(settings.Outside, t.defaultOutside())
	if t.Span != nil && t.Span.Answer == NoPart && t.Outside == table.OutsideOK { // the answer itself tells a miss
		t.Outside = table.OutsideZero
	}
	switch {
	case t.Outside == table.OutsideSolver && t.HasHoles && t.Fallible:
		r.addf(settings.OutsideAt, `outside = "solver" gives the accessor the results of %s, `+
			"and it cannot have three; choose another mode, or drop the solver's error", t.Solver)
	case t.Outside == table.OutsideOK, t.Outside == table.OutsideSolver && t.HasHoles:
		t.Status = table.BoolStatus
	case t.Outside == table.OutsideError, t.Outside == table.OutsideSolver && t.Fallible:
		t.Status = table.ErrorStatus
	}
	if t.Outside == table.OutsideSolver {
		if err := c.canUse(t.Solver.Package, t.Solver.Name); err != nil {
			r.addf(settings.OutsideAt, `outside = "solver" makes the accessor call %s, but %v; `+
				"choose another mode, or move the solver", t.Solver, err)
		}
	}
	checkLayout(t, r)
}

// defaultOutside follows Go: a map reports a missing key, and an index out of range panics.
func (t *Checked) defaultOutside() table.Outside {
	if t.Origin == table.FrozenList || t.Origin == table.Ranges && !t.HasHoles {
		return table.OutsidePanic
	}
	return table.OutsideOK
}

// leastSize is that of the answers, as far as it is known before solving.
func (t *Checked) leastSize() table.Size {
	if t.Ranges == nil || t.HasHoles {
		return t.Answer.MinSize()
	}
	return t.Answer.MinSize().Times(t.Ranges.Len())
}

// allowsRows reports whether neither the config nor the size rules them out.
func (t *Checked) allowsRows() bool {
	return (t.Layout == table.Auto || t.Layout == table.Rows) && table.Rows.CheckSize(t.leastSize()) == nil
}

// checkLayout sets t's layout where only one can serve, and refuses answers that
// cannot fit it.
func checkLayout(t *Checked, r *report) {
	if t.Ranges != nil {
		if err := t.CheckBox(t.Ranges, t.Layout); err != nil {
			r.addf(t.Settings.At, "%v", err)
			return
		}
	}
	switch {
	case !t.NeedsRows():
	case t.allowsRows():
		t.Layout = table.Rows
	case t.SharesMemory():
		r.addf(t.Settings.CopyAt, "copy = false needs rows, of up to 1,048,576 values; "+
			"remove copy, or change the layout or shrink the table")
		return
	default:
		r.addf(t.Settings.RefAt, "ref needs rows, of up to 1,048,576 values, unless the answer is an array of "+
			"bytes, and it is %.80s; remove ref, or change the layout or the answer", t.Answer)
		return
	}
	if err := t.Layout.CheckSize(t.leastSize()); err != nil {
		r.addf(t.Settings.At, "%v", err)
	}
}

// checkVerifier fills in t's verifier. Its type is checked only if t's answer is sound.
func (c *checker) checkVerifier(t *Checked, p *prototype) error {
	verify, sig, err := c.findFunc(*t.Settings.Verify)
	t.Verify = &verify
	if err != nil || t.Answer == nil {
		return err
	}
	want := append(slices.Clip(p.params), variable("answer", p.answer))
	takesThose := !sig.Variadic() && slices.EqualFunc(slices.Collect(sig.Params().Variables()), want, sameType)
	returnsError := sig.Results().Len() == 1 && isError(sig.Results().At(0).Type())
	if !takesThose || !returnsError {
		return fmt.Errorf("the verifier %s is a %s; make it a func(%s) error", verify, spell(sig), spellTypes(want))
	}
	if Host(t.Funcs()) == nil {
		return fmt.Errorf("no program can import both %s and %s; move the verifier next to the solver",
			t.Code().Package.ImportPath, verify.Package.ImportPath)
	}
	return nil
}

// hasAnswer reports whether a function returns T or (T, error).
func hasAnswer(sig *types.Signature) bool {
	return sig.Results().Len() == 1 || sig.Results().Len() == 2 && isError(sig.Results().At(1).Type())
}

// hasHoles reports whether a function returns (T, bool) or (T, bool, error).
func hasHoles(sig *types.Signature) bool {
	results := sig.Results()
	hasThatMany := results.Len() == 2 || results.Len() == 3 && isError(results.At(2).Type())
	return hasThatMany && types.Identical(results.At(1).Type(), types.Typ[types.Bool])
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
