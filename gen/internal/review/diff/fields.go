package diff

import (
	"slices"

	"example.com/answertable/gen/internal/table"
)

// withFieldsLike returns an old table with the fields of its whole keys in the order that the new one has,
// and its entries sorted by that. Fields that were renamed keep their places.
func withFieldsLike(old, current *table.Table) *table.Table {
	if !old.HasWholeKey() || len(old.Inputs) != len(current.Inputs) {
		return old
	}
	keys := slices.Clone(old.Domain.Listed())
	reordered := *old
	reordered.Inputs = slices.Clone(old.Inputs)
	for i := range keys {
		keys[i] = inOrderOf(keys[i], current.Inputs[i].Type)
		reordered.Inputs[i].Type = keys[i].Type
	}
	if slices.Equal(keys, old.Domain.Listed()) {
		return old
	}
	order, _ := table.SortKeys(keys, old.Domain.Len())
	reordered.Domain = table.SelectKeys(keys, order)
	reordered.Answers = old.Answers.Select(order)
	return &reordered
}

// inOrderOf returns the same values if no field has to move.
func inOrderOf(values *table.Values, like *table.Type) *table.Values {
	moved, typ := *values, *values.Type
	moved.Type = &typ
	if values.Elem != nil && like.Elem != nil {
		moved.Elem = inOrderOf(values.Elem, like.Elem)
		typ.Elem = moved.Elem.Type
	}
	if places := placesOf(like.Fields, typ.Fields); places != nil {
		moved.Fields, typ.Fields = nil, nil
		for i, place := range places {
			field := values.Type.Fields[place]
			moved.Fields = append(moved.Fields, inOrderOf(values.Fields[place], like.Fields[i].Type))
			field.Type = moved.Fields[i].Type
			typ.Fields = append(typ.Fields, field)
		}
	}
	if moved.Elem == values.Elem && slices.Equal(moved.Fields, values.Fields) {
		return values
	}
	return &moved
}

// placesOf tells where each of some fields is among others. It is nil unless both have the same names.
func placesOf(fields, others []table.Field) (places []int) {
	for _, field := range fields {
		places = append(places, slices.IndexFunc(others, func(f table.Field) bool { return f.Name == field.Name }))
	}
	if len(fields) != len(others) || slices.Contains(places, -1) {
		return nil
	}
	return places
}
