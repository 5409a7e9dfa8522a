package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// solveEntries is the run that calls a solver on each entry of a domain. keysTake is the least that the domain
// takes, if it was listed.
func solveEntries(t task, domain table.Domain, keysTake estimate) run {
	return func(ctx context.Context, a *attempt) (Solution, error) {
		p, err := a.newProcess(t, domain)
		if err != nil {
			return Solution{}, err
		}
		if err := p.fillSpool(ctx); err != nil {
			return Solution{}, err
		}
		answers, err := p.leader.loadAnswers(keysTake)
		if err != nil {
			return Solution{}, fmt.Errorf("table %s: %w", t.Name, err)
		}
		solved := &table.Table{Schema: t.Schema, Domain: domain, Answers: answers}
		if t.HasHoles {
			solved = withoutHoles(solved)
		}
		return Solution{Table: solved, Cached: min(p.leader.cached, solved.Domain.Len())}, nil
	}
}

// withoutHoles takes a table whose answers are as in the spool. It returns one whose keys are the inputs that
// have an answer.
func withoutHoles(spooled *table.Table) *table.Table {
	hasAnswer, answers := spooled.Answers.Fields[0], spooled.Answers.Fields[1]
	var kept []int32
	for entry := range hasAnswer.Words.Len() {
		if hasAnswer.At(entry).Word() != 0 {
			kept = append(kept, int32(entry))
		}
	}
	return &table.Table{Schema: spooled.Schema, Domain: spooled.KeysAt(kept), Answers: answers.Select(kept)}
}

// fillSpool takes what it can from the cache, and solves the rest. The cache gets the answers so far even after
// a failure, unless the verifier has rejected one.
func (p *process) fillSpool(ctx context.Context) error {
	j := p.leader
	kept := j.openCache()
	restored, err := kept.restoreAnswers()
	j.cached = restored.count
	if err != nil || restored.isComplete {
		return err
	}
	if err := j.tryVerifier(ctx); err != nil {
		kept.save(err)
		return err
	}

	_, err = p.run(ctx, j.Printed, func(t task) driver.Job {
		request := t.request(j.domain.Len())
		request.Verify = !j.pass.Unverified
		request.VerifiedBytes = restored.verifiedBytes
		if t.Settings.Parallel && j.pass.OnDemand == nil {
			request.Parallel = true
			request.Workers = max(1, min(int64(j.Jobs), request.Entries))
		}
		return request
	})
	if !errors.Is(err, errRejected) {
		kept.save(err)
	}
	return err
}

// tryVerifier solves and verifies the first entry alone, and returns any [*Lookup] that stops it. A verifier
// runs last, so its lookup of a missing table would otherwise waste all the answers.
func (j *job) tryVerifier(ctx context.Context) error {
	builtIn := ids(slices.Collect(maps.Keys(j.program.builtIn)))
	isMissing := func(id string) bool { return !slices.Contains(builtIn, id) }
	if j.pass.Unverified || j.domain.Len() < 2 || !slices.ContainsFunc(j.task.VerifierLooksUp, isMissing) {
		return nil
	}
	trial, err := j.newProcess(j.task, j.domain)
	if err != nil {
		return err
	}
	_, err = trial.run(ctx, nil, func(t task) driver.Job {
		request := t.request(1)
		request.Verify = true
		return request
	})
	if !isLookup(err) {
		return nil // the full run reports it
	}
	return err
}

// loadAnswers returns those in the job's spool, which must be full.
func (j *job) loadAnswers(keysTake estimate) (*table.Values, error) {
	s, err := openSpool(j.dir, j.task.spooledType())
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if s.Count() != j.domain.Len() {
		return nil, fmt.Errorf("the solver's process ended with %d of %d answers saved; run answertable again",
			s.Count(), j.domain.Len())
	}
	least, err := s.estimateAnswers(j.task.Layout, !j.task.HasStringInput())
	if err := cmp.Or(err, least.plus(keysTake).check(j.task.Layout)); err != nil {
		return nil, err
	}
	return s.collect()
}
