//go:build go1.21

package driver

import (
	"reflect"
	"sync"
)

// Answer serves a stub, which stands for a table that is not solved yet. answer
// points to the result.
//
// No solver runs inside another: the process ends, and tells the generator which
// table to solve first. The exception is the first pass over a circle of tables.
func (t Table) Answer(entry int, answer any) {
	if !t.OnDemand {
		quit(&Failure{Cause: LookedUp, Message: t.ID})
	}
	result := reflect.ValueOf(answer).Elem()
	if known := provisional.lookUp(&t, entry); known.IsValid() {
		result.Set(known)
		unshare(result)
	}
}

var domains sync.Map // by table

// domain returns the entries of a table in the circle.
func (t *Table) domain() *domain {
	if known, ok := domains.Load(t.ID); ok {
		return known.(*domain)
	}
	d, err := ownDir().readDomain(t.ID)
	if err != nil {
		quit(broken(err))
	}
	domains.Store(t.ID, d)
	return d
}

// provisional is the first pass over a circle. It only has to come close, since
// the tables are solved again until they stop changing. So where it has no
// answer, it gives the zero value.
var provisional memo

type memo struct {
	mutex   sync.Mutex        // for the fields, since a solver may start goroutines
	tables  map[string]*Table // nil while packages are being initialised
	answers map[string]map[int]reflect.Value
	solved  int
}

// start forgets what was solved before init had run.
func (m *memo) start(tables []Table) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.tables, m.answers = map[string]*Table{}, nil
	for i := range tables {
		m.tables[tables[i].ID] = &tables[i]
	}
}

func (m *memo) lookUp(t *Table, entry int) reflect.Value {
	m.mutex.Lock()
	if linked := m.tables[t.ID]; linked != nil {
		t = linked
	}
	if m.answers == nil {
		m.answers = map[string]map[int]reflect.Value{}
	}
	if m.answers[t.ID] == nil {
		m.answers[t.ID] = map[int]reflect.Value{}
	}
	m.mutex.Unlock()
	return m.solve(t, entry)
}

// solve remembers the answers of a table once it has been looked up.
func (m *memo) solve(t *Table, entry int) reflect.Value {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	answers := m.answers[t.ID]
	answer, known := answers[entry]
	if known || t.Solver == nil {
		return answer
	}
	if answers != nil {
		answers[entry] = answer // for an entry that needs itself
	}
	var in Inputs
	t.domain().setInputs(&in, entry)
	// Another solver that ran meanwhile may have used the same buffers. The next
	// try finds its answer here.
	for before := -1; before != m.solved; {
		before = m.solved
		m.mutex.Unlock()
		answer = try(t, &in)
		m.mutex.Lock()
	}
	if m.solved++; answers != nil {
		answers[entry] = answer
	}
	return answer
}

// try leaves an error or a panic to the next pass, which will meet it again
// unless this pass caused it.
func try(t *Table, in *Inputs) (answer reflect.Value) {
	defer func() { _ = recover() }()
	if result, err := t.call(in); err == nil {
		answer = reflect.New(result.Type()).Elem()
		answer.Set(result)
		unshare(answer)
	}
	return answer
}

// onDemand makes a worker's calls share the stubs' answers.
func onDemand(t *Table, answer reflect.Value) calls {
	return calls{answer: answer, solve: func(entry int, _ *Inputs) error {
		if known := provisional.solve(t, entry); known.IsValid() {
			answer.Set(known)
		} else {
			answer.SetZero()
		}
		return nil
	}}
}

// unshare gives an addressable value its own copy of every slice in it.
func unshare(v reflect.Value) {
	switch v.Kind() {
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
		for i := 0; i < v.Len() && v.Type().Elem().Kind() >= reflect.Array; i++ {
			unshare(v.Index(i))
		}
	}
}

// settable opens an addressable field, even an unexported one.
func settable(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}
