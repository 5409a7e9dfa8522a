//go:build go1.21

package driver

import "reflect"

// The methods in this file serve a stub, which stands for a table that is not solved
// yet. No solver runs inside another: the process ends, and tells the generator
// which table to solve first. The exception is the first pass over a circle.

func (t *Code) draft() *draft {
	if !t.OnDemand {
		lookedUp(t.ID)
	}
	return provisional.draft(t)
}

// Answer sets what answer points to. For a table of pointers, that is the value behind one.
func (t Code) Answer(entry int, answer any) {
	if known := reflect.Indirect(t.draft().answer(entry)); known.IsValid() {
		result := reflect.ValueOf(answer).Elem()
		result.Set(known)
		unshare(result)
	}
}

// Find returns the entry with some inputs, or -1.
func (t Code) Find(inputs ...any) int {
	var in Inputs
	for i, input := range inputs {
		getInput(reflect.ValueOf(input), &in, i)
	}
	d := t.draft()
	entry := d.find(&in, len(inputs))
	if t.HasHoles && entry >= 0 && !d.answer(entry).IsValid() {
		return -1
	}
	return entry
}

// Count returns the number of entries.
func (t Code) Count() int { return t.draft().count() }

// Key sets what inputs point to.
func (t Code) Key(entry int, inputs ...any) {
	var in Inputs
	t.draft().entries().Inputs(entry, &in)
	for i, input := range inputs {
		setInput(reflect.ValueOf(input).Elem(), &in, i)
	}
}

// unshare gives an addressable value its own copy of every slice in it, and of what it
// points to.
func unshare(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			copied := reflect.New(v.Type().Elem())
			copied.Elem().Set(v.Elem())
			unshare(copied.Elem())
			v.Set(copied)
		}
	case reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			unshare(settable(v.Field(i)))
		}
	case reflect.Slice:
		if !v.IsNil() {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		fallthrough
	case reflect.Array:
		if !sharesMemory(v.Type().Elem()) {
			return
		}
		for i := 0; i < v.Len(); i++ {
			unshare(v.Index(i))
		}
	}
}

// sharesMemory reports whether a type has a slice or a pointer in it.
func sharesMemory(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return sharesMemory(t.Elem())
	case reflect.Struct:
		for i := 0; i < t.NumField(); i++ {
			if sharesMemory(t.Field(i).Type) {
				return true
			}
		}
	}
	return t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer
}

// copyOf returns a value that no change to the original can alter.
func copyOf(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	unshare(copied)
	return copied
}

// settable opens an addressable field, even an unexported one.
func settable(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}
