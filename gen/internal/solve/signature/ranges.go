package signature

import (
	"go/types"
	"math/big"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/table"
)

// rangeConstants holds the constants that each output package is going to have.
type rangeConstants map[*gotool.Package]map[string]*big.Int

func (rc rangeConstants) add(output *gotool.Package, schema table.Schema, box table.Box) {
	if rc[output] == nil {
		rc[output] = map[string]*big.Int{}
	}
	for _, d := range (table.API{Schema: schema}).Declarations() {
		if d.Role <= table.MaxRole {
			rc[output][d.Name] = box[d.Input].Kind.Number(d.Bound(box))
		}
	}
}

// ranges reads a table's inputs alone. Its mistakes are reported with the rest.
func (c *checker) ranges(settings *config.Table) ([]table.Input, table.Box) {
	solver, sig, err := c.findFunc(settings.Solver)
	if err != nil {
		return nil, nil
	}
	return c.inputs(settings, solver, sig.Params(), c.newConverter(solver.Package), &report{})
}

// inputs returns nil if it cannot read them all.
func (c *checker) inputs(settings *config.Table, solver Func, params *types.Tuple, converter *converter, r *report) ([]table.Input, table.Box) {
	at := settings.Solver.At
	var names []string
	for param := range params.Variables() {
		if names = append(names, param.Name()); param.Name() == "" || param.Name() == "_" {
			r.addf(at, "parameter %d of %s is unnamed; give it a name, which its range and constants will use", len(names), solver)
			return nil, nil
		}
	}
	incomplete := settings.Incomplete
	for _, given := range settings.Ranges {
		if !slices.Contains(names, given.Param) {
			r.addf(given.At, "%s has no parameter %q; %s", solver, given.Param, suggest.Remedy(given.Param, names))
			incomplete = true
		}
	}
	inputs, box := []table.Input{}, table.Box{}
	for param := range params.Variables() {
		in := table.Input{Name: param.Name()}
		var err error
		if in.Type, err = converter.convertInput(param); err != nil {
			r.addf(at, "%v", err)
			continue
		}
		kind := in.Type.Kind
		span := table.Range{Kind: kind}
		switch i := slices.IndexFunc(settings.Ranges, func(given config.Range) bool { return given.Param == in.Name }); {
		case i >= 0:
			given := settings.Ranges[i]
			if span.Min, err = given.Min.Word(kind); err == nil {
				span.Max, err = given.Max.Word(kind)
			}
			if err != nil {
				r.addf(given.At, "input %s: %v; change the range or the parameter's type", in.Name, err)
				continue
			}
		case incomplete:
			continue
		case kind.Bits() <= 16:
			span.Min, span.Max = kind.Limits()
		default:
			r.addf(settings.At, `parameter %s of %s has no range; add one, as in inputs.%[1]s = "0..100"`, in.Name, solver)
			continue
		}
		inputs, box = append(inputs, in), append(box, span)
	}
	if len(inputs) < params.Len() {
		return nil, nil
	}
	return inputs, box
}
