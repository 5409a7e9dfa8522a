package table

import (
	"math"
	"slices"
)

// A Size measures answers before packing. A struct or an array with nothing in
// it counts as one value of one byte, so that no number of them is free.
type Size struct {
	Bytes  int64 // words at their own width, strings at 4 bytes plus their text, slices at 5 plus their elements
	Values int64 // words, strings and empty composites
}

// Times multiplies s by n. It saturates far above every limit, and far enough
// below overflow that sizes can still be added.
func (s Size) Times(n int) Size {
	const ceiling = 1 << 40
	if n > 0 && s.Bytes > ceiling/int64(n) {
		return Size{ceiling, ceiling}
	}
	return Size{s.Bytes * int64(n), s.Values * int64(n)}
}

// Plus adds two sizes.
func (s Size) Plus(other Size) Size { return Size{s.Bytes + other.Bytes, s.Values + other.Values} }

// MinSize is the size of the type's zero value, the smallest that it has.
func (t *Type) MinSize() Size {
	switch {
	case t.Kind.IsWord():
		return Size{int64(t.Kind.bytes()), 1}
	case t.Kind == String:
		return Size{4, 1}
	case t.Kind == Slice:
		return Size{5, 1}
	case t.IsEmpty():
		return Size{1, 1}
	case t.Kind == Array:
		return t.Elem.MinSize().Times(t.Len)
	}
	var size Size
	for _, field := range t.Fields {
		size = size.Plus(field.Type.MinSize())
	}
	return size
}

// Size measures them, given their count.
func (values *Values) Size(count int) Size {
	t := values.Type
	var size Size
	switch {
	case t.Kind.IsWord() || t.IsEmpty():
		size = t.MinSize().Times(count)
	case t.Kind == Array:
		size = values.Elem.Size(count * t.Len)
	case t.Kind == Struct:
		for _, field := range values.Fields {
			size = size.Plus(field.Size(count))
		}
	default:
		size = t.MinSize().Times(count)
		var total int64
		for i := range count {
			length := int64(values.Len.At(i))
			total += length
			if length > 0 && t.Kind == Slice {
				size.Values-- // its elements count instead
			}
		}
		if t.Kind == Slice {
			return size.Plus(values.Elem.Size(int(total)))
		}
		size.Bytes += total
	}
	return size
}

// IsFixed reports whether all values of the type have the same size.
func (t *Type) IsFixed() bool {
	if t.Kind == String || t.Kind == Slice {
		return false
	}
	return t.IsEmpty() || !slices.ContainsFunc(t.children(), func(inner *Type) bool { return !inner.IsFixed() })
}

// Bytes is the size of one value before packing.
func (v Value) Bytes() int64 {
	t := v.Type()
	var bytes int64
	if t.Kind == String || t.Kind == Slice {
		bytes = t.MinSize().Bytes
	}
	switch {
	case t.Kind == String:
		return bytes + int64(v.Len())
	case t.Kind.IsWord() || t.IsEmpty():
		return t.MinSize().Bytes
	case t.Kind.IsList() && t.Elem.IsFixed():
		return bytes + t.Elem.MinSize().Times(v.Len()).Bytes
	}
	for i := range v.Parts() {
		bytes += v.Part(i).Bytes()
	}
	return bytes
}

// BytesAt is the size of the values at count indexes before packing. It stops counting beyond MaxBytes.
func (values *Values) BytesAt(count int, indexes Indexes) int64 {
	if values.Type.IsFixed() {
		return values.Type.MinSize().Times(count).Bytes
	}
	var bytes int64
	for batch := range indexes {
		for _, i := range batch {
			bytes += values.At(int(i)).Bytes()
			if bytes > MaxBytes {
				return bytes
			}
		}
	}
	return bytes
}

// InMemory is the size of count values as Go holds them, with what their strings and slices
// point to.
func (values *Values) InMemory(count int) int64 {
	bytes := values.Type.Sizeof * int64(count)
	values.Walk("", func(inner *Values, _ string) {
		bytes += int64(len(inner.Text))
		if inner.Type.Kind != Slice {
			return
		}
		for i := range inner.Len.Len() {
			bytes += int64(inner.Len.At(i)) * inner.Type.Elem.Sizeof
		}
	})
	return bytes
}

// SmallestAt is the cheapest of count entries to repeat, by its size in all its columns.
func SmallestAt(columns []*Values, count int) int32 {
	columns = slices.DeleteFunc(slices.Clone(columns), func(values *Values) bool { return values.Type.IsFixed() })
	smallest := 0
	least := int64(math.MaxInt64)
	for entry := range count {
		var bytes int64
		for _, values := range columns {
			bytes += values.At(entry).Bytes()
		}
		if bytes < least {
			smallest = entry
			least = bytes
		}
	}
	return int32(smallest)
}
