package table

import (
	"bytes"
	"math"
	"slices"
)

// Equal compares by meaning, so that a wider integer or a reordered field is no
// difference. Floats compare by their bits.
func (v Value) Equal(other Value) bool {
	switch x, y := v.Kind(), other.Kind(); {
	case x == y && x.IsWord():
		return v.Word() == other.Word()
	case x.IsInteger() && y.IsInteger(), x == String && y == String:
		return v.Compare(other) == 0
	case x.IsFloat() && y.IsFloat():
		return math.Float64bits(v.Float()) == math.Float64bits(other.Float())
	case x == Struct && y == Struct:
		return v.equalFields(other)
	case !v.SameLength(other):
		return false
	}
	for i := range v.Len() {
		if !v.Elem(i).Equal(other.Elem(i)) {
			return false
		}
	}
	return true
}

// Compare orders two values of inputs that are alike. Whole keys go leaf by leaf.
func (v Value) Compare(other Value) int {
	switch {
	case v.Kind() == String:
		return bytes.Compare(v.Text(), other.Text())
	case v.Kind().IsWord():
		return v.Scalar().Compare(v.Kind(), other.Scalar(), other.Kind())
	case v.Kind() == Array:
		return v.innermost().compare(other.innermost())
	}
	for i := range v.Parts() {
		if order := v.Part(i).Compare(other.Part(i)); order != 0 {
			return order
		}
	}
	return 0
}

func (v Value) equalFields(other Value) bool {
	if v.Parts() != other.Parts() {
		return false
	}
	for i, field := range v.Type().Fields {
		if theirs, ok := other.Named(field.Name, i); !ok || !v.Field(i).Equal(theirs) {
			return false
		}
	}
	return true
}

// SameLength reports whether both are lists of one length, and nil alike.
func (v Value) SameLength(other Value) bool {
	return v.Kind().IsList() && other.Kind().IsList() && v.Len() == other.Len() && v.IsNil() == other.IsNil()
}

// Named returns a struct's field by its name. likely is the number to try first.
func (v Value) Named(name string, likely int) (Value, bool) {
	fields := v.Type().Fields
	if likely < len(fields) && fields[likely].Name == name {
		return v.Field(likely), true
	}
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
	if i < 0 {
		return Value{}, false
	}
	return v.Field(i), true
}
