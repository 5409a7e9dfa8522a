package keyed

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// A reader is what a header says of listed keys.
type reader struct {
	inputs  []table.Input
	slots   int
	squeeze *squeeze // nil if the inputs are stored as they are
}

// slotsBits leaves room for the spare slots of the largest table.
const slotsBits = 25

// Read reads the header's lines for listed keys, and adds what they tell to a schema.
func Read(h *header.Reader, types *header.Types, schema *table.Schema) (lookup.DomainReader, error) {
	r := &reader{slots: lookup.AnyCount}
	for value := range h.TakeAll("key") {
		name, spelling, _ := strings.Cut(value, " ")
		t, err := types.AddInput(schema, name, spelling)
		if err != nil {
			return nil, err
		}
		if !t.Kind.IsDiscrete() && t.Kind != table.String && !t.CanBeWholeKey() {
			return nil, header.Malformed("key")
		}
	}
	r.inputs = schema.Inputs
	if schema.HasWholeKey() && schema.HasStringInput() {
		return nil, header.Malformed("key")
	}
	if value, ok := h.Take("case"); ok {
		if value != "ignored" {
			return nil, header.Malformed("case")
		}
		schema.IgnoreCase = true
	}
	if value, ok := h.Take("slots"); ok {
		slots, err := strconv.ParseUint(value, 10, slotsBits)
		if err != nil {
			return nil, header.Malformed("slots")
		}
		r.slots = int(slots)
	}
	if schema.HasWholeKey() && r.slots != lookup.AnyCount {
		line, _ := h.Take("leaves")
		var err error
		r.squeeze, err = readSqueeze(schema.Inputs, line)
		return r, err
	}
	return r, nil
}

func (r *reader) Stored() (types []*table.Type, count int) {
	if r.squeeze != nil {
		return slices.Repeat([]*table.Type{wordType}, r.squeeze.words), r.slots
	}
	for _, in := range r.inputs {
		types = append(types, in.Type)
	}
	return types, r.slots
}

func (r *reader) Finish(e lookup.Entries) (table.Domain, *table.Values, error) {
	order, repeats := table.SortKeys(e.Keys, e.Count)
	for _, values := range append(slices.Clip(e.Keys), e.Answers) {
		if values.BytesAt(len(order), table.OneBatch(order)) > table.MaxBytes {
			return nil, nil, table.ErrTooLarge
		}
	}
	for _, repeat := range repeats {
		if !e.Answers.At(int(repeat.Kept)).Equal(e.Answers.At(int(repeat.Dropped))) {
			return nil, nil, errors.New("it has one key twice, with different answers")
		}
	}
	if r.squeeze == nil {
		return table.SelectKeys(e.Keys, order), e.Answers.Select(order), nil
	}
	inputs, err := r.squeeze.undo(r.inputs, e.Keys, order)
	if err != nil {
		return nil, nil, err
	}
	return table.SortedKeys(inputs, len(order)), e.Answers.Select(order), nil
}
