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

// draft takes from t what it does not have yet.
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

// unlocked runs user code, and leaves its panic to the next pass, which will meet
// that again unless this pass caused it.
func unlocked(code func()) {
	provisional.mutex.Unlock()
	defer provisional.mutex.Lock()
	defer func() { _ = recover() }()
	code()
}

// entries are those that the generator posted, or else the source's keys.
func (d *draft) entries() *Domain {
	provisional.mutex.Lock()
	defer provisional.mutex.Unlock()
	if d.listed {
		return d.domain
	}
	d.listed = true
	domain, err := ownDir().readDomain(d.ID)
	if err != nil && d.Source == nil {
		return nil
	}
	if err != nil {
		k, seen := d.newKey(), map[Inputs]bool{}
		unlocked(func() {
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
		})
	}
	d.domain = domain
	return domain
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

// find claims that it has any key while the keys are unknown, since a miss may panic.
func (d *draft) find(in *Inputs, arity int) int {
	domain, count := d.entries(), d.count()
	if domain == nil {
		return 0
	}
	spell := func(in Inputs) string {
		for i := 0; i < arity && d.IgnoreCase; i++ {
			in.Texts[i] = strings.ToLower(in.Texts[i])
		}
		return string(appendKey(nil, &in, arity))
	}
	provisional.mutex.Lock()
	defer provisional.mutex.Unlock()
	if d.byKey == nil {
		d.byKey = map[string]int{}
		for entry := 0; entry < count; entry++ {
			var key Inputs
			domain.Inputs(entry, &key)
			d.byKey[spell(key)] = entry + 1
		}
	}
	return d.byKey[spell(*in)] - 1
}

func (d *draft) lookUp(entry int) reflect.Value {
	provisional.mutex.Lock()
	if d.answers == nil {
		d.answers = map[int]reflect.Value{}
	}
	provisional.mutex.Unlock()
	return d.answer(entry)
}

// answer remembers what it solves, once the table has been looked up.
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
		answers[entry] = answer // for an entry that needs itself
	}
	var in Inputs
	domain.Inputs(entry, &in)
	// Another solver that ran meanwhile may have used the same buffers. The next
	// try finds its answer here.
	for before := -1; before != provisional.solved; {
		before, answer = provisional.solved, reflect.Value{}
		unlocked(func() {
			if result, err := d.solve(&in); err == nil {
				answer = reflect.New(result.Type()).Elem()
				answer.Set(result)
				unshare(answer)
			}
		})
	}
	if provisional.solved++; answers != nil {
		answers[entry] = answer
	}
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
