package chart

import (
	"slices"
	"strings"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// A field is a number or a bool in the answers, or a list of them.
type field struct {
	View
	path   []string
	typ    *table.Type
	isList bool
	inputs []table.Input // of its axes
}

// fieldAt takes a path such as ".Moves[]". It fails for a string, and for all that lies deeper in a list.
func (v View) fieldAt(path string) (f field, ok bool) {
	f = field{View: v, typ: v.shown().Answer}
	path, f.isList = strings.CutSuffix(path, "[]")
	f.path = strings.Split(path, ".")[1:]
	for _, name := range f.path {
		i := slices.IndexFunc(f.typ.Fields, func(field table.Field) bool { return field.Name == name })
		if i < 0 {
			return f, false
		}
		f.typ = f.typ.Fields[i].Type
	}
	for _, input := range v.free {
		f.inputs = append(f.inputs, v.shown().Inputs[input])
	}
	if f.isList != f.typ.Kind.IsList() {
		return f, false
	}
	if f.isList {
		f.typ = f.typ.Elem
		f.inputs = append(f.inputs, table.Input{Name: "index", Type: &table.Type{Kind: table.Int}})
	}
	return f, f.typ.Kind.IsWord() && !strings.Contains(path, "[]")
}

// A point is a word for each axis.
type point [MaxAxes]uint64

// An extent is a point, and how much further it reaches along the first axis, as a span does.
type extent struct {
	point
	further uint64
}

// in returns the field of an answer, which another version may lack.
func (f field) in(v table.Value) (table.Value, bool) {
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

// extentOf takes an entry of t with its key.
func (f field) extentOf(t *table.Table, entry int, key table.Key) (e extent) {
	for axis, input := range f.free {
		e.point[axis] = key[input].Word
	}
	if spans := t.Spans(); spans != nil {
		e.further = spans.At(entry).Max - spans.At(entry).Min
	}
	return e
}

func (f field) each(v version, visit func(extent, table.Value)) {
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
		at := f.extentOf(v.Table, entry, key)
		if !f.isList {
			visit(at, value)
			continue
		}
		for i := range value.Len() {
			at.point[len(f.free)] = uint64(i)
			visit(at, value.Elem(i))
		}
	}
}

// marks yields the points at which the versions differ, if there are two.
func (f field) marks(yield func(extent) bool) {
	if f.old.Table == nil || f.new.Table == nil {
		return
	}
	var key table.Key
	for _, status := range diff.Statuses {
		for e := range f.diff.Entries(status) {
			key = e.Table.Domain.Key(e.Number, key)
			at := f.extentOf(e.Table, e.Number, key)
			before, after := f.values(e.Old), f.values(e.New)
			for i := range max(len(before), len(after)) {
				if f.isList {
					at.point[len(f.free)] = uint64(i)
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
func (f field) values(answer *table.Value) []table.Value {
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
