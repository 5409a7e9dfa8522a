//go:build go1.21

package driver

import (
	"reflect"
	"strings"
)

// A key is a variable of the source's key type, and the inputs in it.
type key struct {
	value  reflect.Value
	inputs []reflect.Value
}

func (t *Code) newKey() key {
	var keyType reflect.Type
	switch source := t.sourceType(); {
	case source.Kind() == reflect.Map:
		keyType = source.Key()
	case source.Kind() == reflect.Func:
		keyType = source.In(0).In(0)
	default:
		keyType = source.Elem()
	}
	k := key{value: reflect.New(keyType).Elem()}
	switch kind := keyType.Kind(); {
	case kind == reflect.Struct && !t.TakesWholeKey:
		for i := 0; i < keyType.NumField(); i++ {
			if keyType.Field(i).Name != "_" {
				k.inputs = append(k.inputs, settable(k.value.Field(i)))
			}
		}
	case kind == reflect.Array && !t.TakesWholeKey:
		for i := 0; i < keyType.Len(); i++ {
			k.inputs = append(k.inputs, k.value.Index(i))
		}
	default:
		k.inputs = append(k.inputs, k.value)
	}
	return k
}

func isWhole(v reflect.Value) bool { return v.Kind() == reflect.Array || v.Kind() == reflect.Struct }

func countParts(v reflect.Value) int {
	if v.Kind() == reflect.Array {
		return v.Len()
	}
	return v.NumField()
}

// partOf returns an element or a field. It is invalid for a blank one.
func partOf(v reflect.Value, i int) reflect.Value {
	switch {
	case v.Kind() == reflect.Array:
		return v.Index(i)
	case v.Type().Field(i).Name == "_":
		return reflect.Value{}
	}
	return v.Field(i)
}

// eachLeaf visits the integers, bools and strings of a key.
func eachLeaf(v reflect.Value, visit func(leaf reflect.Value)) {
	if !isWhole(v) {
		visit(v)
		return
	}
	for i := 0; i < countParts(v); i++ {
		if part := partOf(v, i); part.IsValid() {
			eachLeaf(part, visit)
		}
	}
}

// appendSortable appends a text that sorts as a key does, and that a whole key has in Inputs: each
// integer at its own width, highest byte first, and with any sign bit flipped.
func appendSortable(text []byte, key reflect.Value) []byte {
	eachLeaf(key, func(leaf reflect.Value) {
		if leaf.Kind() == reflect.String { // whose end must come before any byte
			text = append(text, strings.ReplaceAll(leaf.String(), "\x00", "\x00\x01")...)
			text = append(text, 0, 0)
			return
		}
		word := wordOf(leaf) + signBit(leaf)
		for i := wordBytes(leaf.Type()) - 1; i >= 0; i-- {
			text = append(text, byte(word>>(8*i)))
		}
	})
	return text
}

// setWhole is the inverse of appendSortable, for a whole key.
func setWhole(key reflect.Value, text string) {
	eachLeaf(key, func(leaf reflect.Value) {
		var word uint64
		for i := wordBytes(leaf.Type()); i > 0; i-- {
			word = word<<8 | uint64(text[0])
			text = text[1:]
		}
		setWord(settable(leaf), word-signBit(leaf))
	})
}

func signBit(leaf reflect.Value) uint64 { return bit(leaf.CanInt()) << (8*wordBytes(leaf.Type()) - 1) }

// Whole returns input i, which is a whole key.
func Whole[T any](in *Inputs, i int) (key T) {
	setWhole(reflect.ValueOf(&key).Elem(), in.Texts[i])
	return key
}

// setInput sets v to input i.
func setInput(v reflect.Value, in *Inputs, i int) {
	switch {
	case v.Kind() == reflect.String:
		v.SetString(in.Texts[i])
	case isWhole(v):
		setWhole(v, in.Texts[i])
	default:
		setWord(v, in.Words[i])
	}
}

// getInput sets input i to v, which may be a string in bytes.
func getInput(v reflect.Value, in *Inputs, i int) {
	switch {
	case v.Kind() == reflect.String:
		in.Texts[i] = v.String()
	case v.Kind() == reflect.Slice:
		in.Texts[i] = string(v.Bytes())
	case isWhole(v):
		in.Texts[i] = string(appendSortable(nil, v))
	default:
		in.Words[i] = wordOf(v)
	}
}

// setWord sets an integer or a bool.
func setWord(v reflect.Value, word uint64) {
	switch {
	case v.CanInt():
		v.SetInt(int64(word))
	case v.CanUint():
		v.SetUint(word)
	default:
		v.SetBool(word != 0)
	}
}

// wordOf takes an integer or a bool.
func wordOf(v reflect.Value) uint64 {
	switch {
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	}
	return bit(v.Bool())
}
