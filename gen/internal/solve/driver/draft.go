//go:build go1.21

package driver

import (
	"reflect"
	"strings"
	"sync"
)

// provisional is the first pass over a circle. It only has to come close, since
// the tables are solved again until they stop changing. So where it has no
// answer, it gives the zero value.
var provisional firstPass

type firstPass struct {
	// mutex guards all drafts, since a solver may start goroutines. It is not held
	// while user code runs.
	mutex  sync.Mutex
	drafts map[string]*draft
	solved int
}

// A draft is one table's part in the first pass.
type draft struct {
	Table
	solve   func(*Inputs) (reflect.Value, error) // nil if the solver is not linked
	answers map[int]reflect.Value                // nil until the table is looked up

	listed bool
	domain *Domain // nil if it is not known
	byKey  map[string]int
}

// start forgets what was solved before init had run, and learns of main's solvers.
func (p *firstPass) start(tables []Table) {
	p.mutex.Lock()
	p.drafts = nil
	p.mutex.Unlock()
	for i := range tables {
		p.draft(&tables[i])
	}
}

// draft returns a table's draft, after giving it any of t's code that it lacks.
func (p *firstPass) draft(t *Table) *draft {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.drafts == nil {
		p.drafts = map[string]*draft{}
	}
	if p.drafts[t.ID] == nil {
		p.drafts[t.ID] = &draft{Table: *t}
	}
	d := p.drafts[t.ID]
	if d.Source == nil {
		d.Source = t.Source
	}
	if d.solve == nil && t.OnDemand {
		d.solve = t.slowSolver()
	}
	return d
}

// unlocked runs user code without the mutex. It leaves a panic to the next pass, which
// will meet that again unless this pass caused it.
func unlocked(code func()) {
	provisional.mutex.Unlock()
	defer provisional.mutex.Lock()
	defer func() { _ = recover() }()
	code()
}

// entries returns the domain that the generator posted, or else the source's keys,
// or else nil.
func (d *draft) entries() *Domain {
	provisional.mutex.Lock()
	defer provisional.mutex.Unlock()
	if d.listed {
		return d.domain
	}
	d.listed = true
	if posted, err := ownDir().readDomain(d.ID); err == nil {
		d.domain = posted
	} else if d.Source != nil {
		listed := new(Domain)
		unlocked(func() { d.addKeysTo(listed) })
		d.domain = listed
	}
	return d.domain
}

// addKeysTo adds each of the source's keys once, as far as it gives any.
func (d *draft) addKeysTo(domain *Domain) {
	k := d.newKey()
	seen := map[Inputs]bool{}
	_ = d.eachKey(k, func() {
		var in Inputs
		for i, input := range k.inputs {
			getInput(input, &in, i)
		}
		if !seen[in] {
			seen[in] = true
			domain.AddKey(&in, len(k.inputs))
		}
	})
}

func (d *draft) count() int {
	switch domain := d.entries(); {
	case domain == nil:
		return 0
	case domain.count != nil: // the indexes of a slice
		return int(domain.count[0])
	default:
		return len(domain.keys)
	}
}

// find returns the entry with some inputs, or -1. While the keys are unknown it claims
// to have any, since a miss may panic.
func (d *draft) find(in *Inputs, arity int) int {
	domain := d.entries()
	if domain == nil {
		return 0
	}
	count := d.count()
	provisional.mutex.Lock()
	defer provisional.mutex.Unlock()
	if d.byKey == nil {
		d.byKey = map[string]int{}
		for entry := 0; entry < count; entry++ {
			var key Inputs
			domain.Inputs(entry, &key)
			d.byKey[d.spell(key, arity)] = entry
		}
	}
	if entry, ok := d.byKey[d.spell(*in, arity)]; ok {
		return entry
	}
	return -1
}

// spell is the same for any two keys that match.
func (d *draft) spell(in Inputs, arity int) string {
	if d.IgnoreCase {
		for i := 0; i < arity; i++ {
			in.Texts[i] = strings.ToLower(in.Texts[i])
		}
	}
	return string(appendKey(nil, &in, arity))
}

// lookUp is answer for a stub. From then on, the draft remembers its answers.
func (d *draft) lookUp(entry int) reflect.Value {
	provisional.mutex.Lock()
	if d.answers == nil {
		d.answers = map[int]reflect.Value{}
	}
	provisional.mutex.Unlock()
	return d.answer(entry)
}

// answer solves an entry unless it is known. The result is invalid if there is none.
func (d *draft) answer(entry int) reflect.Value {
	domain := d.entries()
	provisional.mutex.Lock()
	defer provisional.mutex.Unlock()
	answers := d.answers
	answer, known := answers[entry]
	if known || d.solve == nil || domain == nil {
		return answer
	}
	if answers != nil {
		answers[entry] = reflect.Value{} // for an entry that needs itself
	}
	var in Inputs
	domain.Inputs(entry, &in)
	// Another solver that ran meanwhile may have used the same buffers. So it tries
	// until none did, which is soon, since their answers are known by then.
	for before := -1; before != provisional.solved; {
		before = provisional.solved
		answer = d.trySolving(&in)
	}
	provisional.solved++
	if answers != nil {
		answers[entry] = answer
	}
	return answer
}

// trySolving returns a copy of the solver's answer, which is invalid if it fails.
func (d *draft) trySolving(in *Inputs) (answer reflect.Value) {
	unlocked(func() {
		if result, err := d.solve(in); err == nil {
			answer = reflect.New(result.Type()).Elem()
			answer.Set(result)
			unshare(answer)
		}
	})
	return answer
}

// onDemand makes a worker's calls share the stubs' answers.
func onDemand(t *Table, answer reflect.Value) calls {
	d := t.draft()
	return calls{answer: answer, solve: func(entry int, _ *Inputs) error {
		if known := d.answer(entry); known.IsValid() {
			answer.Set(known)
		} else {
			answer.SetZero()
		}
		return nil
	}}
}
