// Package chart draws the numbers in a table: as a plot over one input, or a heat
// map over two. It returns shapes and text, and leaves the markup to a template.
package chart

import (
	"iter"
	"slices"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// A Field is a number or a bool in the answers, or a list of them, whose index then
// counts as one more input.
type Field struct {
	path     []string
	typ      *table.Type
	isList   bool
	inputs   []table.Input
	old, new version // either may be empty
	diff     *diff.Table
}

type version struct {
	*table.Table
	entries iter.Seq[int]
}

// Fields lists what can be drawn of some entries.
func Fields(t *table.Table, entries iter.Seq[int]) []Field {
	return Field{inputs: t.Inputs, new: version{t, entries}}.within(t.Answer)
}

// Differences lists the fields to draw in both versions, those that differ first.
func Differences(d *diff.Table) []Field {
	f := Field{diff: d}
	sameAxis := func(a, b table.Input) bool {
		return a.Type.Kind.IsSigned() == b.Type.Kind.IsSigned() && a.Type.Kind.IsDiscrete()
	}
	if d.Old != nil && (d.New == nil || slices.EqualFunc(d.Old.Inputs, d.New.Inputs, sameAxis)) {
		f.old = version{d.Old, d.Old.Entries()}
	}
	shown := f.old
	if d.New != nil {
		f.new = version{d.New, d.New.Entries()}
		shown = f.new
	}
	f.inputs = shown.Inputs
	var differing, same []Field
	for _, field := range f.within(shown.Answer) {
		differs := false
		for range field.marks {
			differs = true
			break
		}
		if differs {
			differing = append(differing, field)
		} else {
			same = append(same, field)
		}
	}
	return append(differing, same...)
}

// within lists the fields to draw in a type, which is at f's path.
func (f Field) within(t *table.Type) (fields []Field) {
	f.typ = t
	f.isList = t.Kind.IsList()
	if f.isList {
		f.typ = t.Elem
		f.inputs = append(slices.Clip(f.inputs), table.Input{Name: "index", Type: &table.Type{Kind: table.Int}})
	}
	schema := table.Schema{Inputs: f.inputs}
	hasAxes := (len(f.inputs) == 1 || len(f.inputs) == 2) && !schema.HasStringInput() && !schema.HasWholeKey()
	if f.typ.Kind.IsWord() && hasAxes {
		return []Field{f}
	}
	for _, field := range t.Fields {
		inner := f
		inner.path = append(slices.Clip(f.path), field.Name)
		fields = append(fields, inner.within(field.Type)...)
	}
	return fields
}

// A point is a word for each axis.
type point [2]uint64

// in returns the field of an answer, which another version may lack.
func (f Field) in(v table.Value) (table.Value, bool) {
	for _, name := range f.path {
		var ok bool
		if v, ok = v.Named(name, 0); !ok {
			return v, false
		}
	}
	if f.isList {
		return v, v.Kind().IsList() && v.Type().Elem.Kind.IsWord()
	}
	return v, v.Kind().IsWord()
}

func pointOf(key table.Key) (p point) {
	for i := range min(len(key), len(p)) {
		p[i] = key[i].Word
	}
	return p
}

func (f Field) each(v version, visit func(point, table.Value)) {
	if v.Table == nil {
		return
	}
	var key table.Key
	for entry := range v.entries {
		value, ok := f.in(v.At(entry))
		if !ok {
			return
		}
		key = v.Domain.Key(entry, key)
		at := pointOf(key)
		if !f.isList {
			visit(at, value)
			continue
		}
		for i := range value.Len() {
			at[len(key)] = uint64(i)
			visit(at, value.Elem(i))
		}
	}
}

// marks yields the points at which the versions differ, if there are two.
func (f Field) marks(yield func(point) bool) {
	if f.old.Table == nil || f.new.Table == nil {
		return
	}
	var key table.Key
	for _, status := range diff.Statuses {
		for e := range f.diff.Entries(status) {
			key = e.Table.Domain.Key(e.Number, key)
			at := pointOf(key)
			before, after := f.values(e.Old), f.values(e.New)
			for i := range max(len(before), len(after)) {
				if f.isList {
					at[len(key)] = uint64(i)
				}
				differs := i >= len(before) || i >= len(after) || !before[i].Equal(after[i])
				if differs && !yield(at) {
					return
				}
			}
		}
	}
}

// values returns the field's one value in an answer, or those of its list, or none.
func (f Field) values(answer *table.Value) []table.Value {
	if answer == nil {
		return nil
	}
	value, ok := f.in(*answer)
	if !ok {
		return nil
	}
	if !f.isList {
		return []table.Value{value}
	}
	values := make([]table.Value, value.Len())
	for i := range values {
		values[i] = value.Elem(i)
	}
	return values
}
