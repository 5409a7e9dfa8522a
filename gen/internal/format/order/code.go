package order

import (
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
)

// maxTable is the most values that a table of places has.
const maxTable = 256

// A digitRun is some neighbouring digits of one dimension. A lookup finds what they add to an entry's place
// in one step: by a product if they stay together, and otherwise from a table.
type digitRun struct {
	dimension int
	below     int // the count of what the dimension's lower digits can be
	digits    []placed
	isTop     bool // it has the dimension's highest digit
}

func (p digitRun) count() int {
	count := 1
	for _, d := range p.digits {
		count *= d.Base
	}
	return count
}

func (p digitRun) staysTogether() bool {
	for i, d := range p.digits[1:] {
		if d.weight != p.digits[i].weight*p.digits[i].Base {
			return false
		}
	}
	return true
}

// runs cuts each dimension into as few as it can.
func (o Order) runs(lengths []int) []digitRun {
	digits := o.byEntry()
	var runs []digitRun
	for dimension, length := range slices.Backward(lengths) {
		for below := 1; below < length; {
			p := digitRun{dimension: dimension, below: below}
			for n := 1; n <= len(digits) && below*p.count() < length; n++ {
				wider := digitRun{dimension: dimension, below: below, digits: digits[:n]}
				if wider.count() > maxTable && !wider.staysTogether() {
					break
				}
				p = wider
			}
			digits = digits[len(p.digits):]
			below *= p.count()
			p.isTop = below == length
			runs = append(runs, p)
		}
	}
	slices.Reverse(runs)
	return runs
}

func placesSuffix(run int) string { return "places" + strconv.Itoa(run) }

// Tables returns those that Code reads. names has one for each dimension.
func (o Order) Tables(lengths []int, names []string) []blob.Blob {
	var tables []blob.Blob
	for number, p := range o.runs(lengths) {
		if p.staysTogether() {
			continue
		}
		places := []int{0}
		for _, d := range p.digits {
			lower := places
			for value := 1; value < d.Base; value++ {
				for _, place := range lower {
					places = append(places, place+value*d.weight)
				}
			}
		}
		part := names[p.dimension]
		if p.below > 1 || !p.isTop {
			part = "some digits of " + part
		}
		meaning := "what is added to an entry's place in the data for each value of " + part
		tables = append(tables, blob.Table(placesSuffix(number), meaning, places))
	}
	return tables
}

// Loads counts those of Code.
func (o Order) Loads(lengths []int) int {
	return len(slices.DeleteFunc(o.runs(lengths), digitRun.staysTogether))
}

// Code is the place of an entry, given a variable with its value in each dimension.
func (o Order) Code(w lookup.Writer, lengths []int, values []gocode.Operand) gocode.Operand {
	var terms []gocode.Operand
	for number, p := range o.runs(lengths) {
		part := values[p.dimension].Over(p.below)
		if !p.isTop {
			part = part.Modulo(p.count())
		}
		if p.staysTogether() {
			terms = append(terms, part.Times(p.digits[0].weight))
		} else {
			terms = append(terms, w.FromTable(placesSuffix(number), part))
		}
	}
	return gocode.Sum(terms...)
}
