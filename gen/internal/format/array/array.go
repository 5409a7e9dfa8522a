// Package array stores answers that have an entry for every combination of some dimensions. It chooses how
// they are arranged: as they come, or folded by their symmetries and then put in another order.
package array

import (
	"fmt"
	"strconv"

	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/format/order"
	"example.com/answertable/gen/internal/format/symmetry"
	"example.com/answertable/gen/internal/table"
)

// An Array is such answers, as a file has them.
type Array struct {
	names   []string // of the dimensions
	folding symmetry.Folding
	order   order.Order // of the folded entries; nil for their own
	stored  *table.Values

	nearMiss *symmetry.NearMiss
}

// Plain has the answers as they come. They may be nil, where no file is to store them.
func Plain(answers *table.Values, lengths []int, names []string) *Array {
	return &Array{names: names, folding: symmetry.Folding{Lengths: lengths}, stored: answers}
}

// IsPlain reports whether an entry's place in the file is its number.
func (a *Array) IsPlain() bool { return a.folding.Count() == 1 && a.order.IsNatural() }

// Count is the number of the entries that are stored.
func (a *Array) Count() int { return symmetry.Entries(a.folding.Folded()) }

// Entries returns what the file has to store.
func (a *Array) Entries() lookup.Entries {
	e := lookup.Entries{Count: a.Count(), Answers: a.stored, MayShareRows: true}
	if a.order == nil {
		e.Shape.Axes = axesOf(a.folding.Lengths)
		return e
	}
	e.Shape.Blocks = a.order.Blocks()
	e.Loads = a.folding.Loads() + a.order.Loads(a.folding.Folded())
	e.Tables = a.folding.Tables(a.names)
	e.Tables = append(e.Tables, a.order.Tables(a.folding.Folded(), a.folding.StoredNames(a.names))...)
	return e
}

// axesOf lists the dimensions that have enough values for an answer to follow them.
func axesOf(lengths []int) []encoding.Axis {
	var axes []encoding.Axis
	for i, length := range lengths {
		if length > 2 {
			axes = append(axes, encoding.Axis{Stride: symmetry.Entries(lengths[i+1:]), Period: length})
		}
	}
	return axes
}

// Describe adds the header's lines.
func (a *Array) Describe(h *header.Writer) {
	a.folding.Describe(h)
	a.order.Describe(h)
}

// Read reads those lines, for some dimensions.
func Read(h *header.Reader, lengths []int) (*Array, error) {
	a := new(Array)
	var err error
	if a.folding, err = symmetry.Read(h, lengths); err != nil {
		return nil, err
	}
	a.order, err = order.Read(h, a.Count())
	return a, err
}

// Restore returns an answer for each entry, given those that are stored.
func (a *Array) Restore(stored *table.Values) (*table.Values, error) {
	if err := table.Packed.CheckSize(stored.Size(a.Count())); err != nil {
		return nil, err
	}
	return a.folding.Undo(a.order.Undo(stored))
}

// Remarks tells a user how the answers are arranged. spell names an entry.
func (a *Array) Remarks(spell func(entry int) string) []string {
	var remarks []string
	if count := a.folding.Count(); count > 1 {
		remarks = append(remarks, strconv.Itoa(count)+" symmetries")
	}
	if !a.order.IsNatural() {
		remarks = append(remarks, "reordered")
	}
	if miss := a.nearMiss; miss != nil {
		remarks = append(remarks, fmt.Sprintf("a symmetry fails for only %d entries, the first %s, whose image is %s; "+
			"look for a bug there", miss.Entries, spell(miss.First), spell(miss.Image)))
	}
	return remarks
}

const placeFunc = `
// _place returns where the data has an entry, given its inputs as distances from their least values.
func $name($values int) int {
	$fold
	return $place
}`

// Place is the code for where an entry is stored, given its value in each dimension. One that has a single
// value may have no code.
func (a *Array) Place(w lookup.Writer, values []gocode.Operand) gocode.Operand {
	lengths := a.folding.Lengths
	var terms []gocode.Operand
	var args []gocode.Code
	for i, value := range values {
		if value.Code != nil {
			terms = append(terms, value.Times(symmetry.Entries(lengths[i+1:])))
		}
		if lengths[i] > 1 {
			args = append(args, value.Code)
		}
	}
	if a.IsPlain() {
		return gocode.Sum(terms...)
	}
	return gocode.Primary(gocode.Call(w.HelperFunc("place", a.placeFunc), args...))
}

func (a *Array) placeFunc(w lookup.Writer, name gocode.Code) gocode.Code {
	values := make([]gocode.Operand, len(a.names))
	var params []gocode.Code
	for i, length := range a.folding.Lengths {
		if length > 1 {
			values[i] = gocode.Variable(w.Local("i" + strconv.Itoa(i)))
			params = append(params, values[i].Code)
		}
	}
	return w.Fill(placeFunc, gocode.Holes{
		"name":   name,
		"values": gocode.List(params...),
		"fold":   a.folding.Code(w, values),
		"place":  a.order.Code(w, a.folding.Folded(), values).Code,
	})
}
