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

// A reader is what a header says of listed keys. It reads those of a hash.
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
	line, hasLeaves := h.Take("leaves")
	isPacked := r.slots != lookup.AnyCount
	if !hasLeaves && (!schema.HasWholeKey() || !isPacked) {
		return r, nil
	}
	if schema.HasStringInput() || !isPacked {
		return nil, header.Malformed("leaves")
	}
	var err error
	switch r.squeeze, err = readSqueeze(schema.Inputs, line); {
	case err != nil:
		return nil, err
	case h.Has("direct"):
		return readDirect(h, r)
	case h.Has("layer"):
		return readLayered(h, r)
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

func (*reader) Guides() []lookup.Guide { return nil }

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
	if err := r.checkSize(len(order), e.Answers.Type); err != nil {
		return nil, nil, err
	}
	keys := newKeyList(r.inputs)
	words := make([]uint64, len(e.Keys))
	for _, slot := range order {
		for n, stored := range e.Keys {
			words[n] = stored.Words.At(int(slot))
		}
		if !keys.addSqueezed(r.squeeze, words) {
			return nil, nil, errOutside
		}
	}
	return keys.domain(), e.Answers.Select(order), nil
}

var errOutside = errors.New("a key is outside the ranges that its header gives")

// checkSize refuses count keys without strings, if they and their answers are sure to be too large.
func (r *reader) checkSize(count int, answer *table.Type) error {
	each := answer.MinSize()
	for _, in := range r.inputs {
		each = each.Plus(in.Type.MinSize())
	}
	if each.Times(count).Bytes > table.MaxBytes {
		return table.ErrTooLarge
	}
	return nil
}

// A keyList collects keys without strings, in ascending order.
type keyList struct {
	inputs []*table.Builder
	leaves []uint64 // room for those of one
	count  int
}

func newKeyList(inputs []table.Input) *keyList {
	list := &keyList{leaves: make([]uint64, len(leavesOf(inputs)))}
	for _, in := range inputs {
		list.inputs = append(list.inputs, table.NewBuilder(in.Type))
	}
	return list
}

func (list *keyList) add(leaves []uint64) {
	for _, b := range list.inputs {
		leaves = b.AppendLeaves(leaves)
	}
	list.count++
}

// addSqueezed adds the key that has some words. It reports whether there is one.
func (list *keyList) addSqueezed(s *squeeze, words []uint64) bool {
	isKey := s.unsqueeze(words, list.leaves)
	list.add(list.leaves)
	return isKey
}

func (list *keyList) domain() table.Domain {
	var inputs []*table.Values
	for _, b := range list.inputs {
		inputs = append(inputs, b.Values())
	}
	return table.SortedKeys(inputs, list.count)
}
