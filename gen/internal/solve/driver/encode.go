//go:build go1.21

package driver

import (
	"encoding/binary"
	"reflect"
)

// An encoder turns one answer at a time into bytes, depth first:
//
//   - a bool, an integer or a float at its own width, little-endian, with int,
//     uint and uintptr at 8 bytes
//   - a string as a 4-byte length and its text
//   - a slice as a nil flag, a 4-byte length and its elements
//   - a struct or an array with nothing in it as one byte
//
// So the length of the encoding is the size that the limits are stated in.
type encoder struct {
	data []byte
	// What is left of the limits. Encoding stops short once either is negative.
	bytesLeft, valuesLeft int64
}

// An encodeFunc needs an addressable value.
type encodeFunc func(e *encoder, v reflect.Value)

// encoderFor inspects a type once, rather than for every entry.
func encoderFor(t reflect.Type) encodeFunc {
	switch t.Kind() {
	case reflect.Struct:
		return structEncoder(t)
	case reflect.Array, reflect.Slice:
		return listEncoder(t)
	case reflect.String:
		return func(e *encoder, v reflect.Value) {
			if e.spend(4+int64(v.Len()), 1) {
				e.data = append(binary.LittleEndian.AppendUint32(e.data, uint32(v.Len())), v.String()...)
			}
		}
	case reflect.Bool:
		return func(e *encoder, v reflect.Value) { e.word(bit(v.Bool()), 1) }
	case reflect.Float32: // Float would quiet a signalling NaN
		return func(e *encoder, v reflect.Value) { e.word(uint64(*(*uint32)(v.Addr().UnsafePointer())), 4) }
	case reflect.Float64:
		return func(e *encoder, v reflect.Value) { e.word(*(*uint64)(v.Addr().UnsafePointer()), 8) }
	}
	size := int(t.Size())
	if kind := t.Kind(); kind == reflect.Int || kind == reflect.Uint || kind == reflect.Uintptr {
		size = 8
	}
	if reflect.Zero(t).CanInt() {
		return func(e *encoder, v reflect.Value) { e.word(uint64(v.Int()), size) }
	}
	return func(e *encoder, v reflect.Value) { e.word(v.Uint(), size) }
}

func structEncoder(t reflect.Type) encodeFunc {
	var indexes []int
	var fields []encodeFunc
	for i := 0; i < t.NumField(); i++ {
		if field := t.Field(i); field.Name != "_" {
			indexes, fields = append(indexes, i), append(fields, encoderFor(field.Type))
		}
	}
	if fields == nil {
		return encodeHollow
	}
	return func(e *encoder, v reflect.Value) {
		for i, encode := range fields {
			encode(e, v.Field(indexes[i]))
		}
	}
}

func listEncoder(t reflect.Type) encodeFunc {
	isSlice, isBytes := t.Kind() == reflect.Slice, t.Elem().Kind() == reflect.Uint8
	if !isSlice && t.Len() == 0 {
		return encodeHollow
	}
	encodeElem := encoderFor(t.Elem())
	return func(e *encoder, v reflect.Value) {
		length := v.Len()
		if isSlice {
			e.spend(5, int64(bit(length == 0)))
			e.data = binary.LittleEndian.AppendUint32(append(e.data, byte(bit(v.IsNil()))), uint32(length))
		}
		if isBytes || int64(length) > e.bytesLeft {
			if e.spend(int64(length), int64(length)) {
				e.data = append(e.data, v.Bytes()...)
			}
			return
		}
		for i := 0; i < length && e.fits(); i++ {
			encodeElem(e, v.Index(i))
		}
	}
}

func encodeHollow(e *encoder, _ reflect.Value) { e.word(0, 1) }

func (e *encoder) word(word uint64, size int) {
	e.spend(int64(size), 1)
	e.data = binary.LittleEndian.AppendUint64(e.data, word)[:len(e.data)+size]
}

func (e *encoder) spend(bytes, values int64) bool {
	e.bytesLeft -= bytes
	e.valuesLeft -= values
	return e.fits()
}

func (e *encoder) fits() bool { return e.bytesLeft >= 0 && e.valuesLeft >= 0 }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
