package table

import (
	"math"
	"strconv"
)

// A Value is a view of one answer, or of a field or an element of one.
type Value struct {
	values *Values
	index  int
}

// Type returns the value's type.
func (v Value) Type() *Type { return v.values.Type }

// Kind returns the kind of the value's type.
func (v Value) Kind() Kind { return v.values.Type.Kind }

// Word returns a bool, an integer or a float as a word.
func (v Value) Word() uint64 { return v.Kind().Wrap(v.values.Words.At(v.index)) }

// Scalar returns v as the value of an input.
func (v Value) Scalar() Scalar {
	if v.Kind() == String {
		return Scalar{Text: string(v.Text())}
	}
	if v.Type().IsWhole() {
		return Scalar{Text: string(v.appendSortable(nil))}
	}
	return Scalar{Word: v.Word()}
}

// Of returns the value of a bool, integer or float type that has a word.
func (t *Type) Of(word uint64) Value { return t.FromLeaves([]uint64{word}) }

// Float returns a float's value.
func (v Value) Float() float64 { return v.Kind().Float(v.Word()) }

// Float returns the value of a float of the kind, from its word.
func (k Kind) Float(word uint64) float64 {
	if k == Float32 {
		return float64(math.Float32frombits(uint32(word)))
	}
	return math.Float64frombits(word)
}

// Text returns a string's bytes, which the caller must not change.
func (v Value) Text() []byte {
	start := int(v.values.Start.At(v.index))
	return v.values.Text[start : start+v.Len()]
}

// IsNil reports whether v is a nil slice.
func (v Value) IsNil() bool { return v.Kind() == Slice && v.values.Nil.At(v.index) != 0 }

// Len returns the length of a string, an array or a slice.
func (v Value) Len() int {
	if v.Kind() == Array {
		return v.Type().Len
	}
	return int(v.values.Len.At(v.index))
}

// Elem returns element i of an array or a slice.
func (v Value) Elem(i int) Value {
	return Value{v.values.Elem, v.Start() + i}
}

// Start is where the elements of an array or a slice begin, among those of all such values.
func (v Value) Start() int {
	if v.Kind() == Array {
		return v.index * v.Type().Len
	}
	return int(v.values.Start.At(v.index))
}

// Field returns field i of a struct.
func (v Value) Field(i int) Value { return Value{v.values.Fields[i], v.index} }

// Parts counts the fields of a struct, or the elements of an array or a slice.
func (v Value) Parts() int {
	if v.Kind() == Struct {
		return len(v.values.Fields)
	}
	return v.Len()
}

// Part returns field or element i.
func (v Value) Part(i int) Value {
	if v.Kind() == Struct {
		return v.Field(i)
	}
	return v.Elem(i)
}

// FormatWord spells a bool, an integer or a float in the fewest digits that
// give it back. Floats that are not finite are "NaN", "+Inf" and "-Inf".
func (v Value) FormatWord() string {
	if !v.Kind().IsFloat() {
		return v.Kind().Format(v.Word())
	}
	return strconv.FormatFloat(v.Float(), 'g', -1, v.Kind().Bits())
}
