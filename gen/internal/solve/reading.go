package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"slices"
	"time"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// A reading is a process that has read a source. The failures of its followers grow as it is compared with others.
type reading struct {
	*process
	ending
}

// read reads a source in a new process.
func (a *attempt) read(
	ctx context.Context, t task, followers []task, printed io.Writer, requestOf func(task) driver.Job,
) (*reading, error) {
	p, err := a.newProcess(t, t.KnownDomain(), followers...)
	if err != nil {
		return nil, err
	}
	end, err := p.run(ctx, printed, requestOf)
	return &reading{process: p, ending: end}, err
}

func (p *process) followerTasks() (tasks []task) {
	for _, follower := range p.followers {
		tasks = append(tasks, follower.task)
	}
	return tasks
}

// atSource puts a failure of a source itself at its line in the config.
func (t task) atSource(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil || isLookup(err) || errors.Is(err, ErrStartUp) ||
		errors.Is(err, table.ErrNeedsPacking) {
		return err
	}
	var problems config.Problems
	problems.Addf(t.Settings.Source.At, "%v", err)
	return problems
}

const (
	// Two neighbours in a small map trade places in one loop of eight. This many reads all miss that
	// less than once in a hundred.
	readsOfQuickSource = 40
	// A source is quick if a read takes less CPU than this.
	quickRead = 50 * time.Millisecond
	// mostRereading bounds the reads of one that waits for something.
	mostRereading = 10 * time.Second
)

// readOften reads a quick source again and again, if the order of a map may decide what it gives.
func (r *reading) readOften(ctx context.Context, requestOf func(task) driver.Job) error {
	j := r.leader
	rangesOverMap := func(each *job) bool { return each.task.RangesOverMap }
	if !slices.ContainsFunc(r.jobs(), rangesOverMap) || r.computed > quickRead || j.pass.OnDemand != nil {
		return nil
	}
	started := time.Now()
	for reads := 1; reads < readsOfQuickSource && time.Since(started) < mostRereading; reads++ {
		again, err := j.read(ctx, j.task, r.followerTasks(), nil, requestOf)
		if err != nil {
			return j.task.atSource(ctx, err)
		}
		if err := r.checkSameAs(again); err != nil {
			return err
		}
		again.remove()
	}
	return nil
}

// checkSameAs compares the leaders of two readings, and each follower that has not failed yet.
func (r *reading) checkSameAs(other *reading) error {
	for n, follower := range r.followers {
		r.failures[n] = cmp.Or(r.failures[n], other.failures[n])
		if r.failures[n] == nil {
			r.failures[n] = follower.checkSameAs(other.followers[n])
		}
	}
	return r.leader.checkSameAs(other.leader)
}

// checkSameAs refuses two reads of a source that differ, and names an entry that does.
func (j *job) checkSameAs(other *job) error {
	seed := maphash.MakeSeed()
	mine, myErr := j.hashSpool(seed)
	theirs, theirErr := other.hashSpool(seed)
	if err := cmp.Or(myErr, theirErr); err != nil || mine == theirs {
		return err
	}
	first, firstErr := j.loadRead()
	second, secondErr := other.loadRead()
	if err := cmp.Or(firstErr, secondErr); err != nil {
		return fmt.Errorf("table %s: %w", j.task.Name, err)
	}
	example := differenceOf(first, second, "the first", "the second")
	if example == "" && (j.task.listing || j.task.Span != nil) { // some were repeated more often, or in another order
		return nil
	}
	return fmt.Errorf("table %s: the source %s gave other entries in a second process, such as %s; make it "+
		"depend on nothing that changes between runs, such as the order of a map, the time or a random seed",
		j.task.Name, j.task.Source, example)
}

// loadRead returns what the job's source gave. Listed keys have no answers.
func (j *job) loadRead() (*table.Table, error) {
	if !j.task.listing {
		return j.loadFrozen()
	}
	keys, _, err := j.loadKeys()
	return &table.Table{Schema: j.task.Schema, Domain: keys}, err
}

// hashSpool hashes the job's spool, whatever the order of a map.
func (j *job) hashSpool(seed maphash.Seed) (uint64, error) {
	s, err := openSpool(j.dir, j.task.spooledType())
	if err != nil {
		return 0, err
	}
	defer s.Close()
	if !j.task.Origin.IsList() {
		var sum uint64
		err := s.eachEntry(func(_ int, encoded []byte) error {
			sum += maphash.Bytes(seed, encoded)
			return nil
		})
		return sum, err
	}
	var hash maphash.Hash
	hash.SetSeed(seed)
	lengths, err := j.dir.ReadLengths()
	if err != nil {
		return 0, err
	}
	fmt.Fprint(&hash, lengths)
	err = s.Each(func(_, _ int, data []byte) error {
		_, err := hash.Write(data)
		return err
	})
	return hash.Sum64(), err
}
