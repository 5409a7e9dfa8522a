//go:build go1.21

package driver

import (
	"reflect"
	"slices"
	"unsafe"
)

// Watched is a list that must not be left blank: a variable, or a field of one.
type Watched struct {
	Variable string
	Fields   []string
}

// variables holds a pointer to each that a table watches.
var variables = map[string]any{}

// Watch makes a variable known. Its own package calls this, since no other may be able to name it.
func Watch(name string, pointer any) { variables[name] = pointer }

// checkFilled tells of a list that is blank once the job is done. Until then, the code may yet fill it.
func (r *run) checkFilled() *Failure {
	if r.table.OnDemand || r.job.Entries == 0 {
		return nil
	}
	for i, watched := range r.table.Watched {
		list := reflect.ValueOf(variables[watched.Variable]).Elem()
		for _, field := range watched.Fields {
			list = reflect.Indirect(list)
			if list.IsValid() {
				list = list.FieldByName(field)
			}
		}
		if !list.IsValid() || isBlank(list, map[reference]bool{}) {
			return &Failure{Cause: Unfilled, Entry: i}
		}
	}
	return nil
}

// A reference is a pointer or a slice, of which many may lead to the same memory.
type reference struct {
	typ     reflect.Type
	address unsafe.Pointer
	length  int
}

// isBlank reports whether a value holds nothing but zeros and empty lists.
func isBlank(v reflect.Value, seen map[reference]bool) bool {
	isNew := func(length int) bool {
		r := reference{v.Type(), v.UnsafePointer(), length}
		defer func() { seen[r] = true }()
		return !seen[r]
	}
	switch v.Kind() {
	case reflect.Map:
		return v.Len() == 0
	case reflect.Pointer:
		return v.IsNil() || !isNew(1) || isBlank(v.Elem(), seen)
	case reflect.Slice:
		return v.Len() == 0 || !isNew(v.Len()) || hasBlankElements(v, seen)
	case reflect.Array:
		return v.Len() == 0 || hasBlankElements(v, seen)
	case reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			if !isBlank(v.Field(i), seen) {
				return false
			}
		}
		return true
	}
	return v.IsZero()
}

func hasBlankElements(list reflect.Value, seen map[reference]bool) bool {
	if elem := list.Type().Elem(); flatValues(elem) > 0 || elem.Size() == 0 { // which is many times quicker
		memory := unsafe.Slice((*byte)(list.Index(0).Addr().UnsafePointer()), list.Len()*int(elem.Size()))
		return !slices.ContainsFunc(memory, func(b byte) bool { return b != 0 })
	}
	for i := 0; i < list.Len(); i++ {
		if !isBlank(list.Index(i), seen) {
			return false
		}
	}
	return true
}
