package diff

import (
	"iter"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// A Run is neighbouring entries that changed alike: every key from First to Last in
// each input. Its Entry is the first of them.
type Run struct {
	Entry
	Status      Status
	First, Last table.Key
	Count       int
}

// Runs yields every entry that differs in exactly one run, in the order of Statuses
// and then of their first keys.
func (d *Comparison) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for _, status := range Statuses {
			m := merger{Comparison: d, status: status, pairs: d.pairs(status)}
			m.merged = make([]bool, m.pairs.count)
			for i := range m.pairs.count {
				if !m.merged[i] && !yield(m.runFrom(i)) {
					return
				}
			}
		}
	}
}

// A merger joins the entries with one status into runs.
type merger struct {
	*Comparison
	status Status
	pairs  pairs
	merged []bool

	run   Run
	words [2]uint64 // of its old and new answer, if those are words
	slab  []int     // the pairs that would extend the run by one value of an input
	next  int       // the pair that is likely to be wanted next
}

// runFrom grows a run as far as it goes along the last input, then along the one
// before, and so on.
func (m *merger) runFrom(i int) Run {
	e := m.entry(m.status, m.pairs.at(i))
	first := e.Table.Domain.Key(e.Number, nil)
	m.run = Run{Entry: e, Status: m.status, First: first, Last: e.Table.LastKey(e.Number), Count: 1}
	if e.Table.Spans() != nil { // whose neighbours have other answers
		return m.run
	}
	m.next = i + 1
	if m.status == Changed && e.Old.Kind().IsWord() && e.New.Kind().IsWord() {
		m.words = [2]uint64{e.Old.Word(), e.New.Word()}
	}
	for input, in := range slices.Backward(e.Table.Inputs) {
		if in.Type.Kind.IsDiscrete() {
			m.growAlong(input)
		}
	}
	return m.run
}

// growAlong adds one slab after another: the keys with the next value of an input.
func (m *merger) growAlong(input int) {
	_, greatest := m.run.Table.Inputs[input].Type.Kind.Limits()
	key := slices.Clone(m.run.First)
	last := &m.run.Last[input].Word
	for *last != greatest {
		key[input].Word = *last + 1
		m.slab = m.slab[:0]
		if joins := m.collect(key, input+1); !joins {
			return
		}
		for _, i := range m.slab {
			m.merged[i] = true
		}
		m.run.Count += len(m.slab)
		*last++
	}
}

// collect adds key to the slab, with every value that the run has for the inputs from
// one on. It stops at the first key that cannot join the run.
func (m *merger) collect(key table.Key, input int) (joins bool) {
	if input == len(key) {
		return m.collectOne(key)
	}
	key[input] = m.run.First[input]
	for {
		if joins := m.collect(key, input+1); !joins {
			return false
		}
		if key[input] == m.run.Last[input] {
			return true
		}
		key[input].Word++
	}
}

func (m *merger) collectOne(key table.Key) (joins bool) {
	entry, ok := m.run.Table.Domain.Find(key)
	if !ok {
		return false
	}
	place, ok := m.pairs.find(entry, m.next)
	if !ok || m.merged[place] || !m.isAlike(m.pairs.at(place)) {
		return false
	}
	m.slab = append(m.slab, place)
	m.next = place + 1
	return true
}

func (m *merger) isAlike(p pair) bool {
	if m.status != Changed {
		return m.run.Table.At(m.run.Number).Equal(m.run.Table.At(p.new))
	}
	old, current := m.Old.At(p.old), m.New.At(p.new)
	if old.Kind().IsWord() && current.Kind().IsWord() { // the commonest case, with half the loads
		return m.words == [2]uint64{old.Word(), current.Word()}
	}
	return changedAlike(*m.run.Old, *m.run.New, old, current)
}

// changedAlike reports whether a to b has the same [Entry.Changes] as x to y.
func changedAlike(a, b, x, y table.Value) bool {
	if a.Equal(x) && b.Equal(y) {
		return true
	}
	if a.Equal(b) || x.Equal(y) {
		return a.Equal(b) && x.Equal(y)
	}
	areLists := a.SameLength(b) && x.SameLength(y) && a.Len() == x.Len()
	if !areLists && !haveSameFields(a, b) {
		return false
	}
	for i := range a.Parts() {
		if !changedAlike(a.Part(i), b.Part(i), x.Part(i), y.Part(i)) {
			return false
		}
	}
	return true
}

func haveSameFields(a, b table.Value) bool {
	sameName := func(f, g table.Field) bool { return f.Name == g.Name }
	areStructs := a.Kind() == table.Struct && b.Kind() == table.Struct
	return areStructs && slices.EqualFunc(a.Type().Fields, b.Type().Fields, sameName)
}
