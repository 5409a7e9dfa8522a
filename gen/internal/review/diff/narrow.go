package diff

import (
	"iter"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// Within returns the difference among the entries that are wanted on either side.
func (d *Comparison) Within(wantsOld, wantsNew func(entry int) bool) *Comparison {
	keep := func(all pairs, wants func(pair) bool) (kept pairs) {
		for i := range all.count {
			if p := all.at(i); wants(p) {
				kept.add(p)
			}
		}
		return kept
	}
	partOf := func(t *table.Table, wants func(int) bool) iter.Seq[int] {
		var part []int32 // since a summary goes through it several times
		for entry := range entries(t) {
			if wants(entry) {
				part = append(part, int32(entry))
			}
		}
		return func(yield func(int) bool) {
			for _, entry := range part {
				if !yield(int(entry)) {
					return
				}
			}
		}
	}
	part := *d
	part.changed = keep(d.changed, func(p pair) bool { return wantsOld(p.old) || wantsNew(p.new) })
	part.added = keep(d.added, func(p pair) bool { return wantsNew(p.new) })
	part.removed = keep(d.removed, func(p pair) bool { return wantsOld(p.old) })
	part.OldPart, part.NewPart = partOf(d.Old, wantsOld), partOf(d.New, wantsNew)
	return &part
}

// HasField reports whether the answers of either side have a field at a path of names.
func (d *Comparison) HasField(path []string) bool {
	return d.Old != nil && hasField(d.Old.Answer, path) || d.New != nil && hasField(d.New.Answer, path)
}

func hasField(t *table.Type, path []string) bool {
	switch {
	case len(path) == 0:
		return true
	case t.Elem != nil:
		return hasField(t.Elem, path)
	}
	return slices.ContainsFunc(t.Fields, func(f table.Field) bool {
		return f.Name == path[0] && hasField(f.Type, path[1:])
	})
}

// OfFields returns the difference in the fields at some paths.
func (d *Comparison) OfFields(paths [][]string) *Comparison {
	narrow := func(t *table.Table) *table.Table {
		if t == nil {
			return nil
		}
		narrowed := *t
		narrowed.Answers = withOnly(t.Answers, paths)
		narrowed.Answer = narrowed.Answers.Type
		return &narrowed
	}
	part := Compare(d.Name, narrow(d.Old), narrow(d.New))
	part.Dir = d.Dir
	part.Notes = d.Notes
	return part
}

// withOnly returns the values without the fields that are on none of the paths.
func withOnly(values *table.Values, paths [][]string) *table.Values {
	if slices.ContainsFunc(paths, func(path []string) bool { return len(path) == 0 }) {
		return values
	}
	kept, typ := *values, *values.Type
	kept.Type = &typ
	if values.Elem != nil {
		kept.Elem = withOnly(values.Elem, paths)
		typ.Elem = kept.Elem.Type
	}

	kept.Fields, typ.Fields = nil, nil
	for i, field := range values.Type.Fields {
		var beneath [][]string
		for _, path := range paths {
			if path[0] == field.Name {
				beneath = append(beneath, path[1:])
			}
		}
		if beneath != nil {
			inner := withOnly(values.Fields[i], beneath)
			kept.Fields = append(kept.Fields, inner)
			typ.Fields = append(typ.Fields, table.Field{Name: field.Name, Type: inner.Type})
		}
	}
	return &kept
}
