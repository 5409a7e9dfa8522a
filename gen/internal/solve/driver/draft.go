//go:build go1.21

package driver

import (
	"reflect"
	"sync"
)

// provisional is the first pass over a circle. It only has to come close, since
// the tables are solved again until they stop changing. So where it has no
// answer, it gives the zero value.
var provisional firstPass

type firstPass struct {
	// mutex guards the pass and its drafts, since a solver may start goroutines. It is
	// not held while user code runs.
	mutex      sync.Mutex
	drafts     map[string]*draft
	scoreboard *scoreboard // nil until a solver runs
	calls      int         // of solvers

	// A lookup calls its solver, whose lookups call theirs. Past maxDepth they all return
	// unfinished, and are taken up again from the deepest, on an empty stack.
	depth   int
	tooDeep bool
	begun   []draftEntry // each waits for those after it
}

// maxDepth keeps the stack to tens of megabytes. It is no lower, since a solver whose
// lookup returns unfinished goes on with a zero value.
const maxDepth = 1 << 16

// A draft is one table's part in the first pass.
type draft struct {
	Code
	solver func(*Inputs) (reflect.Value, error) // nil if that is not linked

	listed bool
	domain *Domain // nil if it is not known
	byKey  map[string]int

	answers reflect.Value // a slice of them, in the order in which they were found
	places  []place       // of each entry's answer
}

// A place in a draft's answers counts from 1.
type place int32

// An entry without an answer has one of these places.
const (
	notBegun   place = 0
	unfinished place = -1
	failed     place = -2
)

type draftEntry struct {
	*draft
	entry int
}

// start forgets what was solved before init had run, and learns of main's solvers.
func (p *firstPass) start(tables []Code) {
	p.mutex.Lock()
	p.drafts = nil
	p.mutex.Unlock()
	for i := range tables {
		p.draft(&tables[i])
	}
}

// draft returns a table's draft, after giving it any of t's code that it lacks.
func (p *firstPass) draft(t *Code) *draft {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.drafts == nil {
		p.drafts = map[string]*draft{}
	}
	d := p.drafts[t.ID]
	if d == nil {
		d = &draft{Code: *t}
		p.drafts[t.ID] = d
	}
	if d.Source == nil {
		d.Source = t.Source
	}
	if d.solver == nil && t.OnDemand {
		withCode := *t // so that t stays off the heap, at every lookup
		d.solver = withCode.solverOnDemand()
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

// answer solves an entry unless that has begun. The result is invalid if there is none,
// as for an entry that needs itself.
func (d *draft) answer(entry int) reflect.Value {
	p := &provisional
	p.mutex.Lock()
	defer p.mutex.Unlock()
	d.list()
	if d.solver == nil || d.domain == nil {
		return reflect.Value{}
	}
	if d.places == nil {
		d.places = make([]place, max(d.domain.count(), 1)) // a table without inputs has one entry
	}
	if d.places[entry] == notBegun && !p.tooDeep {
		d.places[entry] = unfinished
		p.begun = append(p.begun, draftEntry{d, entry})
		p.solve(draftEntry{d, entry})
		p.resume()
	}
	if at := d.places[entry]; at > 0 {
		return d.answers.Index(int(at - 1))
	}
	return reflect.Value{}
}

// solve calls an entry's solver. It leaves the entry unfinished if lookups go too deep.
func (p *firstPass) solve(e draftEntry) {
	p.depth++
	defer func() { p.depth-- }()
	p.tooDeep = p.depth > maxDepth
	in, _ := spareInputs.Get().(*Inputs)
	defer spareInputs.Put(in)
	e.domain.Inputs(e.entry, in)
	// Another solver that ran meanwhile may have used the same buffers. So it tries
	// until none did, which is soon, since their answers are known by then.
	for !p.tooDeep {
		call := p.countCall()
		var answer reflect.Value
		unlocked(func() {
			if result, err := e.solver(in); err == nil {
				answer = result
			}
		})
		if p.calls == call && !p.tooDeep {
			e.finish(answer)
			return
		}
	}
}

// spareInputs saves an allocation that would cost more than most solvers.
var spareInputs = sync.Pool{New: func() any { return new(Inputs) }}

// resume finishes what was left, once no solver is running.
func (p *firstPass) resume() {
	for p.depth == 0 && len(p.begun) > 0 {
		last := p.begun[len(p.begun)-1]
		if last.places[last.entry] == unfinished {
			p.solve(last)
		} else {
			p.begun = p.begun[:len(p.begun)-1]
		}
	}
}

// countCall tells the generator that another call starts, so that a time-out measures one
// entry and not all that it waits for. It returns the call's number.
func (p *firstPass) countCall() int {
	p.calls++
	if p.scoreboard == nil {
		p.scoreboard, _ = openScoreboard(ownDir(), 1) // Run reports a failure
	}
	if p.scoreboard != nil {
		p.scoreboard.setCalls(p.calls)
	}
	return p.calls
}

// finish keeps a copy of an entry's answer, which is invalid if its solver failed.
func (e draftEntry) finish(answer reflect.Value) {
	if !answer.IsValid() || isNilPointer(answer) {
		e.places[e.entry] = failed
		return
	}
	if !e.answers.IsValid() {
		e.answers = reflect.New(reflect.SliceOf(answer.Type())).Elem()
	}
	count := e.answers.Len()
	e.answers.Grow(1)
	e.answers.SetLen(count + 1)
	kept := e.answers.Index(count)
	kept.Set(answer)
	unshare(kept)
	e.places[e.entry] = place(count + 1)
}

// onDemand makes a worker's calls share the stubs' answers.
func onDemand(t *Code, answer reflect.Value) calls {
	d := t.draft()
	return calls{answer: answer, solve: func(entry int, _ *Inputs) error {
		known := d.answer(entry)
		switch {
		case known.IsValid():
			answer.Set(known)
		case t.HasHoles:
			return errHole
		case answer.Kind() == reflect.Pointer:
			answer.Set(reflect.New(answer.Type().Elem()))
		default:
			answer.SetZero()
		}
		return nil
	}}
}
