//go:build go1.21

package driver

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
)

// A Level is one of the maps or lists that lead to the answers of a nested map.
type Level struct {
	IsSpread bool // it is a map whose key gives an input for each of its parts
	Index    any  // for a list, a value of the input's kind
}

// flatType is that of a map with the same answers as a nested one, and with a field in its key for each input.
func flatType(nested reflect.Type, levels []Level) reflect.Type {
	var fields []reflect.StructField
	for _, level := range levels {
		for _, input := range level.inputsOf(level.newKey(nested)) {
			fields = append(fields, reflect.StructField{Name: "Key" + strconv.Itoa(len(fields)), Type: input.Type()})
		}
		nested = nested.Elem()
	}
	return reflect.MapOf(reflect.StructOf(fields), nested)
}

// newKey returns a variable for a key or an index of a map or a list of some type.
func (l Level) newKey(holder reflect.Type) reflect.Value {
	if holder.Kind() == reflect.Map {
		return reflect.New(holder.Key()).Elem()
	}
	return reflect.New(reflect.TypeOf(l.Index)).Elem()
}

// inputsOf returns the parts of such a variable that are inputs.
func (l Level) inputsOf(key reflect.Value) (inputs []reflect.Value) {
	if !l.IsSpread {
		return []reflect.Value{key}
	}
	for i := 0; i < countParts(key); i++ {
		if part := partOf(key, i); part.IsValid() {
			inputs = append(inputs, settable(part))
		}
	}
	return inputs
}

// maxKeys is the most that a table with keys has.
const maxKeys = 1 << 24

// flatten copies a nested map into one of its flatType.
func flatten(nested reflect.Value, levels []Level) (reflect.Value, error) {
	count := countEntries(nested, len(levels))
	if count > maxKeys {
		return nested, errors.New("it has over the limit of 16,777,216 keys; split the table")
	}
	t := flatType(nested.Type(), levels)
	f := flattener{flat: reflect.MakeMapWithSize(t, count), key: reflect.New(t.Key()).Elem()}
	return f.flat, f.add(nested, levels, 0)
}

// countEntries stops soon after maxKeys, since inner maps that are shared make vast tables cheaply.
func countEntries(nested reflect.Value, depth int) (count int) {
	switch {
	case depth == 1:
		return nested.Len()
	case nested.Kind() == reflect.Map:
		for entries := nested.MapRange(); count <= maxKeys && entries.Next(); {
			count += countEntries(entries.Value(), depth-1)
		}
	default:
		for i := 0; count <= maxKeys && i < nested.Len(); i++ {
			count += countEntries(nested.Index(i), depth-1)
		}
	}
	return count
}

// A flattener has a flat map, and the key that it is at.
type flattener struct{ flat, key reflect.Value }

// add adds the entries beneath a value. The fields of the key before some input are set.
func (f flattener) add(nested reflect.Value, levels []Level, input int) error {
	if len(levels) == 0 {
		f.flat.SetMapIndex(f.key, nested)
		return nil
	}
	key := levels[0].newKey(nested.Type())
	parts := levels[0].inputsOf(key)
	descend := func(inner reflect.Value) error {
		for i, part := range parts {
			f.key.Field(input + i).Set(part)
		}
		return f.add(inner, levels[1:], input+len(parts))
	}

	var err error
	if nested.Kind() == reflect.Map {
		for entries := nested.MapRange(); err == nil && entries.Next(); {
			key.SetIterKey(entries)
			err = descend(entries.Value())
		}
		return err
	}
	for i := 0; err == nil && i < nested.Len(); i++ {
		setWord(key, uint64(i))
		if wordOf(key) != uint64(i) {
			return fmt.Errorf("it has a list of %d elements, which a %s cannot index; use a wider type in params",
				nested.Len(), key.Kind())
		}
		err = descend(nested.Index(i))
	}
	return err
}
