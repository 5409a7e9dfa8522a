// Package diff compares tables answer by answer. How they are stored plays no part.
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

// A Comparison is the difference between two versions of a table.
type Comparison struct {
	Name     string
	Dir      string       // set by a report that covers several
	Old, New *table.Table // one is nil for an added or a removed table

	// Notes tell what differs apart from the entries.
	Notes []Note

	// OldPart and NewPart are the entries that are compared, or nil for all.
	OldPart, NewPart iter.Seq[int]

	changed, added, removed pairs
}

// An Entry is one that differs. Old is nil if it was added, New if removed.
type Entry struct {
	Table    *table.Table // that Number belongs to: the old one only if it was removed
	Number   int
	Old, New *table.Value
}

// Sets compares two sets of tables, in the order of their names.
func Sets(before, after map[string]*table.Table) []*Comparison {
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(names)
	var diffs []*Comparison
	for _, name := range slices.Compact(names) {
		diffs = append(diffs, Compare(name, before[name], after[name]))
	}
	return diffs
}

// Compare compares two versions, either of which may be nil.
func Compare(name string, before, after *table.Table) *Comparison {
	d := &Comparison{Name: name, Old: before, New: after}
	if d.Status() == Changed {
		d.Old, d.New = table.CutAlike(withFieldsLike(before, after), after)
	}
	order := keyOrder(d.Old, d.New)
	if order == nil && before.Answer.Kind.IsWord() && before.Answer.Kind == after.Answer.Kind {
		d.compareWords()
	} else {
		d.compareEntries(order)
	}
	if d.Status() == Changed {
		d.addNotes(before.Signature())
	}
	return d
}

// IsEmpty reports whether the two versions are the same.
func (d *Comparison) IsEmpty() bool {
	return d.changed.count+d.added.count+d.removed.count == 0 && d.Status() == Changed && d.Notes == nil
}

func (d *Comparison) compareEntries(order func(i, j int) int) {
	olds, news := entries(d.Old), entries(d.New)
	// Both domains are in ascending order, so one walk matches them up.
	for i, j := 0, 0; i < olds || j < news; {
		var first int // negative if the old entry comes first
		switch {
		case j == news:
			first = -1
		case i == olds:
			first = 1
		case order != nil:
			first = order(i, j)
		}
		switch {
		case first < 0:
			d.removed.add(pair{i, i})
			i++
		case first > 0:
			d.added.add(pair{j, j})
			j++
		default:
			if !d.Old.At(i).Equal(d.New.At(j)) {
				d.changed.add(pair{i, j})
			}
			i, j = i+1, j+1
		}
	}
}

// BatchSize is how many words are read at a time, which stay in the CPU's first cache.
const BatchSize = 1 << 10

// compareWords is the quick way for the largest tables, whose answers are plain numbers.
func (d *Comparison) compareWords() {
	var olds, news [BatchSize]uint64
	kind, total := d.New.Answer.Kind, d.New.Domain.Len()
	for first := 0; first < total; first += BatchSize {
		count := min(BatchSize, total-first)
		table.Read(d.Old.Answers.Words, kind, first, olds[:count])
		table.Read(d.New.Answers.Words, kind, first, news[:count])
		for i := range count {
			if olds[i] != news[i] {
				d.changed.add(pair{first + i, first + i})
			}
		}
	}
}

// keyOrder compares the key of an old entry with that of a new one. Inputs match
// by position and value, as in a call, so one may be renamed or widened. It is nil if both
// have the same ranges.
func keyOrder(before, after *table.Table) func(i, j int) int {
	alike := func(a, b table.Input) bool { return AreAlike(a.Type, b.Type) }
	if before == nil || after == nil || !slices.EqualFunc(before.Inputs, after.Inputs, alike) {
		return func(int, int) int { return -1 }
	}
	olds, news := before.Domain.Listed(), after.Domain.Listed()
	if olds != nil && news != nil {
		return func(i, j int) int { return table.CompareKeys(olds, i, news, j) }
	}
	haveSameRanges := olds == nil && news == nil
	for input := range before.Inputs {
		haveSameRanges = haveSameRanges && before.Domain.Range(input) == after.Domain.Range(input)
	}
	if haveSameRanges {
		return nil
	}
	var a, b table.Key
	return func(i, j int) int {
		a, b = before.Domain.Key(i, a), after.Domain.Key(j, b)
		for n := range a {
			if order := a[n].Compare(before.Inputs[n].Type.Kind, b[n], after.Inputs[n].Type.Kind); order != 0 {
				return order
			}
		}
		return 0
	}
}

// AreAlike reports whether the values of two inputs can be compared.
func AreAlike(a, b *table.Type) bool {
	switch {
	case a.Kind != b.Kind:
		return a.Kind.IsInteger() && b.Kind.IsInteger()
	case a.Kind == table.Array:
		return a.Len == b.Len && AreAlike(a.Elem, b.Elem)
	}
	return slices.EqualFunc(a.Fields, b.Fields, func(f, g table.Field) bool { return AreAlike(f.Type, g.Type) })
}

func entries(t *table.Table) int {
	if t == nil {
		return 0
	}
	return t.Domain.Len()
}

// Status tells whether the table itself was added, removed or changed.
func (d *Comparison) Status() Status {
	switch {
	case d.Old == nil:
		return Added
	case d.New == nil:
		return Removed
	default:
		return Changed
	}
}

func (d *Comparison) pairs(status Status) pairs {
	switch status {
	case Added:
		return d.added
	case Removed:
		return d.removed
	default:
		return d.changed
	}
}

// Count is the number of entries with a status.
func (d *Comparison) Count(status Status) int { return d.pairs(status).count }

// Entries yields those with a status, in the order of their inputs.
func (d *Comparison) Entries(status Status) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		list := d.pairs(status)
		for i := range list.count {
			if !yield(d.entry(status, list.at(i))) {
				return
			}
		}
	}
}

// A Stretch is Count neighbouring entries, from one of the old table's and one of the new's on.
type Stretch struct{ Old, New, Count int }

// Stretches yields the entries with a status, in the order of their inputs.
func (d *Comparison) Stretches(status Status) iter.Seq[Stretch] {
	return func(yield func(Stretch) bool) {
		segments := d.pairs(status).segments
		for n, s := range segments {
			end := d.Count(status)
			if n+1 < len(segments) {
				end = int(segments[n+1].start)
			}
			if !yield(Stretch{Old: int(s.old), New: int(s.new), Count: end - int(s.start)}) {
				return
			}
		}
	}
}

func (d *Comparison) entry(status Status, at pair) (e Entry) {
	if status != Added {
		old := d.Old.At(at.old)
		e = Entry{Table: d.Old, Number: at.old, Old: &old}
	}
	if status != Removed {
		current := d.New.At(at.new)
		e = Entry{Table: d.New, Number: at.new, Old: e.Old, New: &current}
	}
	return e
}
