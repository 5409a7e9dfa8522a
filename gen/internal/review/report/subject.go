package report

import (
	"cmp"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/review/board"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// subjectOf names a run, as in "width(r=U+0300..U+036F, wide=*)".
func subjectOf(d *diff.Comparison, run diff.Run, limit int) string {
	inputs := make([]string, len(run.First))
	for i, in := range run.Table.Inputs {
		inputs[i] = in.Name + "=" + valuesOf(d, run, i, limit)
	}
	return shortenCall(run.Table, run.Table.Name+"("+strings.Join(inputs, ", ")+")", limit)
}

// subjectAt names an entry of t, which is one side of d.
func subjectAt(d *diff.Comparison, t *table.Table, entry, limit int) string {
	run := diff.Run{Entry: diff.Entry{Table: t}, First: t.Domain.Key(entry, nil), Last: t.LastKey(entry)}
	return subjectOf(d, run, limit)
}

// valuesOf spells the values that one input has in a run.
func valuesOf(d *diff.Comparison, run diff.Run, input, limit int) string {
	spell := func(value table.Scalar) string { return spellInput(d, run.Table, input, value, limit) }
	first, last := run.First[input], run.Last[input]
	if first == last {
		return spell(first)
	}
	domain := run.Table.Domain
	if r := domain.Range(input); domain.Listed() == nil && r.Min == first.Word && r.Max == last.Word {
		return "*"
	}
	return spell(first) + ".." + spell(last)
}

// spellInput spells the value of an input of t, which is one side of d. It points out each
// enum in it that the other side names differently. Otherwise a board is one word, unless the limit is 0.
func spellInput(d *diff.Comparison, t *table.Table, input int, value table.Scalar, limit int) string {
	typ := t.Inputs[input].Type
	old, current := typ, typ
	if d.Status() == diff.Changed && len(d.Old.Inputs) == len(d.New.Inputs) {
		old, current = d.Old.Inputs[input].Type, d.New.Inputs[input].Type
	}
	if !typ.IsWhole() {
		return cmp.Or(spellRenumbered(old, current, value), t.SpellScalar(typ, value))
	}
	key := typ.ValueOf(value)
	long := spellWhole(t.Schema, key, old.Leaves(), current.Leaves())
	if limit == 0 || long != t.SpellValue(key) || !diff.AreAlike(typ, current) {
		return long
	}
	return board.Spell(t.Schema, key, current) // whose characters the legend has
}

// legendLines explains the characters of a table's boards, where they need that.
func legendLines(t *table.Table, limit int) []string {
	var legend []string
	for _, in := range t.Inputs {
		for _, meaning := range board.Legend(in.Type) {
			if !slices.Contains(legend, meaning) {
				legend = append(legend, meaning)
			}
		}
	}
	if legend == nil || limit == 0 {
		return nil
	}
	return []string{"in a board, " + strings.Join(legend, ", ")}
}

// spellWhole is spellInput for a whole key, given the types of its leaves on each side.
func spellWhole(schema table.Schema, key table.Value, old, current []table.Leaf) string {
	if len(old) != len(current) {
		return schema.SpellValue(key)
	}
	notation := schema.Notation()
	spellPlainly := notation.Word
	next := 0
	notation.Word = func(leaf table.Value) string {
		renumbered := spellRenumbered(old[next].Type, current[next].Type, leaf.Scalar())
		next++
		return cmp.Or(renumbered, spellPlainly(leaf))
	}
	return notation.Spell(key)
}

// spellRenumbered spells a value as in "1 (was Drill, now Saw)", if either name has
// another number on the other side. Otherwise it returns "".
func spellRenumbered(old, current *table.Type, value table.Scalar) string {
	if !hasMoved(value, old, current) && !hasMoved(value, current, old) {
		return ""
	}
	var names []string
	if old.NamesFor(value.Word) != nil {
		names = append(names, "was "+old.Spell(value))
	}
	if current.NamesFor(value.Word) != nil {
		names = append(names, "now "+current.Spell(value))
	}
	return current.Kind.Format(value.Word) + " (" + strings.Join(names, ", ") + ")"
}

// hasMoved reports whether the name that one enum has for a value means another in a second.
func hasMoved(value table.Scalar, from, to *table.Type) bool {
	if from.NamesFor(value.Word) == nil || to.Constants() == nil {
		return false
	}
	meant, err := to.ParseInput(from.Spell(value))
	return err == nil && meant != value
}

// shortenCall cuts an entry's name only where a string can make it of any length. A board
// is never cut, since its neighbours differ from it in their last cells.
func shortenCall(t *table.Table, call string, limit int) string {
	if t.HasStringInput() {
		call, _ = abridge(call, "", limit)
	}
	return call
}

// entryName names an entry of one table, in a summary or on a page.
func entryName(t *table.Table, entry, limit int) string {
	return subjectAt(&diff.Comparison{New: t}, t, entry, limit)
}
