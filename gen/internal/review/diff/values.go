package diff

import (
	"iter"
	"math"
	"strconv"

	"example.com/answertable/gen/internal/table"
)

// A Change is one part of an answer that differs. Old or New is nil for a field
// that the other version lacks.
type Change struct {
	Path     string // such as ".Moves[2].To"; empty for the whole answer
	Old, New *table.Value
}

// Changes yields the smallest parts that differ. Lists of different lengths
// differ as a whole.
func (e Entry) Changes() iter.Seq[Change] {
	return func(yield func(Change) bool) { changes(Change{"", e.Old, e.New}, yield) }
}

// changes yields the parts of c that differ. It returns false once yield has.
func changes(c Change, yield func(Change) bool) bool {
	if c.Old == nil || c.New == nil {
		return yield(c)
	}
	a, b := *c.Old, *c.New
	switch {
	case a.Equal(b):
	case a.SameLength(b):
		for i := range a.Len() {
			x, y := a.Elem(i), b.Elem(i)
			if !x.Equal(y) && !changes(Change{c.Path + "[" + strconv.Itoa(i) + "]", &x, &y}, yield) {
				return false
			}
		}
	case a.Kind() == table.Struct && b.Kind() == table.Struct:
		for i, f := range b.Type().Fields {
			if !changes(Change{c.Path + "." + f.Name, field(a, f.Name, i), field(b, f.Name, i)}, yield) {
				return false
			}
		}
		for i, f := range a.Type().Fields {
			isGone := field(b, f.Name, i) == nil
			if isGone && !yield(Change{Path: c.Path + "." + f.Name, Old: field(a, f.Name, i)}) {
				return false
			}
		}
	default:
		return yield(c)
	}
	return true
}

func field(v table.Value, name string, likely int) *table.Value {
	if value, ok := v.Named(name, likely); ok {
		return &value
	}
	return nil
}

// MaxULP is the most that another CPU is likely to move a float.
const MaxULP = 4

// WithinULP reports whether both sides are finite floats of one type, no more
// than MaxULP representable values apart.
func (c Change) WithinULP() bool {
	if c.Old == nil || c.New == nil || !c.Old.Kind().IsFloat() || c.Old.Kind() != c.New.Kind() {
		return false
	}
	for _, f := range []float64{c.Old.Float(), c.New.Float()} {
		if math.IsNaN(f) || math.IsInf(f, 0) {
			return false
		}
	}
	sign := uint64(1) << (c.Old.Kind().Bits() - 1)
	a, b := c.Old.Word()&^sign, c.New.Word()&^sign
	if c.Old.Word()&sign != c.New.Word()&sign {
		return a+b <= MaxULP
	}
	return max(a, b)-min(a, b) <= MaxULP
}
