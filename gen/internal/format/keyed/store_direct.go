package keyed

import (
	"encoding/binary"
	"math/big"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/array"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// direct is the store that has an array over the ranges of the leaves. Each of its cells has a mark, which is 0
// where there is no key. With a few distinct answers, a mark is 1 more than the number of the key's:
//
//	// direct: numbered
//
// Otherwise it is 1, and each cell has an answer of its own:
//
//	// direct: marked
type direct struct {
	*squeeze // of which only the ranges count
	ranges   table.Box
	array    *array.Array // of marks, or of marks with answers
	ends     ends         // none if each cell has an answer
	count    int          // of the keys
}

const (
	numbered, marked = "numbered", "marked"
	// An array is tried if it has at most this many cells for a key.
	maxCellsPerKey = 32
	// A mark of one byte numbers this many answers. Only a table with holes has wider ones.
	maxNumbered = 255
)

// markTypeFor takes the number of the answers that marks number, which may be 0.
func markTypeFor(numbered int) *table.Type {
	if numbered > maxNumbered {
		return &table.Type{Kind: table.Uint16}
	}
	return &table.Type{Kind: table.Uint8}
}

// fillsRanges reports whether a table's keys have enough of the cells of an array, and whether that can be stored.
func fillsRanges(t *table.Table, ranges table.Box) bool {
	most := min(table.MaxEntries, maxCellsPerKey*t.Domain.Len())
	if ranges.Entries().Cmp(big.NewInt(int64(most))) > 0 {
		return false
	}
	size := t.Answers.Size(t.Domain.Len())
	mostFilled := size.Bytes/int64(t.Domain.Len()) + 2 // by the smallest answer, and a mark
	return mostFilled*int64(ranges.Len()) <= table.MaxBytes
}

// chooseDirect returns the array in the arrangement that serves a goal, and its packing. Its marks number
// the ends, if there are any.
func chooseDirect[P lookup.Packing](t *table.Table, ranges table.Box, distinct ends, goal table.Optimize,
	pack lookup.Packer[P],
) (keyStore, P) {
	s := &direct{squeeze: newSqueeze(t.Inputs, ranges), ranges: ranges, ends: distinct, count: t.Domain.Len()}
	var names []string
	for _, l := range s.leaves {
		names = append(names, t.Inputs[l.input].Name+l.Path())
	}
	var packing P
	plain := array.Plain(s.cellsOf(t), ranges.Lengths(), names)
	s.array, packing = array.Choose(plain, goal, func(cells lookup.Entries, goal table.Optimize) P {
		return pack(s.entriesOf(cells), goal)
	})
	return s, packing
}

func (s *direct) isNumbered() bool { return s.ends.answers != nil }

// cellsOf returns what the array holds.
func (s *direct) cellsOf(t *table.Table) *table.Values {
	cellOf := make([]int32, s.count)
	for n, leaf := range table.LeafColumns(t.Domain.Listed()) {
		r := s.ranges[n]
		for key := range cellOf {
			cellOf[key] = cellOf[key]*int32(r.Count()) + int32(leaf.Kind.Wrap(leaf.At(key))-r.Min)
		}
	}
	markType := markTypeFor(s.ends.Count)
	size := markType.Kind.Bits() / 8
	marks := &table.Ints{Count: s.ranges.Len(), Width: 8 * size, Data: make([]byte, size*s.ranges.Len())}
	if s.isNumbered() {
		for key, cell := range cellOf {
			var mark [2]byte
			binary.LittleEndian.PutUint16(mark[:], uint16(s.ends.Of.At(key)+1))
			copy(marks.Data[int(cell)*size:], mark[:size])
		}
		return &table.Values{Type: markType, Words: marks}
	}
	keyOf := slices.Repeat([]int32{table.SmallestAt([]*table.Values{t.Answers}, s.count)}, marks.Count)
	for key, cell := range cellOf {
		marks.Data[cell] = 1
		keyOf[cell] = int32(key)
	}
	return withAnswers(marks, t.Answers.Select(keyOf))
}

// withAnswers pairs each mark with an answer.
func withAnswers(marks table.Column, answers *table.Values) *table.Values {
	markType := markTypeFor(0)
	fields := []table.Field{{Name: "Mark", Type: markType}, {Name: "Answer", Type: answers.Type}}
	return &table.Values{
		Type:   &table.Type{Kind: table.Struct, Fields: fields},
		Fields: []*table.Values{{Type: markType, Words: marks}, answers},
	}
}

func marksGuide(cells, numbered int) lookup.Guide {
	kind := markTypeFor(numbered).Kind
	return lookup.Guide{Path: "mark", What: "a mark, or 0 for no key,", Unit: "cell", Kind: kind, Count: cells}
}

// entriesOf takes the marks out of some cells.
func (s *direct) entriesOf(cells lookup.Entries) lookup.Entries {
	marks := marksGuide(cells.Count, s.ends.Count)
	marks.Shape = cells.Shape.WithoutAxes()
	e := cells
	if s.isNumbered() {
		marks.Values = cells.Answers.Words
		e = lookup.Entries{Count: s.ends.Count, Answers: s.ends.answers, Tables: cells.Tables, Loads: cells.Loads}
	} else {
		marks.Values = cells.Answers.Fields[0].Words
		e.Answers = cells.Answers.Fields[1]
	}
	e.Guides = []lookup.Guide{marks}
	return e
}

func (s *direct) Entries() lookup.Entries { return s.entriesOf(s.array.Entries()) }

func (s *direct) Remarks(t *table.Table) []string {
	spell := func(cell int) string {
		keys := newKeyList(t.Inputs)
		keys.add(leavesOfCell(s.ranges, cell, nil))
		return (&table.Table{Schema: t.Schema, Domain: keys.domain()}).Call(0)
	}
	return append([]string{"keys index an array"}, s.array.Remarks(spell)...)
}

// leavesOfCell returns those of its key, in place of some others.
func leavesOfCell(ranges table.Box, cell int, leaves []uint64) []uint64 {
	leaves = slices.Grow(leaves[:0], len(ranges))[:len(ranges)]
	for n, r := range slices.Backward(ranges) {
		leaves[n] = r.Min + uint64(cell%r.Count())
		cell /= r.Count()
	}
	return leaves
}

func (s *direct) describe(h *header.Writer) {
	h.NeedsFormat(5)
	if s.ends.Count > maxNumbered {
		h.NeedsFormat(6)
	}
	h.Add("slots", strconv.Itoa(s.Entries().Count))
	s.squeeze.describe(h)
	if s.isNumbered() {
		h.Add("direct", numbered)
	} else {
		h.Add("direct", marked)
	}
	s.array.Describe(h)
}

func (s *direct) Count(codeWriter) code { return gocode.Int(s.count) }

const (
	entryByNumber = `
$entry := int($mark) - 1
if $entry < 0 {
	$leave
}`
	entryByCell = `
$entry := $place
if $mark == 0 {
	$leave
}`
)

// takeEntry declares that of the cell which is stored at a place, and leaves if it has no key.
func (s *direct) takeEntry(w codeWriter, place gocode.Operand, leave code) (steps code, entry gocode.Operand) {
	entry = gocode.Variable(w.Local("entry"))
	if s.isNumbered() {
		return w.Fill(entryByNumber, holes{"entry": entry.Code, "mark": w.StoredKey(0, place), "leave": leave}), entry
	}
	parts := holes{"entry": entry.Code, "place": place.Code, "mark": w.StoredKey(0, entry), "leave": leave}
	return w.Fill(entryByCell, parts), entry
}

// Locate is short enough to stand in the accessor.
func (s *direct) Locate(w codeWriter, miss code) lookup.Location {
	var outside []code
	values := make([]gocode.Operand, len(s.leaves))
	for n, l := range s.leaves {
		distance := l.distance(w, w.Params())
		if least, greatest := l.Kind.Limits(); l.Min != least || l.Max != greatest {
			outside = append(outside, gocode.Join(">", distance.Code, gocode.Word(table.Uint64, l.Max-l.Min)))
		}
		if l.Bits() > 0 {
			values[n] = gocode.Primary(gocode.Call(jen.Int(), distance.Code))
		}
	}
	steps, entry := s.takeEntry(w, s.array.Place(w, values), miss)
	return lookup.Location{Statements: gocode.Lines(w.MissIf(outside, miss), steps), Entry: entry}
}

const eachCell = `
for i := 0; i < $cells; i++ {
	$takeEntry
	$visit
}`

func (s *direct) Each(w codeWriter, visit lookup.Visit) code {
	// valueIn is that of leaf n for cell i, as its distance from the least.
	valueIn := func(w codeWriter, n int) gocode.Operand {
		return gocode.Variable(w.Local("i")).Over(s.ranges[n+1:].Len()).Modulo(s.ranges[n].Count())
	}
	place := gocode.Variable(w.Local("i"))
	if !s.array.IsPlain() {
		values := make([]gocode.Operand, len(s.leaves))
		for n := range values {
			values[n] = valueIn(w, n)
		}
		place = s.array.Place(w, values)
	}
	params := func(w codeWriter) code { return jen.Add(w.Local("i")).Int() }
	distance := func(w codeWriter, n int) gocode.Operand {
		return gocode.Primary(gocode.Call(jen.Uint64(), valueIn(w, n).Code))
	}
	inputs := make([]code, len(w.Inputs))
	for input := range inputs {
		inputs[input] = gocode.Call(s.declareInput(w, input, params, distance), w.Local("i"))
	}
	steps, entry := s.takeEntry(w, place, jen.Continue())
	cells := gocode.Int(s.ranges.Len())
	return w.Fill(eachCell, holes{"cells": cells, "takeEntry": steps, "visit": visit(entry, inputs)})
}
