//go:build go1.21

package driver

import (
	"cmp"
	"reflect"
)

// A key is a variable of the source's key type, and the inputs in it.
type key struct {
	value  reflect.Value
	inputs []reflect.Value
}

func (t *Table) newKey() key {
	var keyType reflect.Type
	switch source := t.sourceType(); {
	case source.Kind() == reflect.Map:
		keyType = source.Key()
	case source.Kind() == reflect.Func:
		keyType = source.In(0).In(0)
	case t.Frozen:
		keyType = reflect.TypeOf(0)
	default:
		keyType = source.Elem()
	}
	k := key{value: reflect.New(keyType).Elem()}
	switch keyType.Kind() {
	case reflect.Struct:
		for i := 0; i < keyType.NumField(); i++ {
			if keyType.Field(i).Name != "_" {
				k.inputs = append(k.inputs, settable(k.value.Field(i)))
			}
		}
	case reflect.Array:
		for i := 0; i < keyType.Len(); i++ {
			k.inputs = append(k.inputs, k.value.Index(i))
		}
	default:
		k.inputs = append(k.inputs, k.value)
	}
	return k
}

// compareKeys orders two keys as the generator does: part by part.
func compareKeys(a, b reflect.Value) int {
	order := 0
	switch {
	case a.CanInt():
		order = cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		order = cmp.Compare(a.Uint(), b.Uint())
	case a.Kind() == reflect.String:
		order = cmp.Compare(a.String(), b.String())
	case a.Kind() == reflect.Bool:
		order = cmp.Compare(bit(a.Bool()), bit(b.Bool()))
	case a.Kind() == reflect.Array:
		for i := 0; i < a.Len() && order == 0; i++ {
			order = compareKeys(a.Index(i), b.Index(i))
		}
	case a.Kind() == reflect.Struct:
		for i := 0; i < a.NumField() && order == 0; i++ {
			if a.Type().Field(i).Name != "_" {
				order = compareKeys(a.Field(i), b.Field(i))
			}
		}
	}
	return order
}
