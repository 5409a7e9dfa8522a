//go:build go1.21

package driver

import (
	"errors"
	"reflect"
)

// A Source is a variable or a function, and the way from that to a table's keys or entries.
type Source struct {
	Root     any // a function, or a pointer to a variable
	IsCalled bool
	Call     Call // with its arguments, if it has any
	Result   int
	Fields   []string
	Levels   []Level // of nested maps, which are read as one flat map
}

// start returns the variable, or makes the call and returns its results.
func (s *Source) start() ([]reflect.Value, error) {
	root := reflect.Indirect(reflect.ValueOf(s.Root))
	if !s.IsCalled {
		return []reflect.Value{root}, nil
	}
	var results []reflect.Value
	if s.Call.Run == nil {
		results = root.Call(nil)
	} else {
		for _, pointer := range s.Call.Run() {
			results = append(results, reflect.ValueOf(pointer).Elem())
		}
	}
	if last := results[len(results)-1]; last.Type() == errorType && !last.IsNil() {
		return nil, last.Interface().(error)
	}
	return results, nil
}

var errorType = reflect.TypeOf(new(error)).Elem()

// follow goes on from there to the map, slice, array or iterator.
func (s *Source) follow(start []reflect.Value) (reflect.Value, error) {
	source := start[s.Result]
	for _, name := range s.Fields {
		field, _ := indirect(source.Type()).FieldByName(name)
		for _, i := range field.Index {
			if isNilPointer(source) {
				return source, errors.New("its field " + name + " is behind a nil pointer")
			}
			inner := addressable(reflect.Indirect(source)).Field(i)
			source = reflect.NewAt(inner.Type(), inner.Addr().UnsafePointer()).Elem() // which may be unexported
		}
	}
	if isNilPointer(source) {
		return source, errors.New("it is a nil pointer; point it at an array")
	}
	if s.Levels != nil {
		return flatten(reflect.Indirect(source), s.Levels)
	}
	return reflect.Indirect(source), nil
}

// addressable returns a value that has an address, or else a copy.
func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	variable := reflect.New(v.Type()).Elem()
	variable.Set(v)
	return variable
}

func (t *Code) readSource() (reflect.Value, error) {
	start, err := t.Source.start()
	if err != nil {
		return reflect.Value{}, err
	}
	return t.Source.follow(start)
}

func (t *Code) sourceType() reflect.Type {
	source := indirect(reflect.TypeOf(t.Source.Root))
	if t.Source.IsCalled {
		source = source.Out(t.Source.Result)
	}
	for _, name := range t.Source.Fields {
		field, _ := indirect(source).FieldByName(name)
		source = field.Type
	}
	if t.Source.Levels != nil {
		return flatType(indirect(source), t.Source.Levels)
	}
	return indirect(source)
}

// answerType is that of a frozen source.
func (t *Code) answerType() reflect.Type {
	answer := t.sourceType().Elem()
	for i := 1; i < t.Dimensions; i++ {
		answer = answer.Elem()
	}
	return answer
}

// indirect is reflect.Indirect for a type.
func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func isNilPointer(v reflect.Value) bool { return v.Kind() == reflect.Pointer && v.IsNil() }

// eachKey calls visit with k set to each of the source's keys in turn.
func (t *Code) eachKey(k key, visit func()) error {
	source, err := t.readSource()
	if err != nil {
		return err
	}
	switch source.Kind() {
	case reflect.Map:
		for entries := source.MapRange(); entries.Next(); {
			k.value.SetIterKey(entries)
			visit()
		}
	case reflect.Func:
		yieldType := source.Type().In(0)
		more := []reflect.Value{reflect.ValueOf(true).Convert(yieldType.Out(0))}
		yield := reflect.MakeFunc(yieldType, func(args []reflect.Value) []reflect.Value {
			k.value.Set(args[0])
			visit()
			return more
		})
		source.Call([]reflect.Value{yield})
	default:
		for i := 0; i < source.Len(); i++ {
			k.value.Set(source.Index(i))
			visit()
		}
	}
	return nil
}

const (
	// Repeats of this many keys are dropped at once, and the generator drops the rest.
	maxRemembered = 1 << 17
	// An endless iterator may do nothing but repeat itself.
	maxRepeats = 1 << 26
)

// list is a worker's whole job where the table's keys are wanted.
func (w *worker) list(t *Code, most int) *Failure {
	w.encoder.bytesLeft = w.bytesLeft.Load()
	w.encoder.valuesLeft = w.valuesLeft.Load()
	k := t.newKey()
	seen := map[string]bool{}
	repeats := 0
	encode := encoderFor(k.value.Type())
	w.enter(Listing)
	err := t.eachKey(k, func() {
		before := w.encoder
		w.encoder.data = w.encoder.data[:0]
		encode(&w.encoder, k.value)
		switch {
		case !w.encoder.fits() || repeats == maxRepeats:
			quit(w.failure(TooManyKeys, ""))
		case seen[string(w.encoder.data)]:
			w.encoder.bytesLeft, w.encoder.valuesLeft = before.bytesLeft, before.valuesLeft
			repeats++
			return
		case w.done == most:
			quit(w.failure(TooManyKeys, ""))
		case len(seen) < maxRemembered:
			seen[string(w.encoder.data)] = true
		}
		w.entry = w.done
		if failure := w.save(1, w.encoder.data); failure != nil {
			quit(failure)
		}
	})
	if err != nil {
		return w.failure(Returned, err.Error())
	}
	return nil
}

// errKeyGone is for a source that gives other keys each time that it is read.
var errKeyGone = errors.New("it lacks a key that it had before; make it give the same entries each time")

// frozenSolver serves a circle's first pass. It looks entries up in the source, which it
// reads at the first call.
func (t *Code) frozenSolver() func(*Inputs) (reflect.Value, error) {
	var source reflect.Value
	ranges, _ := ownDir().readDomain(t.ID)
	return func(in *Inputs) (reflect.Value, error) {
		if t.IsSplit {
			index := Inputs{}
			index.Words[0] = uint64(ranges.entryOf(in))
			in = &index
		}
		if !source.IsValid() {
			read, err := t.readSource()
			if err != nil {
				return reflect.Value{}, err
			}
			source = read
		}
		answer := t.valueAt(source, in)
		if !answer.IsValid() {
			return answer, errKeyGone
		}
		return answer, nil
	}
}

// valueAt indexes a map, a slice or an array. The result is invalid if it has no such key.
func (t *Code) valueAt(source reflect.Value, in *Inputs) reflect.Value {
	if t.Dimensions > 0 {
		return elementAt(source, in, t.Dimensions)
	}
	k := t.newKey()
	for i, input := range k.inputs {
		setInput(input, in, i)
	}
	return source.MapIndex(k.value)
}
