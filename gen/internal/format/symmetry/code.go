package symmetry

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
)

func suffix(name string, mirror int) string { return name + strconv.Itoa(mirror) }

// followers lists the dimensions that make a mirror's moves, apart from its leads.
func (f Folding) followers(m Mirror) (dimensions []int) {
	for dimension, length := range f.Lengths {
		if length == m.length() && !slices.Contains(m.Leads, dimension) {
			dimensions = append(dimensions, dimension)
		}
	}
	return dimensions
}

// Tables returns those that Code reads. names has one for each dimension.
func (f Folding) Tables(names []string) []blob.Blob {
	var all []blob.Blob
	for i, m := range f.Mirrors {
		t := m.tables()
		about := fmt.Sprintf("the least image of %s, on a board of %d x %d", m.leadNames(names), m.Files, m.Ranks)
		orbitOf := blob.Table(suffix("orbit", i), "the number of "+about, t.orbitOf)
		moveOf := blob.Table(suffix("move", i), "the symmetry that gives "+about, t.moveOf)
		images := blob.Table(suffix("image", i), "where each symmetry takes each square", slices.Concat(t.images...))
		images.Array.Block = m.length()
		if len(m.Leads) > 1 {
			orbitOf.Array.Block = m.length()
			moveOf.Array.Block = m.length()
		}
		all = append(all, orbitOf)
		if f.followers(m) != nil {
			all = append(all, moveOf, images)
		}
	}
	return all
}

// Loads counts those of Code.
func (f Folding) Loads() (loads int) {
	for _, m := range f.Mirrors {
		loads++ // the orbit
		if followers := f.followers(m); followers != nil {
			loads += 1 + len(followers)
		}
	}
	return loads
}

func (m Mirror) leadNames(names []string) string {
	var leads []string
	for _, lead := range m.Leads {
		leads = append(leads, names[lead])
	}
	return strings.Join(leads, " and ")
}

// StoredNames tells what each stored dimension is, given the names of the table's own.
func (f Folding) StoredNames(names []string) []string {
	stored := slices.Clone(names)
	for _, m := range f.Mirrors {
		stored[m.lead()] = "the orbit of " + m.leadNames(names)
		for _, dimension := range f.followers(m) {
			stored[dimension] = "the image of " + names[dimension]
		}
	}
	for _, trade := range f.Trades {
		stored[trade[0]] = "the set that " + names[trade[0]] + " is in"
	}
	return stored
}

const sortPair = `
if $low > $high {
	$low, $high = $high, $low
}`

// Code takes a variable with an entry's value in each dimension. It returns the statements that change
// them to those of the entry that is stored.
func (f Folding) Code(w lookup.Writer, values []gocode.Operand) gocode.Code {
	var steps []gocode.Code
	set := func(dimension int, value gocode.Operand) {
		steps = append(steps, gocode.Join("=", values[dimension].Code, value.Code))
	}
	for i, m := range f.Mirrors {
		var leads []gocode.Operand
		for _, lead := range m.Leads {
			leads = append(leads, values[lead])
		}
		move := gocode.Variable(w.Local(suffix("move", i)))
		if f.followers(m) != nil {
			steps = append(steps, gocode.Join(":=", move.Code, w.FromTable(suffix("move", i), leads...).Index()))
		}
		for _, dimension := range f.followers(m) {
			set(dimension, w.FromTable(suffix("image", i), move, values[dimension]))
		}
		set(m.lead(), w.FromTable(suffix("orbit", i), leads...))
	}
	for _, trade := range f.Trades {
		var terms []gocode.Operand
		for i, dimension := range trade {
			for n := i; n > 0; n-- {
				pair := gocode.Holes{"low": values[trade[n-1]].Code, "high": values[trade[n]].Code}
				steps = append(steps, w.Fill(sortPair, pair))
			}
			terms = append(terms, setsCode(values[dimension], i+1))
		}
		set(trade[0], gocode.Sum(terms...))
	}
	return gocode.Lines(steps...)
}

// setsCode repeats [sets], as in b*(b+1)/2. The limit on entries keeps the product within 31 bits.
func setsCode(length gocode.Operand, size int) gocode.Operand {
	if size == 1 {
		return length
	}
	factors := []gocode.Code{length.Code}
	divisor := 1
	for i := 1; i < size; i++ {
		factors = append(factors, length.With("+", i).Term())
		divisor *= i + 1
	}
	return gocode.Arithmetic(gocode.Join("/", gocode.Join("*", factors...), gocode.Int(divisor)))
}
