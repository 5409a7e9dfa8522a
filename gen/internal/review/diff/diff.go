// Package diff compares tables answer by answer. Layout plays no part.
package diff

import (
	"iter"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// A Status tells what became of a table or an entry.
type Status string

// The statuses.
const (
	Changed Status = "changed"
	Added   Status = "added"
	Removed Status = "removed"
)

// Statuses is the order in which entries are reported.
var Statuses = []Status{Changed, Added, Removed}

// A Table is the difference between two versions of a table.
type Table struct {
	Name     string
	Old, New *table.Table // one is nil for an added or a removed table

	// Entry numbers: in Old for Removed, and otherwise in New.
	entries map[Status][]int32
}

// An Entry is one that differs. Old is nil if it was added, New if removed.
type Entry struct {
	Schema   table.Schema // of the table that Number belongs to
	Number   int
	Old, New *table.Value
}

// Sets compares two sets of tables and returns those that differ, by name.
func Sets(before, after map[string]*table.Table) []*Table {
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(names)
	var diffs []*Table
	for _, name := range slices.Compact(names) {
		if d := Tables(name, before[name], after[name]); d != nil {
			diffs = append(diffs, d)
		}
	}
	return diffs
}

// Tables compares two versions, either of which may be nil. It returns nil if
// they do not differ.
func Tables(name string, before, after *table.Table) *Table {
	d := &Table{Name: name, Old: before, New: after, entries: map[Status][]int32{}}
	record := func(status Status, entry int) { d.entries[status] = append(d.entries[status], int32(entry)) }
	inOld, inNew := matcher(after, before), matcher(before, after)
	for entry := range entries(after) {
		if oldEntry, ok := inOld(entry); !ok {
			record(Added, entry)
		} else if !equal(before.At(oldEntry), after.At(entry)) {
			record(Changed, entry)
		}
	}
	for entry := range entries(before) {
		if _, ok := inNew(entry); !ok {
			record(Removed, entry)
		}
	}
	if len(d.entries) == 0 && !d.SignatureChanged() {
		return nil
	}
	return d
}

// Status tells whether the table itself was added, removed or changed.
func (d *Table) Status() Status {
	switch {
	case d.Old == nil:
		return Added
	case d.New == nil:
		return Removed
	default:
		return Changed
	}
}

// SignatureChanged reports whether both versions exist, with different types.
func (d *Table) SignatureChanged() bool {
	return d.Status() == Changed && d.Old.Signature() != d.New.Signature()
}

// Count is the number of entries with a status.
func (d *Table) Count(status Status) int { return len(d.entries[status]) }

// Entries yields those with a status, in the order of their inputs.
func (d *Table) Entries(status Status) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		inOld := matcher(d.New, d.Old)
		at := func(t *table.Table, entry int) *table.Value {
			value := t.At(entry)
			return &value
		}
		for _, number := range d.entries[status] {
			e := Entry{Number: int(number)}
			if status == Removed {
				e.Schema, e.Old = d.Old.Schema, at(d.Old, e.Number)
			} else {
				e.Schema, e.New = d.New.Schema, at(d.New, e.Number)
			}
			if status == Changed {
				oldEntry, _ := inOld(e.Number)
				e.Old = at(d.Old, oldEntry)
			}
			if !yield(e) {
				return
			}
		}
	}
}

func entries(t *table.Table) int {
	if t == nil {
		return 0
	}
	return t.Inputs.Entries()
}

// matcher finds the entry of to with the same inputs as an entry of from. Inputs
// match by position and value, as in a call, so one may be renamed or widened.
func matcher(from, to *table.Table) func(entry int) (int, bool) {
	alike := func(a, b table.Input) bool { return (a.Type.Kind == table.Bool) == (b.Type.Kind == table.Bool) }
	identical := func(a, b table.Input) bool { return a.Type.Kind == b.Type.Kind && a.Min == b.Min && a.Max == b.Max }
	switch {
	case from == nil || to == nil || !slices.EqualFunc(from.Inputs, to.Inputs, alike):
		return func(int) (int, bool) { return 0, false }
	case slices.EqualFunc(from.Inputs, to.Inputs, identical):
		return func(entry int) (int, bool) { return entry, true }
	}
	return func(entry int) (int, bool) {
		point := from.Inputs.Point(entry)
		for i, in := range from.Inputs {
			if !meansTheSame(point[i], in.Type.Kind, to.Inputs[i].Type.Kind) {
				return 0, false
			}
		}
		return to.Inputs.Entry(point)
	}
}
