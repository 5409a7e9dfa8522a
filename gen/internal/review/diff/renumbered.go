package diff

import (
	"slices"

	"example.com/answertable/gen/internal/table"
)

// IsRenumbering reports whether a value keeps its enum's constant, and only that has another number.
func IsRenumbering(old, current table.Value) bool {
	if !old.Kind().IsInteger() || !current.Kind().IsInteger() {
		return false
	}
	sameName := func(a, b table.Constant) bool { return a.Name == b.Name }
	names := old.Type().NamesFor(old.Word())
	return names != nil && slices.EqualFunc(names, current.Type().NamesFor(current.Word()), sameName)
}

// IsRenumbering is [IsRenumbering] for the two sides.
func (c Change) IsRenumbering() bool {
	return c.Old != nil && c.New != nil && IsRenumbering(*c.Old, *c.New)
}

// HasMovedConstants reports whether a constant of the answers has another number in the new table.
func (d *Comparison) HasMovedConstants() bool {
	if d.Status() != Changed {
		return false
	}
	words := map[string][]uint64{} // by name, which two enums may share
	for _, t := range d.Old.NamedTypes() {
		for _, c := range t.Constants() {
			words[c.Name] = append(words[c.Name], c.Word)
		}
	}
	for _, t := range d.New.NamedTypes() {
		for _, c := range t.Constants() {
			if slices.ContainsFunc(words[c.Name], func(word uint64) bool { return word != c.Word }) {
				return true
			}
		}
	}
	return false
}

// Renumbered tells of the answers that keep a constant while its number changes.
type Renumbered struct {
	Entries int      // that have such a value
	Alone   int      // of those, the ones with no other change
	Values  []Change // the first of each
}

// Renumbered goes through the changed entries, if any constant has moved.
func (d *Comparison) Renumbered() (r Renumbered) {
	if !d.HasMovedConstants() {
		return r
	}
	type value struct {
		typ  *table.Type
		word uint64
	}
	seen := map[value]bool{}
	for e := range d.Entries(Changed) {
		hasRenumbering, hasOther := false, false
		for c := range e.Changes() {
			if !c.IsRenumbering() {
				hasOther = true
				continue
			}
			hasRenumbering = true
			if v := (value{c.Old.Type(), c.Old.Word()}); !seen[v] {
				seen[v] = true
				r.Values = append(r.Values, c)
			}
		}
		if hasRenumbering {
			r.Entries++
		}
		if !hasOther {
			r.Alone++
		}
	}
	return r
}
