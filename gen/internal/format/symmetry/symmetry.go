// Package symmetry stores one entry of a table for all its images.
//
// Take a table f(a, b) over the squares of a 3 x 3 board, whose answers stay the same when the board is
// mirrored either way or transposed:
//
//	0 1 2
//	3 4 5
//	6 7 8
//
// Those moves take any square to 0, 1 or 4. So a lookup finds the move that takes a there, and applies it
// to b too: f(8, 5) is f(0, 3). Then a has three values in place of nine. It is the input that leads.
//
//	// mirror: 0 3x3 0 1 2 3 4 5 6 7
//
// Inputs may also trade places, as when f(a, b) is f(b, a). A lookup sorts them, and numbers the sorted
// sets in one dimension.
//
//	// trade: 0 1
package symmetry

import (
	"slices"

	"example.com/answertable/gen/internal/table"
)

// A Move takes a grid to itself. It mirrors first, and then transposes.
type Move int

// The parts of a move.
const (
	mirrorFiles Move = 1 << iota
	mirrorRanks
	transpose
	moves // the number of them all
)

// A Grid is a dimension's values, a rank after another.
type Grid struct{ Files, Ranks int }

func (g Grid) length() int { return g.Files * g.Ranks }

func (g Grid) image(value int, m Move) int {
	file, rank := value%g.Files, value/g.Files
	if m&mirrorFiles != 0 {
		file = g.Files - 1 - file
	}
	if m&mirrorRanks != 0 {
		rank = g.Ranks - 1 - rank
	}
	if m&transpose != 0 {
		file, rank = rank, file
	}
	return rank*g.Files + file
}

func (g Grid) images(m Move) []int {
	images := make([]int, g.length())
	for value := range images {
		images[value] = g.image(value, m)
	}
	return images
}

// A Mirror is some moves that leave the answers alone, if all the dimensions of the grid's length make them.
type Mirror struct {
	Grid
	Moves []Move // from 0, which is none
	// Leads are the one or two dimensions that decide the move. It is the first that makes their image least.
	Leads []int
}

func (m Mirror) lead() int { return m.Leads[0] }

// orbits goes through the combinations of the leads. It tells for each which move gives its least image, and
// that image's number among the least ones. It counts those too.
func (m Mirror) orbits() (moveOf, orbitOf []int, count int) {
	var least []int
	for leads := range eachEntry(slices.Repeat([]int{m.length()}, len(m.Leads))) {
		images := make([]int, len(m.Moves))
		for i, move := range m.Moves {
			for _, value := range leads {
				images[i] = images[i]*m.length() + m.image(value, move)
			}
		}
		least = append(least, slices.Min(images))
		moveOf = append(moveOf, slices.Index(images, slices.Min(images)))
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(least)))
	for _, image := range least {
		orbit, _ := slices.BinarySearch(distinct, image)
		orbitOf = append(orbitOf, orbit)
	}
	return moveOf, orbitOf, len(distinct)
}

// A Trade is some dimensions, in ascending order, whose values may be in any order.
type Trade []int

// sets counts the sorted lists of size values, each below length.
func sets(length, size int) int {
	count := int64(1)
	for i := range int64(size) {
		count = count * (int64(length) + i) / (i + 1)
	}
	return int(count)
}

// A Folding is the symmetries that a table is stored by. With none, it leaves the entries as they are.
type Folding struct {
	Lengths []int // of the table's own dimensions
	Mirrors []Mirror
	Trades  []Trade // which have no lead
}

// Count is the number of the symmetries, which is 1 for none.
func (f Folding) Count() int {
	count := 1
	for _, m := range f.Mirrors {
		count *= len(m.Moves)
	}
	for _, trade := range f.Trades {
		for i := range trade {
			count *= i + 1
		}
	}
	return count
}

// Folded returns the lengths of the dimensions that are stored. A mirror's orbits take the place of its first
// lead, and a trade's sets that of its first dimension. The others that those stand for are left one value.
func (f Folding) Folded() []int {
	lengths := slices.Clone(f.Lengths)
	for _, m := range f.Mirrors {
		for _, lead := range m.Leads {
			lengths[lead] = 1
		}
		_, _, lengths[m.lead()] = m.orbits()
	}
	for _, trade := range f.Trades {
		for _, dimension := range trade {
			lengths[dimension] = 1
		}
		lengths[trade[0]] = sets(f.Lengths[trade[0]], len(trade))
	}
	return lengths
}

// Entries counts those of some dimensions.
func Entries(lengths []int) int {
	count := 1
	for _, length := range lengths {
		count *= length
	}
	return count
}

// Apply returns one answer for each stored entry.
func (f Folding) Apply(answers *table.Values) *table.Values {
	if f.Count() == 1 {
		return answers
	}
	entryOf := make([]int32, Entries(f.Folded()))
	entry := int32(0)
	for places := range f.places() {
		for _, place := range places {
			entryOf[place] = entry
			entry++
		}
	}
	return answers.Select(entryOf)
}

// Undo is the inverse of Apply.
func (f Folding) Undo(stored *table.Values) (*table.Values, error) {
	if f.Count() == 1 {
		return stored, nil
	}
	if stored.BytesAt(Entries(f.Lengths), f.places()) > table.MaxBytes {
		return nil, table.ErrTooLarge
	}
	return stored.Gather(Entries(f.Lengths), f.places()), nil
}
