// Package summary sums up the answers of a table, and how they changed: for each field, its
// extremes, how often each value comes, and the kinds of change, with where each lies.
package summary

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// A Field is a number, a bool or a string in one version's answers. The elements of a list are
// taken together.
type Field struct {
	Path  string // such as ".Moves[].To"; empty for the whole answer
	Table *table.Table
	Type  *table.Type

	route   []*table.Values // from the answers down to its own values
	entries iter.Seq[int]   // nil for all
}

// Fields lists those of some entries, or of all if entries is nil.
func Fields(t *table.Table, entries iter.Seq[int]) []Field {
	return appendFields(nil, Field{Table: t, entries: entries}, t.Answers)
}

// appendFields appends those within values, which f leads to.
func appendFields(fields []Field, f Field, values *table.Values) []Field {
	f.route = append(slices.Clip(f.route), values)
	f.Type = values.Type
	path := f.Path
	switch {
	case values.Elem != nil:
		f.Path = path + "[]"
		return appendFields(fields, f, values.Elem)
	case f.Type.Kind != table.Struct:
		return append(fields, f)
	}
	for i, inner := range values.Fields {
		f.Path = path + "." + values.Type.Fields[i].Name
		fields = appendFields(fields, f, inner)
	}
	return fields
}

// InList reports whether an entry may have any number of the field's values.
func (f Field) InList() bool { return strings.Contains(f.Path, "[]") }

// Labels returns the constants of the field's type, if the table also has plain numbers there.
func (f Field) Labels() []table.Constant {
	if f.Type.Constants() == nil || f.Type.Name.IsFlags {
		return nil
	}
	named := uint64(0) // a word that is known to be
	for words := range table.Batches(f.route[len(f.route)-1].Words, f.Type.Kind) {
		for i, word := range words {
			if i > 0 && word == named {
				continue
			}
			if _, ok := f.Type.ConstantFor(word); !ok {
				return f.Type.Constants()
			}
			named = word
		}
	}
	return nil
}

// Measure is the type of what is counted: the field's, or for a string that of its length.
func (f Field) Measure() *table.Type {
	if f.Type.Kind == table.String {
		return &table.Type{Kind: table.Int}
	}
	return f.Type
}

// A batch is some of a field's values, as words.
type batch struct {
	words []uint64
	entry int // that has the first
	step  int // from one word's entry to the next's: 1, or 0 within a list
}

// each visits all the field's values in the order of their entries.
func (f Field) each(visit func(batch)) {
	r := reader{Field: f, visit: visit, buffer: make([]uint64, diff.BatchSize)}
	if f.entries == nil {
		r.read(0, 0, f.Table.Domain.Len(), batch{step: 1})
		return
	}
	for entry := range f.entries {
		r.read(0, entry, 1, batch{entry: entry})
	}
}

type reader struct {
	Field
	visit  func(batch)
	buffer []uint64
}

// read visits what is within count values at a depth of the route. at tells their entries.
func (r reader) read(depth, first, count int, at batch) {
	values := r.route[depth]
	switch kind := values.Type.Kind; {
	case kind == table.Struct:
		r.read(depth+1, first, count, at)
	case kind.IsList():
		for i := range count {
			list := values.At(first + i)
			r.read(depth+1, list.Start(), list.Len(), batch{entry: at.entry + i*at.step})
		}
	case kind == table.String:
		r.readWords(values.Len, table.Uint32, first, count, at)
	default:
		r.readWords(values.Words, kind, first, count, at)
	}
}

func (r reader) readWords(c table.Column, kind table.Kind, first, count int, at batch) {
	for done := 0; done < count; done += len(at.words) {
		at.words = r.buffer[:min(len(r.buffer), count-done)]
		table.Read(c, kind, first+done, at.words)
		r.visit(at)
		at.entry += len(at.words) * at.step
	}
}

// EachValue visits each of the field's values, or each string's length, as the nearest float64.
func (f Field) EachValue(visit func(x float64)) {
	kind := f.Measure().Kind
	f.each(func(b batch) {
		for _, word := range b.words {
			visit(NumberOf(kind, word))
		}
	})
}

// Compare orders two numbers or bools by their meaning. A NaN comes after all else.
func Compare(a, b table.Value) int {
	if !a.Kind().IsFloat() && !b.Kind().IsFloat() {
		return a.Compare(b)
	}
	return -cmp.Compare(-Number(a), -Number(b))
}

// Number is the nearest float64 to a number or a bool.
func Number(v table.Value) float64 { return NumberOf(v.Kind(), v.Word()) }

// NumberOf is Number for a word of a kind.
func NumberOf(kind table.Kind, word uint64) float64 {
	switch {
	case kind.IsFloat():
		return kind.Float(word)
	case kind.IsSigned():
		return float64(int64(word))
	}
	return float64(word)
}
