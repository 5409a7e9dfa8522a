package diff

import (
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// A Note is something other than an entry that changes lookups.
type Note struct {
	What     string // "signature", "constants", "outside" or "build"
	Old, New string
}

// addNotes takes the old table's signature, from before its fields were put in the new one's order.
func (d *Comparison) addNotes(oldSignature string) {
	add := func(what, old, current string) {
		if old != current {
			d.Notes = append(d.Notes, Note{What: what, Old: old, New: current})
		}
	}
	add("signature", oldSignature, d.New.Signature())
	old, current := d.movedConstants()
	add("constants", strings.Join(old, ", "), strings.Join(current, ", "))
	if d.Old.Behaviour == nil || d.New.Behaviour == nil {
		return
	}
	// Where the signature or the entries tell of another outside, once is enough.
	if then, now := d.Old.Behaviour.Outside, d.New.Behaviour.Outside; then != "" && now != "" &&
		d.Old.Status == d.New.Status {
		add("outside", string(then), string(now))
	}
	add("build", strconv.Quote(d.Old.Behaviour.Build), strconv.Quote(d.New.Behaviour.Build))
}

// movedConstants spells, for each side, those that have another number, as in "White=0". It passes over
// the enums of answers, where the entries tell of them.
func (d *Comparison) movedConstants() (old, current []string) {
	inputs := table.Schema{Inputs: d.Old.Inputs, Answer: &table.Type{}}
	types := d.Old.NamedTypes()
	if d.Renumbered().Entries > 0 {
		types = inputs.NamedTypes()
	}
	later := map[string]*table.Type{}
	for _, t := range d.New.NamedTypes() {
		later[t.String()] = t
	}
	for _, t := range types {
		now := later[t.String()]
		if now == nil { // which the signature tells
			continue
		}
		byName := map[string]table.Constant{}
		for _, c := range now.Constants() {
			byName[c.Name] = c
		}
		for _, c := range t.Constants() {
			if successor, ok := byName[c.Name]; ok && successor.Word != c.Word {
				old = append(old, c.Name+"="+t.Kind.Format(c.Word))
				current = append(current, successor.Name+"="+now.Kind.Format(successor.Word))
			}
		}
	}
	return old, current
}
