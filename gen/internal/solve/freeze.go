package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"example.com/answertable/gen/internal/table"
)

// freeze returns the table that a source holds.
func (j *job) freeze(ctx context.Context) (Solution, error) {
	if err := j.withCache(func() error { return j.readTwice(ctx) }); err != nil {
		return Solution{}, err
	}
	return j.frozenSolution(ctx)
}

// frozenSolution returns the table of a source that has passed its reads.
func (j *job) frozenSolution(ctx context.Context) (Solution, error) {
	frozen, err := j.loadFrozen()
	if err != nil {
		return Solution{}, fmt.Errorf("table %s: %w", j.table.Name, err)
	}
	if frozen.IgnoreCase {
		err = j.atSource(ctx, checkCase(frozen.Schema, frozen.Domain))
	}
	return Solution{Table: frozen, Cached: j.cached}, err
}

// readTwice runs a source in two processes, so that no table is made of one that differs from
// run to run. The second verifies. A circle's first pass need not be exact, and has only one.
func (j *job) readTwice(ctx context.Context) error {
	first := *j
	first.pass.Unverified = true
	readFirst := func() error { return j.atSource(ctx, first.read(ctx)) }
	if j.pass.OnDemand != nil {
		return readFirst()
	}
	second, err := j.beside()
	if err != nil {
		return err
	}
	secondCtx, stopSecond := context.WithCancel(ctx)
	readSecond := sync.OnceValue(func() error { return second.solve(secondCtx) })
	if j.table.Settings.Parallel && j.Jobs > 1 {
		go func() { _ = readSecond() }() // the call below waits for it, and has its result
	}
	defer stopSecond()
	firstErr := readFirst()
	if firstErr != nil {
		stopSecond()
	}
	if err := cmp.Or(firstErr, readSecond()); err != nil {
		return err
	}
	if err := first.checkAllSameAs(second); err != nil {
		return err
	}
	if err := first.readOften(ctx); err != nil {
		return err
	}
	for _, f := range j.followers {
		f.setAside(ctx)
	}
	return nil
}

// setAside keeps a follower's outcome for when its table's turn comes. If it has none, the table is then read anew.
func (j *job) setAside(ctx context.Context) {
	var lookup *Lookup
	if errors.Is(j.failure, errNotReached) || errors.As(j.failure, &lookup) {
		return
	}
	result := outcome{err: j.failure}
	if result.err == nil {
		result.Solution, result.err = j.frozenSolution(ctx)
	}
	if result.err == nil {
		j.saveInCache()
	}
	j.ahead[j.table.Checked] = result
}

// beside returns a copy of the job with files of its own, which go when the job's do. A driver finds its
// job beside its executable, so the copy has a link to that.
func (j *job) beside() (*job, error) {
	dir, err := os.MkdirTemp(string(j.dir), "beside")
	if err != nil {
		return nil, err
	}
	other := *j
	other.executable = filepath.Join(dir, filepath.Base(j.executable))
	return &other, cmp.Or(linkOrCopy(j.executable, other.executable), other.makeDir())
}

// read runs a frozen source, and refuses dimensions that the table cannot have.
func (j *job) read(ctx context.Context) error {
	if err := j.solve(ctx); err != nil || j.table.Origin != table.FrozenList {
		return err
	}
	if _, err := j.listDomain(); err != nil {
		return fmt.Errorf("table %s: %w", j.table.Name, err)
	}
	return nil
}

// linkOrCopy gives an executable a second path. Not every file system has links.
func linkOrCopy(executable, path string) error {
	if os.Link(executable, path) == nil {
		return nil
	}
	content, err := os.ReadFile(executable)
	return cmp.Or(err, os.WriteFile(path, content, 0o700))
}

// loadFrozen returns the table in the job's spool.
func (j *job) loadFrozen() (*table.Table, error) {
	s, err := openSpool(j.dir, j.table.spooledType())
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if j.table.Origin == table.FrozenList {
		return j.loadList(s)
	}
	least, err := s.estimateKeys(j.table.Schema)
	if err := cmp.Or(err, least.check(j.table.Layout)); err != nil {
		return nil, err
	}
	entries, err := s.collect()
	if err != nil {
		return nil, err
	}
	keys, answers := entries.Fields[:len(j.table.Inputs)], entries.Fields[len(j.table.Inputs)]
	order, _ := table.SortKeys(keys, s.Count())
	domain := table.SelectKeys(keys, order)
	return &table.Table{Schema: j.table.Schema, Domain: domain, Answers: answers.Select(order)}, nil
}

// loadList is loadFrozen for a slice or an array.
func (j *job) loadList(s *spool) (*table.Table, error) {
	least, err := s.estimateAnswers(j.table.Layout, true)
	if err := cmp.Or(err, least.check(j.table.Layout)); err != nil {
		return nil, err
	}
	domain, err := j.listDomain()
	if err != nil {
		return nil, err
	}
	answers, err := s.collect()
	return &table.Table{Schema: j.table.Schema, Domain: domain, Answers: answers}, err
}

// listDomain returns the entries of the slice or the array that the job has read.
func (j *job) listDomain() (table.Domain, error) {
	lengths, err := j.dir.ReadLengths()
	if err != nil {
		return nil, err
	}
	return j.table.DomainOf(lengths)
}
