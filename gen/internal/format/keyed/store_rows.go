package keyed

import (
	"math/bits"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// hashedRows is the store of rows, which stay in ascending order. An index leads from a key's
// slot to its row.
type hashedRows struct {
	perfectHash
	entries lookup.Entries
}

func newHashedRows(t *table.Table, goal table.Optimize) *hashedRows {
	count := t.Domain.Len()
	s := &hashedRows{entries: lookup.Entries{Count: count, Keys: t.Domain.Listed(), Answers: t.Answers}}
	if count == 0 {
		return s
	}
	s.hasIndex = true
	s.hash = chooseHash(t, goal)
	var entryOfSlot []int32
	s.function, entryOfSlot = phf.Build(count, s.hash.of, s.hash.budget())
	s.entries.Blobs = s.hash.blobs(entryOfSlot)
	if s.function.Pilots != nil {
		pilots := s.pilots()
		pilots.Array = &blob.Array{Elem: table.Uint8}
		s.entries.Blobs = append(s.entries.Blobs, pilots)
	}
	s.entries.Blobs = append(s.entries.Blobs, rowOfSlot(entryOfSlot, count))
	return s
}

// rowOfSlot is the index from the slots to the table's rows, which rows counts.
func rowOfSlot(entryOfSlot []int32, rows int) blob.Blob {
	elem := table.Unsigned(bits.Len(uint(rows - 1)))
	index := table.Ints{Width: elem.Bits()}
	for _, entry := range entryOfSlot {
		index.Append(uint64(max(entry, 0))) // for a spare slot any row will do, since its key differs
	}
	const meaning = "the row for each slot of the hash"
	return blob.Blob{Suffix: "slots", Meaning: meaning, Data: index.Data, Array: &blob.Array{Elem: elem}}
}

func (s *hashedRows) Entries() lookup.Entries { return s.entries }

func (*hashedRows) describe(*header.Writer) {}

// Count is no literal, so that a new key leaves its line alone.
func (*hashedRows) Count(w codeWriter) code { return w.Fill(`len(_rows)`, nil) }

const eachRow = `
for i := range _rows {
	$visit
}`

func (*hashedRows) Each(w codeWriter, visit lookup.Visit) code {
	i := gocode.Variable(w.Local("i"))
	inputs := make([]code, len(w.Inputs))
	for input := range inputs {
		inputs[input] = w.StoredKey(input, i)
	}
	return w.Fill(eachRow, holes{"visit": visit(i, inputs)})
}
