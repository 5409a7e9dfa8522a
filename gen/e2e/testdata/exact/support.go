package main

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"
)

var (
	integers = []uint64{0, 1, math.MaxUint64, 1 << 63, 1<<63 - 1, 1 << 31, 1<<31 - 1, 1 << 15, 1 << 7, 255}
	texts    = []string{"", "a", "\xff\xc0", "\x00", "*/ \"`\\\n", "é世\U0001F600", "\uFEFF\uFFFD\u202e"}
	floats   = []float64{0, 1, -0.1, 1e21, math.MaxFloat32, math.SmallestNonzeroFloat32, 1.0 / 3}
	// Signalling and quiet NaNs, infinities and negative zero.
	odd64 = []uint64{0x7FF0000000000001, 0xFFF8000000000123, 0x7FF0 << 48, 0xFFF0 << 48, 1 << 63}
	odd32 = []uint32{0x7F800001, 0xFFC00123, 0x7F800000, 0xFF800000, 1 << 31}
)

type filler struct {
	state  uint64
	span   uint64 // of the integers, or 0 for all of them
	base   uint64
	oddity bool // floats may lack a literal
}

func (f *filler) next() uint64 {
	f.state = f.state*6364136223846793005 + 1442695040888963407
	return (f.state ^ f.state>>32) * 0x9E3779B97F4A7C15
}

func (f *filler) pick(n int) int { return int(f.next() >> 33 % uint64(n)) }

// fill depends on its arguments alone. Values repeat above n=600, and the table's
// number decides how wide its integers are.
func fill(pointer any, n, table int, oddity bool) {
	if n > 600 {
		n %= 8
	}
	f := filler{state: uint64(n*1000 + table), oddity: oddity}
	f.span = []uint64{0, 2, 4, 16, 200, 1 << 16, 1 << 32}[table%7]
	f.base = []uint64{0, math.MaxUint64 - 5, 1000, 1 << 63}[table%4]
	f.fill(reflect.ValueOf(pointer).Elem())
}

func (f *filler) integer() uint64 {
	if f.span > 0 {
		return f.base + f.next()>>8%f.span
	}
	if f.pick(3) == 0 {
		return f.next()
	}
	return integers[f.pick(len(integers))]
}

func (f *filler) fill(v reflect.Value) {
	address := v.Addr().UnsafePointer()
	v = reflect.NewAt(v.Type(), address).Elem() // settable even if unexported
	switch {
	case v.CanInt():
		v.SetInt(int64(f.integer()))
	case v.CanUint():
		v.SetUint(f.integer())
	case v.CanFloat():
		f.fillFloat(v, address)
	case v.Kind() == reflect.Bool:
		v.SetBool(f.pick(2) == 0)
	case v.Kind() == reflect.String:
		v.SetString(texts[f.pick(len(texts))] + texts[f.pick(2)])
	case v.Kind() == reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			f.fill(v.Field(i))
		}
	default:
		if length := f.pick(5) - 1; v.Kind() == reflect.Slice && length >= 0 {
			v.Set(reflect.MakeSlice(v.Type(), length, length))
		}
		for i := 0; i < v.Len(); i++ {
			f.fill(v.Index(i))
		}
	}
}

func (f *filler) fillFloat(v reflect.Value, address unsafe.Pointer) {
	odd, narrow := f.oddity && f.pick(2) == 0, v.Kind() == reflect.Float32
	switch {
	case odd && narrow:
		*(*uint32)(address) = odd32[f.pick(len(odd32))]
	case odd:
		*(*uint64)(address) = odd64[f.pick(len(odd64))]
	case f.pick(2) == 0:
		v.SetFloat(floats[f.pick(len(floats))])
	case narrow:
		*(*uint32)(address) = uint32(f.next())&^(1<<23) | 1 // finite and not zero
	default:
		*(*uint64)(address) = f.next()&^(1<<52) | 1
	}
}

// dump spells a value with floats as bits, and then wipes it.
func dump(v reflect.Value) (text string) {
	address := v.Addr().UnsafePointer()
	v = reflect.NewAt(v.Type(), address).Elem()
	defer v.SetZero()
	switch v.Kind() {
	case reflect.Float32:
		return fmt.Sprintf("%#x", *(*uint32)(address))
	case reflect.Float64:
		return fmt.Sprintf("%#x", *(*uint64)(address))
	case reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			text += dump(v.Field(i)) + ";"
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && v.IsNil() {
			return "nil"
		}
		for i := 0; i < v.Len(); i++ {
			text += dump(v.Index(i)) + ","
		}
	default:
		return fmt.Sprintf("%#v", v)
	}
	return "{" + text + "}"
}

var compared int

// compare looks each entry up twice, so that wiping a shared slice would show.
func compare[T any](name string, accessor, solver func(int) T, least, greatest int) {
	spell := func(v T) string { return dump(reflect.ValueOf(&v).Elem()) }
	for n := least; n <= greatest; n++ {
		want := spell(solver(n))
		if first, second := spell(accessor(n)), spell(accessor(n)); first != want || second != want {
			panic(fmt.Sprintf("%s(%d) = %s, then %s; want %s", name, n, first, second, want))
		}
		compared++
	}
}
