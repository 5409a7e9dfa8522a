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
//   - a pointer as what it points to
//
// So the length of the encoding is the size that the limits are stated in.
type encoder struct {
	data []byte
	// What is left of the limits. Encoding stops short once either is negative.
	bytesLeft, valuesLeft int64
}

// lengthBytes is the size of a string's or a slice's length.
const lengthBytes = 4

// An encodeFunc encodes one value, which must be addressable.
type encodeFunc func(e *encoder, v reflect.Value)

// encoderFor returns the encodeFunc for a type, so that the type is inspected once
// rather than for every entry.
func encoderFor(t reflect.Type) encodeFunc {
	switch t.Kind() {
	case reflect.Pointer:
		encodeElem := encoderFor(t.Elem())
		zero := reflect.New(t.Elem())
		return func(e *encoder, v reflect.Value) {
			if v.IsNil() { // in a hole, or in an entry that is going to be refused
				v = zero
			}
			encodeElem(e, v.Elem())
		}
	case reflect.Struct:
		return structEncoder(t)
	case reflect.Array, reflect.Slice:
		return listEncoder(t)
	case reflect.String:
		return func(e *encoder, v reflect.Value) {
			e.spend(lengthBytes+int64(v.Len()), 1)
			if e.fits() {
				e.data = binary.LittleEndian.AppendUint32(e.data, uint32(v.Len()))
				e.data = append(e.data, v.String()...)
			}
		}
	case reflect.Bool:
		return func(e *encoder, v reflect.Value) { e.word(bit(v.Bool()), 1) }
	case reflect.Float32: // Float would quiet a signalling NaN
		return func(e *encoder, v reflect.Value) { e.word(uint64(*(*uint32)(v.Addr().UnsafePointer())), 4) }
	case reflect.Float64:
		return func(e *encoder, v reflect.Value) { e.word(*(*uint64)(v.Addr().UnsafePointer()), 8) }
	}
	size := wordBytes(t)
	if reflect.Zero(t).CanInt() {
		return func(e *encoder, v reflect.Value) { e.word(uint64(v.Int()), size) }
	}
	return func(e *encoder, v reflect.Value) { e.word(v.Uint(), size) }
}

// wordBytes is the size of an encoded bool or number.
func wordBytes(t reflect.Type) int {
	if kind := t.Kind(); kind == reflect.Int || kind == reflect.Uint || kind == reflect.Uintptr {
		return 8
	}
	return int(t.Size())
}

// flatValues counts the values in a type whose memory is its encoding. It is 0 for any other.
func flatValues(t reflect.Type) int64 {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.String:
		return 0
	case reflect.Array:
		return int64(t.Len()) * flatValues(t.Elem())
	case reflect.Struct:
		var values int64
		var size uintptr
		for i := 0; i < t.NumField(); i++ {
			field := t.Field(i)
			if field.Name == "_" {
				return 0
			}
			inner := flatValues(field.Type)
			if inner == 0 {
				return 0
			}
			values += inner
			size += field.Type.Size()
		}
		if hasPadding := size != t.Size(); hasPadding {
			return 0
		}
		return values
	}
	isLittleEndian := binary.NativeEndian.Uint16([]byte{1, 0}) == 1
	return int64(bit(isLittleEndian && wordBytes(t) == int(t.Size())))
}

func structEncoder(t reflect.Type) encodeFunc {
	var indexes []int
	var fields []encodeFunc
	for i := 0; i < t.NumField(); i++ {
		if field := t.Field(i); field.Name != "_" {
			indexes = append(indexes, i)
			fields = append(fields, encoderFor(field.Type))
		}
	}
	if fields == nil {
		return encodeEmpty
	}
	return func(e *encoder, v reflect.Value) {
		for i, encode := range fields {
			encode(e, v.Field(indexes[i]))
		}
	}
}

func listEncoder(t reflect.Type) encodeFunc {
	isSlice := t.Kind() == reflect.Slice
	if !isSlice && t.Len() == 0 {
		return encodeEmpty
	}
	isBytes := t.Elem().Kind() == reflect.Uint8
	encodeElem := encoderFor(t.Elem())
	return func(e *encoder, v reflect.Value) {
		length := v.Len()
		if isSlice {
			e.spend(1+lengthBytes, int64(bit(length == 0))) // only an empty one is a value of its own
			e.data = append(e.data, byte(bit(v.IsNil())))
			e.data = binary.LittleEndian.AppendUint32(e.data, uint32(length))
		}
		// Any element takes a byte at least, so a vast list is refused without a walk.
		if isBytes || int64(length) > e.bytesLeft {
			e.spend(int64(length), int64(length))
			if e.fits() {
				e.data = append(e.data, v.Bytes()...)
			}
			return
		}
		for i := 0; i < length && e.fits(); i++ {
			encodeElem(e, v.Index(i))
		}
	}
}

func encodeEmpty(e *encoder, _ reflect.Value) { e.word(0, 1) }

// word encodes the lowest size bytes of a word.
func (e *encoder) word(word uint64, size int) {
	e.spend(int64(size), 1)
	end := len(e.data) + size
	e.data = binary.LittleEndian.AppendUint64(e.data, word)[:end]
}

func (e *encoder) spend(bytes, values int64) {
	e.bytesLeft -= bytes
	e.valuesLeft -= values
}

func (e *encoder) fits() bool { return e.bytesLeft >= 0 && e.valuesLeft >= 0 }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
