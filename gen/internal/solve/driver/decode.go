//go:build go1.21

package driver

import (
	"encoding/binary"
	"reflect"
	"unsafe"
)

// A decodeFunc is the inverse of an encodeFunc. It sets v, which must be addressable, to a value that
// shares no memory with any other, and returns the data after that.
type decodeFunc func(data []byte, v reflect.Value) (rest []byte)

// decoderFor returns the decodeFunc for a type.
func decoderFor(t reflect.Type) decodeFunc {
	if size := int(t.Size()); flatValues(t) > 0 {
		return func(data []byte, v reflect.Value) []byte {
			copy(unsafe.Slice((*byte)(v.Addr().UnsafePointer()), size), data)
			return data[size:]
		}
	}

	switch t.Kind() {
	case reflect.Pointer:
		decodeElem := decoderFor(t.Elem())
		return func(data []byte, v reflect.Value) []byte {
			v.Set(reflect.New(t.Elem()))
			return decodeElem(data, v.Elem())
		}
	case reflect.Struct:
		return structDecoder(t)
	case reflect.Array, reflect.Slice:
		return listDecoder(t)
	case reflect.String:
		return decodeString
	}
	return decodeWord
}

func structDecoder(t reflect.Type) decodeFunc {
	var indexes []int
	var fields []decodeFunc
	for i := 0; i < t.NumField(); i++ {
		if field := t.Field(i); field.Name != "_" {
			indexes = append(indexes, i)
			fields = append(fields, decoderFor(field.Type))
		}
	}
	if fields == nil {
		return decodeEmpty
	}
	return func(data []byte, v reflect.Value) []byte {
		for i, decode := range fields {
			field := v.Field(indexes[i])
			if !field.CanSet() {
				field = settable(field)
			}
			data = decode(data, field)
		}
		return data
	}
}

func listDecoder(t reflect.Type) decodeFunc {
	isSlice := t.Kind() == reflect.Slice
	if !isSlice && t.Len() == 0 {
		return decodeEmpty
	}
	isFlat := flatValues(t.Elem()) > 0
	decodeElem := decoderFor(t.Elem())
	return func(data []byte, v reflect.Value) []byte {
		if isSlice {
			data = makeSlice(data, v)
		}
		if isSlice && isFlat {
			size := v.Len() * int(t.Elem().Size())
			copy(unsafe.Slice((*byte)(v.UnsafePointer()), size), data)
			return data[size:]
		}
		for i := 0; i < v.Len(); i++ {
			data = decodeElem(data, v.Index(i))
		}
		return data
	}
}

// makeSlice reads the nil flag and the length of a slice, and returns the data of its elements.
func makeSlice(data []byte, v reflect.Value) []byte {
	isNil := data[0] != 0
	length := int(binary.LittleEndian.Uint32(data[1:]))
	v.SetZero()
	switch {
	case length > 0:
		v.Grow(length)
		v.SetLen(length)
	case !isNil:
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	}
	return data[1+lengthBytes:]
}

func decodeEmpty(data []byte, _ reflect.Value) []byte { return data[1:] }

func decodeString(data []byte, v reflect.Value) []byte {
	end := lengthBytes + binary.LittleEndian.Uint32(data)
	v.SetString(string(data[lengthBytes:end]))
	return data[end:]
}

// decodeWord is for a bool or a number whose memory is not its encoding, as on a 32-bit or a big-endian host.
func decodeWord(data []byte, v reflect.Value) []byte {
	var padded [8]byte
	size := copy(padded[:wordBytes(v.Type())], data)
	word := binary.LittleEndian.Uint64(padded[:])
	switch v.Kind() {
	case reflect.Float32:
		*(*uint32)(v.Addr().UnsafePointer()) = uint32(word)
	case reflect.Float64:
		*(*uint64)(v.Addr().UnsafePointer()) = word
	default:
		setWord(v, word)
	}
	return data[size:]
}
