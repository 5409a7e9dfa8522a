package symmetry

import (
	"iter"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// A folder finds the stored entry for any entry. It repeats what [Folding.Code] writes.
type folder struct {
	Folding
	folded  []int
	mirrors []*mirrorTables
	values  []int // in the stored dimensions
	sorted  []int
}

type mirrorTables struct {
	Mirror
	moveOf, orbitOf []int   // for each combination of the leads
	images          [][]int // by move
	lines           []line  // for each value of the second lead, or else one
}

// A line has the move and the orbit for each value of the first lead, and a value for each of those moves.
type line struct {
	steps    []step
	examples []int
}

type step struct{ move, orbit int32 }

func (m Mirror) tables() *mirrorTables {
	t := &mirrorTables{Mirror: m}
	t.moveOf, t.orbitOf, _ = m.orbits()
	for _, move := range m.Moves {
		t.images = append(t.images, m.images(move))
	}
	t.lines = make([]line, len(t.moveOf)/m.length())
	for combination, move := range t.moveOf {
		l := &t.lines[combination%len(t.lines)]
		if !slices.ContainsFunc(l.examples, func(value int) bool { return l.steps[value].move == int32(move) }) {
			l.examples = append(l.examples, len(l.steps))
		}
		l.steps = append(l.steps, step{move: int32(move), orbit: int32(t.orbitOf[combination])})
	}
	return t
}

// combination numbers the values that an entry has in the leads.
func (m *mirrorTables) combination(entry []int) (number int) {
	for _, lead := range m.Leads {
		number = number*m.length() + entry[lead]
	}
	return number
}

func (f Folding) newFolder() *folder {
	r := &folder{Folding: f, folded: f.Folded(), values: make([]int, len(f.Lengths))}
	for _, m := range f.Mirrors {
		r.mirrors = append(r.mirrors, m.tables())
	}
	return r
}

// place takes an entry's value in each dimension.
func (f *folder) place(entry []int) int {
	copy(f.values, entry)
	for _, m := range f.mirrors {
		combination := m.combination(entry)
		images := m.images[m.moveOf[combination]]
		for dimension, length := range f.Lengths {
			if length == len(images) {
				f.values[dimension] = images[entry[dimension]]
			}
		}
		for _, lead := range m.Leads {
			f.values[lead] = 0
		}
		f.values[m.lead()] = m.orbitOf[combination]
	}
	for _, trade := range f.Trades {
		f.sorted = f.sorted[:0]
		for _, dimension := range trade {
			f.sorted = append(f.sorted, f.values[dimension])
			f.values[dimension] = 0
		}
		slices.Sort(f.sorted)
		for i, value := range f.sorted {
			f.values[trade[0]] += sets(value, i+1)
		}
	}
	place := 0
	for dimension, value := range f.values {
		place = place*f.folded[dimension] + value
	}
	return place
}

// places yields the stored entry for each entry in turn, a row of the last dimension at a time.
func (f Folding) places() table.Indexes {
	return func(yield func([]int32) bool) {
		folder := f.newFolder()
		last := len(f.Lengths) - 1
		row := make([]int32, f.Lengths[last])
		for entry := range eachEntry(f.Lengths[:last]) {
			folder.fillRow(append(entry, 0), row)
			if !yield(row) {
				return
			}
		}
	}
}

// fillRow finds the places of all the entries that differ from one only in the last dimension. That mostly
// takes few calls of place, since the rest follow from the tables.
func (f *folder) fillRow(entry []int, row []int32) {
	last := len(entry) - 1
	mirror := slices.IndexFunc(f.mirrors, func(m *mirrorTables) bool { return m.length() == len(row) })
	switch {
	case f.isTraded(last), mirror >= 0 && slices.Index(f.mirrors[mirror].Leads, last) > 0:
		for value := range row {
			entry[last] = value
			row[value] = int32(f.place(entry))
		}
	case mirror < 0:
		first := f.place(entry)
		for value := range row {
			row[value] = int32(first + value)
		}
	case f.mirrors[mirror].lead() == last:
		f.fillRowOfLead(f.mirrors[mirror], entry, row)
	default:
		m := f.mirrors[mirror]
		images := m.images[m.moveOf[m.combination(entry)]]
		first := f.place(entry) - images[0]
		for value, image := range images {
			row[value] = int32(first + image)
		}
	}
}

func (f *folder) fillRowOfLead(m *mirrorTables, entry []int, row []int32) {
	line := m.lines[m.combination(entry)] // with 0 for the lead itself
	var firsts [moves]int32               // by move: the place that an orbit is added to
	for _, value := range line.examples {
		entry[m.lead()] = value
		s := line.steps[value]
		firsts[s.move] = int32(f.place(entry)) - s.orbit
	}
	for value, s := range line.steps {
		row[value] = firsts[s.move] + s.orbit
	}
}

// eachEntry yields the values of each entry of some dimensions, with room for one more. They are good
// until the next.
func eachEntry(lengths []int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		entry := make([]int, len(lengths), len(lengths)+1)
		for range Entries(lengths) {
			if !yield(entry) {
				return
			}
			for dimension := len(entry) - 1; dimension >= 0; dimension-- {
				entry[dimension]++
				if entry[dimension] < lengths[dimension] {
					break
				}
				entry[dimension] = 0
			}
		}
	}
}
