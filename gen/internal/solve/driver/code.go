//go:build go1.21

package driver

import (
	"errors"
	"reflect"
)

// Integer is the constraint for an input that is not a bool.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// A Code is the user's code for one table, as far as a program links it.
type Code struct {
	ID     string
	Solver any
	// Adapter calls the solver and the verifier without reflection.
	Adapter Adapter

	Source        *Source // of the keys
	Frozen        bool    // the source has the answers too
	Dimensions    int     // of a frozen slice or array that its inputs index; otherwise 0
	IsSplit       bool    // its inputs are not those indexes, but ranges that make up the only one
	TakesWholeKey bool    // a key is one input
	Span          *Span   // nil unless the elements of a frozen list are spans
	Verifier      any     // of those
	IgnoreCase    bool
	HasHoles      bool // the solver may give errHole, and a byte before each answer tells whether it has

	Setup Call

	// OnDemand lets a lookup of the table call its solver.
	OnDemand bool
}

func (t *Code) calls(verify bool) calls {
	c := t.Adapter()
	if t.OnDemand {
		c = onDemand(t, c.answer)
	}
	if !verify {
		c.verify = nil
	}
	return c
}

// An Adapter makes the calls for one worker.
type Adapter func() calls

type calls struct {
	solve  func(entry int, in *Inputs) error
	verify func(*Inputs) error // may be nil
	answer reflect.Value       // of the last solve
	// solveApart has an answer for each call, so one may run inside another.
	solveApart func(*Inputs) (reflect.Value, error)
}

// Adapt takes a solver and its verifier, which may be nil.
func Adapt[T any](solve func(*Inputs) (T, error), verify func(*Inputs, T) error) Adapter {
	return func() calls {
		// Padded, so that two workers' answers never share a cache line.
		answer := &new(struct {
			value T
			_     [stateBytes]byte
		}).value
		c := calls{answer: reflect.ValueOf(answer).Elem()}
		c.solve = func(_ int, in *Inputs) (err error) {
			*answer, err = solve(in)
			return err
		}
		c.solveApart = func(in *Inputs) (reflect.Value, error) {
			own, err := solve(in)
			return reflect.ValueOf(own), err
		}
		if verify != nil {
			c.verify = func(in *Inputs) error { return verify(in, *answer) }
		}
		return c
	}
}

// errHole is for inputs that have no answer.
var errHole = errors.New("those inputs have no answer")

// OrHole takes the results of a solver with holes.
func OrHole[T any](answer T, ok bool) (T, error) { return OrHoleOrError(answer, ok, nil) }

// OrHoleOrError is OrHole for a solver that may fail too.
func OrHoleOrError[T any](answer T, ok bool, err error) (T, error) {
	if err == nil && !ok {
		err = errHole
	}
	return answer, err
}

// arguments returns a function's first count arguments.
func arguments(function reflect.Value, in *Inputs, count int) []reflect.Value {
	args := make([]reflect.Value, count)
	for i := range args {
		args[i] = reflect.New(function.Type().In(i)).Elem()
		setInput(args[i], in, i)
	}
	return args
}

func splitResults(results []reflect.Value) (reflect.Value, error) {
	for i := len(results) - 1; i > 0; i-- { // an error counts before a hole
		switch status := results[i].Interface().(type) {
		case error:
			return results[0], status
		case bool:
			return OrHole(results[0], status)
		}
	}
	return results[0], nil
}

// solverOnDemand is the solver for a circle's first pass, or nil if that is not linked.
// Until main starts there is no adapter, so it is called by reflection.
func (t *Code) solverOnDemand() func(*Inputs) (reflect.Value, error) {
	switch solver := reflect.ValueOf(t.Solver); {
	case t.Frozen && t.Source != nil:
		return t.frozenSolver()
	case t.Adapter != nil:
		return t.Adapter().solveApart
	case solver.IsValid():
		return func(in *Inputs) (reflect.Value, error) {
			return splitResults(solver.Call(arguments(solver, in, solver.Type().NumIn())))
		}
	}
	return nil
}
