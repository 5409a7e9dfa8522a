package diff

import (
	"bytes"
	"iter"
	"math"
	"slices"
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

// changes returns false once yield has.
func changes(c Change, yield func(Change) bool) bool {
	if c.Old == nil || c.New == nil {
		return yield(c)
	}
	a, b := *c.Old, *c.New
	switch {
	case equal(a, b):
	case sameLength(a, b):
		for i := range a.Len() {
			if x, y := a.Elem(i), b.Elem(i); !equal(x, y) && !changes(Change{c.Path + "[" + strconv.Itoa(i) + "]", &x, &y}, yield) {
				return false
			}
		}
	case a.Kind() == table.Struct && b.Kind() == table.Struct:
		for _, name := range fieldNames(b, a) {
			if !changes(Change{c.Path + "." + name, field(a, name), field(b, name)}, yield) {
				return false
			}
		}
	default:
		return yield(c)
	}
	return true
}

// equal compares by meaning, so that a wider integer or a reordered field shows
// in the signature alone. Floats compare by their bits.
func equal(a, b table.Value) bool {
	switch x, y := a.Kind(), b.Kind(); {
	case x == y && x.IsWord():
		return a.Word() == b.Word()
	case x.IsInteger() && y.IsInteger():
		return a.Word() == b.Word() && meansTheSame(a.Word(), x, y)
	case x.IsFloat() && y.IsFloat():
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	case x == table.String && y == table.String:
		return bytes.Equal(a.Text(), b.Text())
	case x == table.Struct && y == table.Struct:
		return equalFields(a, b)
	case !sameLength(a, b):
		return false
	}
	for i := range a.Len() {
		if !equal(a.Elem(i), b.Elem(i)) {
			return false
		}
	}
	return true
}

func equalFields(a, b table.Value) bool {
	others := b.Type().Fields
	if len(a.Type().Fields) != len(others) {
		return false
	}
	for i, f := range a.Type().Fields {
		j := i
		if others[j].Name != f.Name {
			j = fieldIndex(b, f.Name)
		}
		if j < 0 || !equal(a.Field(i), b.Field(j)) {
			return false
		}
	}
	return true
}

func sameLength(a, b table.Value) bool {
	return a.Kind().IsList() && b.Kind().IsList() && a.Len() == b.Len() && a.IsNil() == b.IsNil()
}

// meansTheSame reports whether a word is the same number in both kinds.
func meansTheSame(word uint64, a, b table.Kind) bool {
	return a.IsSigned() == b.IsSigned() || int64(word) >= 0
}

func fieldIndex(v table.Value, name string) int {
	return slices.IndexFunc(v.Type().Fields, func(f table.Field) bool { return f.Name == name })
}

func field(v table.Value, name string) *table.Value {
	i := fieldIndex(v, name)
	if i < 0 {
		return nil
	}
	value := v.Field(i)
	return &value
}

// fieldNames lists the fields of a, then those that only b has.
func fieldNames(a, b table.Value) []string {
	var names []string
	for _, f := range slices.Concat(a.Type().Fields, b.Type().Fields) {
		if !slices.Contains(names, f.Name) {
			names = append(names, f.Name)
		}
	}
	return names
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
