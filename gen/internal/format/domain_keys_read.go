package format

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// A keySetReader is what a header says of a keySet.
type keySetReader struct {
	inputs  []table.Input
	slots   int
	squeeze *squeeze // nil if the inputs are stored as they are
}

// slotsBits leaves room for the spare slots of the largest table.
const slotsBits = 25

func (h *headerReader) readKeySet() (domainReader, error) {
	r := &keySetReader{slots: anyCount}
	for value := range h.TakeAll("key") {
		name, spelling, _ := strings.Cut(value, " ")
		t, err := h.addInput(name, spelling)
		if err != nil {
			return nil, err
		}
		if !t.Kind.IsDiscrete() && t.Kind != table.String && !t.CanBeWholeKey() {
			return nil, header.Malformed("key")
		}
	}
	r.inputs = h.Inputs
	if h.HasWholeKey() && h.HasStringInput() {
		return nil, header.Malformed("key")
	}
	if value, ok := h.Take("case"); ok {
		if value != "ignored" {
			return nil, header.Malformed("case")
		}
		h.IgnoreCase = true
	}
	if value, ok := h.Take("slots"); ok {
		slots, err := strconv.ParseUint(value, 10, slotsBits)
		if err != nil {
			return nil, header.Malformed("slots")
		}
		r.slots = int(slots)
	}
	if h.HasWholeKey() && r.slots != anyCount {
		line, _ := h.Take("leaves")
		var err error
		r.squeeze, err = readSqueeze(h.Inputs, line)
		return r, err
	}
	return r, nil
}

func (r *keySetReader) stored() (types []*table.Type, count int) {
	if r.squeeze != nil {
		return slices.Repeat([]*table.Type{wordType}, r.squeeze.words), r.slots
	}
	for _, in := range r.inputs {
		types = append(types, in.Type)
	}
	return types, r.slots
}

func (r *keySetReader) finish(e entries) (table.Domain, *table.Values, error) {
	order, repeats := table.SortKeys(e.keys, e.count)
	for _, values := range append(slices.Clip(e.keys), e.answers) {
		if values.BytesAt(order) > table.MaxBytes {
			return nil, nil, table.ErrTooLarge
		}
	}
	for _, repeat := range repeats {
		if !e.answers.At(int(repeat.Kept)).Equal(e.answers.At(int(repeat.Dropped))) {
			return nil, nil, errors.New("it has one key twice, with different answers")
		}
	}
	if r.squeeze == nil {
		return table.SelectKeys(e.keys, order), e.answers.Select(order), nil
	}
	inputs, err := r.squeeze.undo(r.inputs, e.keys, order)
	if err != nil {
		return nil, nil, err
	}
	return table.SortedKeys(inputs, len(order)), e.answers.Select(order), nil
}
