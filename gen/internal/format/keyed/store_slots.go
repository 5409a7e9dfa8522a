package keyed

import (
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// hashedSlots is the store of packed columns that are in the order of a hash's slots:
//
//	// slots: 2160
type hashedSlots struct {
	perfectHash
	columns keyColumns
	count   int // of the keys, which is less than that of the slots
	entries lookup.Entries
}

// keyColumns is the form that keys have in their slots.
type keyColumns interface {
	// describe adds the header's lines for it.
	describe(h *header.Writer)
	// input reads one input of a slot's key.
	input(w codeWriter, input int, slot gocode.Operand) code
	// sortable reads column n of a slot as what < can compare. Keys sort as their columns do.
	sortable(w codeWriter, n int, slot gocode.Operand) code
}

// plainColumns has each input as it is.
type plainColumns struct{}

func (plainColumns) describe(*header.Writer) {}

func (plainColumns) input(w codeWriter, input int, slot gocode.Operand) code {
	return w.StoredKey(input, slot)
}

func (plainColumns) sortable(w codeWriter, n int, slot gocode.Operand) code {
	if t := w.Inputs[n].Type; t.Kind == table.Bool {
		return w.Bit(t, w.StoredKey(n, slot))
	}
	return w.StoredKey(n, slot)
}

// newHashedSlots takes the squeezed keys, or nil to store each input as it is. The entries have no slots yet.
func newHashedSlots(t *table.Table, keys *squeezed) *hashedSlots {
	s := &hashedSlots{
		columns: plainColumns{},
		count:   t.Domain.Len(),
		entries: lookup.Entries{Count: t.Domain.Len(), Keys: t.Domain.Listed(), Answers: t.Answers},
	}
	s.entries.Shape.IsShuffled = true
	if keys != nil {
		hash := newWholeHash(keys)
		hash.wordsAreStored = true
		s.hash = hash
		s.columns = hash.squeeze
		s.entries.Keys = hash.inputs
		s.entries.AreSqueezed = true
	} else {
		s.hash = chooseHash(t, table.Balanced)
	}
	return s
}

// fillSlots builds the hash, and moves each entry to its slot.
func (s *hashedSlots) fillSlots(t *table.Table) {
	var entryOfSlot []int32
	s.function, entryOfSlot = phf.Build(s.count, s.hash.of, phf.Budget{})
	filler := table.SmallestAt(append(slices.Clip(t.Domain.Listed()), t.Answers), s.count)
	for slot, entry := range entryOfSlot {
		if entry < 0 {
			entryOfSlot[slot] = filler
		}
	}
	s.entries.Count = s.function.Slots
	s.entries.Blobs = []blob.Blob{s.pilots()}
	s.entries.Answers = t.Answers.Select(entryOfSlot)
	s.entries.Keys = slices.Clone(s.entries.Keys)
	for n, values := range s.entries.Keys {
		s.entries.Keys[n] = values.Select(entryOfSlot)
	}
}

func (s *hashedSlots) Entries() lookup.Entries { return s.entries }

func (s *hashedSlots) describe(h *header.Writer) {
	h.Add("slots", strconv.Itoa(s.entries.Count))
	s.columns.describe(h)
}

func (s *hashedSlots) Count(codeWriter) code { return gocode.Int(s.count) }

// eachSlot sorts the slots when it runs. An index for their order would take more
// room than the hash does.
const eachSlot = `
order := make([]int, $slots)
for i := range order {
	order[i] = i
}
before := func(i, j int) bool {
	$compare
}
sort.Slice(order, before)
for j, i := range order {
	if j > 0 && !before(j-1, j) {
		continue // a spare slot repeats an entry
	}
	$visit
}`

func (s *hashedSlots) Each(w codeWriter, visit lookup.Visit) code {
	i := gocode.Variable(w.Local("i"))
	inOrder := func(index string) gocode.Operand {
		return gocode.Variable(w.Fill(`$order[$index]`, holes{"order": w.Local("order"), "index": w.Local(index)}))
	}
	compare := s.compareSlots(w, inOrder("i"), inOrder("j"))
	inputs := make([]code, len(w.Inputs))
	for input := range inputs {
		inputs[input] = s.columns.input(w, input, i)
	}
	return w.Fill(eachSlot, holes{"slots": gocode.Int(s.entries.Count), "compare": compare, "visit": visit(i, inputs)})
}

const orderByInput = `
if $a != $b {
	return $a < $b
}`

const orderByLastInput = `return $a < $b`

// compareSlots returns whether the key in one slot comes before that in another.
func (s *hashedSlots) compareSlots(w codeWriter, first, second gocode.Operand) code {
	var steps []code
	for n := range s.entries.Keys {
		template := orderByInput
		if n == len(s.entries.Keys)-1 {
			template = orderByLastInput
		}
		a := s.columns.sortable(w, n, first)
		b := s.columns.sortable(w, n, second)
		steps = append(steps, w.Fill(template, holes{"a": a, "b": b}))
	}
	return gocode.Lines(steps...)
}
