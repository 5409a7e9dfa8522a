package signature

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/table"
)

// addRanges adds a table's range constants. It reads the inputs alone, and leaves
// their mistakes to be reported with the rest.
func (c *checker) addRanges(constants usercode.Constants, settings *config.Table) {
	if settings.Source != nil && settings.Params == nil {
		return
	}
	t := c.newTable(settings)
	ignored := new(report)
	p := c.readPrototype(t, ignored)
	if p == nil {
		return
	}
	for _, given := range settings.Ranges {
		c.evaluate(given.Min, t.Code().Package) // now, while there are no generated constants
		c.evaluate(given.Max, t.Code().Package)
	}
	if ok := c.checkInputs(t, p, c.newConverter(t.Code().Package), ignored); !ok {
		return
	}
	if constants[c.output] == nil {
		constants[c.output] = map[string]*big.Int{}
	}
	for _, d := range t.Declarations() {
		if d.Role.IsBound() {
			constants[c.output][d.Name] = t.Inputs[d.Input].Type.Kind.Number(d.Bound(t.Ranges))
		}
	}
}

// box returns the ranges of a table's inputs, or nil if it cannot read them all.
func (c *checker) box(t *Checked, r *report) table.Box {
	names := make([]string, len(t.Inputs))
	for i, in := range t.Inputs {
		names[i] = in.Name
	}
	owner := t.Code().String()
	if t.Settings.Params != nil {
		owner = "params"
	}

	ranges := t.Settings.Ranges
	incomplete := t.Settings.Incomplete
	for _, given := range ranges {
		if !slices.Contains(names, given.Param) {
			r.addf(given.At, "%s has no parameter %q; %s", owner, given.Param, suggest.Remedy(given.Param, names))
			incomplete = true
		}
	}
	box := table.Box{}
	for _, in := range t.Inputs {
		values := table.Range{Kind: in.Type.Kind}
		switch i := slices.IndexFunc(ranges, func(given config.Range) bool { return given.Param == in.Name }); {
		case i >= 0:
			var err error
			if values, err = c.bounds(ranges[i], values.Kind, t.Code().Package); err != nil {
				r.addf(ranges[i].At, "input %s: %v", in.Name, err)
				continue
			}
		case incomplete:
			continue
		case values.Kind.Bits() <= 16:
			values.Min, values.Max = values.Kind.Limits()
		default:
			r.addf(t.Settings.At, `parameter %s of %s has no range; add one, as in inputs.%[1]s = "0..100"`,
				in.Name, owner)
			continue
		}
		box = append(box, values)
	}
	if len(box) < len(t.Inputs) {
		return nil
	}
	if err := table.CheckEntries(box.Entries()); err != nil {
		r.addf(t.Settings.At, "%v; %s", err, table.NarrowOrSpan)
		return nil
	}
	return box
}

func (c *checker) bounds(given config.Range, kind table.Kind, solver *gotool.Package) (table.Range, error) {
	least, greatest := c.evaluate(given.Min, solver), c.evaluate(given.Max, solver)
	if err := cmp.Or(least.err, greatest.err); err != nil {
		return table.Range{}, err
	}
	first, firstErr := least.Word(kind)
	last, lastErr := greatest.Word(kind)
	if err := cmp.Or(firstErr, lastErr); err != nil {
		return table.Range{}, fmt.Errorf("%w; change the range or the parameter's type", err)
	}
	if kind.Less(last, first) {
		return table.Range{}, fmt.Errorf("%s..%s is %s..%s, which runs backwards; swap the ends",
			given.Min, given.Max, least, greatest)
	}
	return table.Range{Kind: kind, Min: first, Max: last}, nil
}
