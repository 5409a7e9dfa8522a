//go:build go1.21

package driver

import (
	"reflect"
	"strconv"
	"strings"
)

// Integer is the constraint for an input that is not a bool.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Inputs holds a solver's arguments: 0 or 1 for a bool, and sign-extended.
type Inputs = [8]uint64

// A Table is the user's code for one table.
type Table struct {
	ID     string
	Solver any
	// Adapter calls the solver and the verifier without reflection.
	Adapter Adapter
	// OnDemand lets a lookup of the table call its solver.
	OnDemand bool
}

// An Adapter makes the calls for one worker.
type Adapter func() calls

type calls struct {
	solve  func(entry int, in *Inputs) error
	verify func(*Inputs) error // may be nil
	answer reflect.Value       // of the last solve
}

// Adapt takes a solver and its verifier, which may be nil.
func Adapt[T any](solve func(*Inputs) (T, error), verify func(*Inputs, T) error) Adapter {
	return func() calls {
		// Padded, so that two workers' answers never share a cache line.
		answer := &new(struct {
			value T
			_     [slotBytes]byte
		}).value
		c := calls{answer: reflect.ValueOf(answer).Elem()}
		c.solve = func(_ int, in *Inputs) (err error) {
			*answer, err = solve(in)
			return err
		}
		if verify != nil {
			c.verify = func(in *Inputs) error { return verify(in, *answer) }
		}
		return c
	}
}

// call is the slow way to a solver, which needs no adapter.
func (t *Table) call(in *Inputs) (reflect.Value, error) {
	solver := reflect.ValueOf(t.Solver)
	args := make([]reflect.Value, solver.Type().NumIn())
	for i := range args {
		args[i] = reflect.New(solver.Type().In(i)).Elem()
		setInput(args[i], in, i)
	}
	return splitResults(solver.Call(args))
}

func splitResults(results []reflect.Value) (reflect.Value, error) {
	if len(results) == 2 && !results[1].IsNil() {
		return results[0], results[1].Interface().(error)
	}
	return results[0], nil
}

// setInput sets v to input i.
func setInput(v reflect.Value, in *Inputs, i int) {
	switch {
	case v.CanInt():
		v.SetInt(int64(in[i]))
	case v.CanUint():
		v.SetUint(in[i])
	default:
		v.SetBool(in[i] != 0)
	}
}

// shape spells the kinds of the table's inputs and answer. The generator compares
// it with the source that it read, which may have been edited since.
func (t *Table) shape() string {
	solver := reflect.TypeOf(t.Solver)
	var shape strings.Builder
	for i := 0; i < solver.NumIn(); i++ {
		writeShape(&shape, solver.In(i))
	}
	writeShape(&shape, solver.Out(0))
	return shape.String()
}

func writeShape(shape *strings.Builder, t reflect.Type) {
	shape.WriteString(t.Kind().String() + " ")
	switch t.Kind() {
	case reflect.Array:
		shape.WriteString(strconv.Itoa(t.Len()) + " ")
		writeShape(shape, t.Elem())
	case reflect.Slice:
		writeShape(shape, t.Elem())
	case reflect.Struct:
		for i := 0; i < t.NumField(); i++ {
			if field := t.Field(i); field.Name != "_" {
				shape.WriteString(field.Name + " ")
				writeShape(shape, field.Type)
			}
		}
	}
}
