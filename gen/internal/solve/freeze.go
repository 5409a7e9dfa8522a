package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// freeze is the run that reads a source with answers. The other tables of its search are read along with it,
// and set aside.
func freeze(t task) run {
	return func(ctx context.Context, a *attempt) (Solution, error) {
		p, err := a.newProcess(t, t.KnownDomain(), a.sharingWith(t)...)
		if err != nil {
			return Solution{}, err
		}
		kept := p.leader.openCache()
		cached, isCached, err := kept.restoreSource()
		if err != nil {
			return Solution{}, err
		}
		if isCached {
			p.leader.cached = cached
			return p.leader.frozenSolution(ctx)
		}

		err = p.readTwice(ctx)
		if err == nil || isLookup(err) { // so the cache has no source that failed a check
			kept.save(err)
		}
		if err != nil {
			return Solution{}, err
		}
		return p.leader.frozenSolution(ctx)
	}
}

// sharingWith lists the other tables that come from the same search as a frozen one, and are yet to be read.
func (a *attempt) sharingWith(t task) (others []task) {
	if a.pass.Number > 0 {
		return nil
	}
	for _, other := range tasksOf(a.wanted...) {
		_, isRead := a.ahead[other.Plan]
		isWaiting := other != t && !isRead && a.pass.Finished[other.Plan] == nil
		if isWaiting && a.programs[other] == a.programs[t] && other.work() == t.work() {
			others = append(others, other)
		}
	}
	return others
}

// readRequest asks for all of a frozen source, unverified.
func readRequest(t task) driver.Job {
	if t.Origin == table.FrozenList {
		return t.request(t.Layout.MaxEntries())
	}
	return t.request(table.MaxEntries)
}

// readTwice runs a source in this process and in a second, so that no table is made of one that differs from
// run to run. The second verifies. A circle's first pass need not be exact, and has only one.
func (p *process) readTwice(ctx context.Context) error {
	j := p.leader
	if j.pass.OnDemand != nil {
		_, err := p.readFirst(ctx)
		return err
	}

	secondCtx, stopSecond := context.WithCancel(ctx)
	defer stopSecond()
	readSecond := sync.OnceValues(func() (*reading, error) {
		return j.read(secondCtx, j.task, p.followerTasks(), j.Printed, func(t task) driver.Job {
			request := readRequest(t)
			request.Verify = !j.pass.Unverified
			return request
		})
	})
	if j.task.Settings.Parallel && j.Jobs > 1 {
		go func() { _, _ = readSecond() }() // the call below waits for it, and has its result
	}
	first, firstErr := p.readFirst(ctx)
	if firstErr != nil {
		stopSecond()
	}
	second, secondErr := readSecond()
	if err := cmp.Or(firstErr, secondErr); err != nil {
		return err
	}

	if err := first.checkSameAs(second); err != nil {
		return err
	}
	if err := first.readOften(ctx, readRequest); err != nil {
		return err
	}
	for n, follower := range p.followers {
		follower.setAside(ctx, first.failures[n])
	}
	return nil
}

// readFirst runs a frozen source, and refuses dimensions that the table cannot have.
func (p *process) readFirst(ctx context.Context) (*reading, error) {
	j := p.leader
	end, err := p.run(ctx, j.Printed, readRequest)
	if err == nil && j.task.Origin == table.FrozenList {
		if _, misfit := j.listDomain(); misfit != nil {
			err = fmt.Errorf("table %s: %w", j.task.Name, misfit)
		}
	}
	return &reading{process: p, ending: end}, j.task.atSource(ctx, err)
}

// setAside keeps a follower's outcome for when its table's turn comes. If it has none, the table is then read anew.
func (j *job) setAside(ctx context.Context, failure error) {
	if errors.Is(failure, errNotReached) || isLookup(failure) {
		return
	}
	result := outcome{err: failure}
	if result.err == nil {
		result.Solution, result.err = j.frozenSolution(ctx)
	}
	if result.err == nil {
		j.openCache().save(nil)
	}
	j.ahead[j.task.Plan] = result
}

// frozenSolution returns the table of a source that has passed its reads.
func (j *job) frozenSolution(ctx context.Context) (Solution, error) {
	frozen, err := j.loadFrozen()
	if err != nil {
		return Solution{}, fmt.Errorf("table %s: %w", j.task.Name, err)
	}
	if frozen.IgnoreCase {
		err = j.task.atSource(ctx, checkCase(frozen.Schema, frozen.Domain))
	}
	return Solution{Table: frozen, Cached: min(j.cached, frozen.Domain.Len())}, err
}

// loadFrozen returns the table in the job's spool.
func (j *job) loadFrozen() (*table.Table, error) {
	s, err := openSpool(j.dir, j.task.spooledType())
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if j.task.Origin == table.FrozenList {
		return j.loadList(s)
	}
	if j.task.Origin == table.FrozenSpans {
		return j.loadSpans(s)
	}
	least, err := s.estimateKeys(j.task.Schema)
	if err := cmp.Or(err, least.check(j.task.Layout)); err != nil {
		return nil, err
	}
	entries, err := s.collect()
	if err != nil {
		return nil, err
	}
	keys, answers := entries.Fields[:len(j.task.Inputs)], entries.Fields[len(j.task.Inputs)]
	order, _ := table.SortKeys(keys, s.Count())
	domain := table.SelectKeys(keys, order)
	return &table.Table{Schema: j.task.Schema, Domain: domain, Answers: answers.Select(order)}, nil
}

// loadList is loadFrozen for a slice or an array.
func (j *job) loadList(s *spool) (*table.Table, error) {
	least, err := s.estimateAnswers(j.task.Layout, true)
	if err := cmp.Or(err, least.check(j.task.Layout)); err != nil {
		return nil, err
	}
	domain, err := j.listDomain()
	if err != nil {
		return nil, err
	}
	answers, err := s.collect()
	return &table.Table{Schema: j.task.Schema, Domain: domain, Answers: answers}, err
}

// listDomain returns the entries of the slice or the array that the job has read.
func (j *job) listDomain() (table.Domain, error) {
	lengths, err := j.dir.ReadLengths()
	if err != nil {
		return nil, err
	}
	return j.task.DomainOf(lengths)
}
