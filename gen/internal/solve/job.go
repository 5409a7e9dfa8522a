package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/signature"
	"example.com/answertable/gen/internal/table"
)

// A job is one task in one program.
type job struct {
	*Runner
	program  *program
	table    task
	domain   table.Domain // nil while a source is being read
	pass     Pass
	keysTake estimate // if they were listed
	others   []task   // frozen tables that its process reads too

	executable    string // the program's, or a link to that
	dir           driver.Dir
	isQuiet       bool          // what the code prints is dropped
	computed      time.Duration // the CPU time of the last run
	cached        int           // entries that were in the spool before the run
	followers     []*job        // one for each of the others
	isFollower    bool
	isTrial       bool
	verifiedBytes int64 // at the start of the spool
	failure       error // of a follower
}

// runToTheEnd builds and runs the job's program until no finished table is missing
// from it. One is built in only once it is looked up, so that tables which need none
// share a build.
func (j job) runToTheEnd(ctx context.Context) (Solution, error) {
	for {
		stop := j.Clock.Start()
		err := j.build(ctx, j.program, j.program.builtInFor(j.pass))
		stop()
		if err != nil {
			return Solution{}, err
		}
		attempt := j
		attempt.executable = j.program.executable
		solution, err := attempt.run(ctx)
		if errors.Is(err, errEarlyLookup) {
			j.program.setImportsDriver(true)
			continue
		}
		var lookup *Lookup
		if !errors.As(err, &lookup) {
			return solution, err
		}
		j.program.setImportsDriver(j.program.onDemand != nil)
		j.program.needs[lookup.Table] = true
		if j.pass.Finished[lookup.Table] == nil {
			return Solution{}, lookup
		}
	}
}

func (j *job) run(ctx context.Context) (Solution, error) {
	if err := j.makeDir(); err != nil {
		return Solution{}, err
	}
	defer os.RemoveAll(string(j.dir))
	solution, err := j.runInDir(ctx)
	if err != nil { // a full disk can be seen only while the job's files fill it
		return Solution{}, j.tool.Explain(err)
	}
	return solution, nil
}

func (j *job) runInDir(ctx context.Context) (Solution, error) {
	switch {
	case j.table.listing:
		return j.list(ctx)
	case j.table.Origin.IsFrozen():
		return j.freeze(ctx)
	}
	if err := j.withCache(func() error { return j.solveEntries(ctx) }); err != nil {
		return Solution{}, err
	}
	answers, err := j.loadAnswers()
	if err != nil {
		return Solution{}, fmt.Errorf("table %s: %w", j.table.Name, err)
	}
	solved := &table.Table{Schema: j.table.Schema, Domain: j.domain, Answers: answers}
	return Solution{Table: solved, Cached: j.cached}, nil
}

// solveEntries is solve for a solver. Its verifier runs last, so a lookup there would waste all the
// answers. Where it may make one, a trial of the first entry finds that out sooner.
func (j *job) solveEntries(ctx context.Context) error {
	isMissing := func(id string) bool {
		return !slices.Contains(ids(slices.Collect(maps.Keys(j.program.builtIn))), id)
	}
	if !j.pass.Unverified && j.domain.Len() > 1 && slices.ContainsFunc(j.table.VerifierLooksUp, isMissing) {
		trial, err := j.beside()
		if err != nil {
			return err
		}
		trial.isQuiet = true
		trial.isTrial = true
		var lookup *Lookup
		if err := trial.solve(ctx); errors.As(err, &lookup) {
			return err
		}
	}
	return j.solve(ctx)
}

// makeDir gives the job a directory of its own, which the caller removes.
func (j *job) makeDir() error {
	j.program.jobs++
	j.dir = driver.NewDir(j.executable, j.program.jobs)
	err := os.Mkdir(string(j.dir), 0o700)
	j.followers = nil
	for n, other := range j.others {
		f := &job{Runner: j.Runner, program: j.program, table: other, domain: other.KnownDomain()}
		f.isFollower = true
		f.dir = j.dir.Follower(n)
		j.followers = append(j.followers, f)
		err = cmp.Or(err, os.Mkdir(string(f.dir), 0o700))
	}
	return err
}

// loadAnswers returns those in the job's spool, which must be full.
func (j *job) loadAnswers() (*table.Values, error) {
	s, err := openSpool(j.dir, j.table.Answer)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if s.Count() != j.domain.Len() {
		return nil, fmt.Errorf("the solver's process ended with %d of %d answers saved", s.Count(), j.domain.Len())
	}
	least, err := s.estimateAnswers(j.table.Layout, !j.table.HasStringInput())
	if err := cmp.Or(err, least.plus(j.keysTake).check(j.table.Layout)); err != nil {
		return nil, err
	}
	return s.collect()
}

// solve adds to the spool what it lacks. On failure the spool keeps the answers
// that were solved and verified.
func (j *job) solve(ctx context.Context) error {
	for _, each := range j.withFollowers() {
		request := each.request()
		request.Verify = !j.pass.Unverified
		if err := cmp.Or(each.postDomains(), each.dir.Post(request)); err != nil {
			return err
		}
	}
	return j.supervise(ctx)
}

func (j *job) withFollowers() []*job { return append([]*job{j}, j.followers...) }

// postDomains tells the driver the entries of the table and of the rest of its
// circle, as far as they are known.
func (j *job) postDomains() error {
	domains := map[*signature.Checked]table.Domain{}
	for _, member := range j.program.onDemand {
		domains[member] = member.KnownDomain()
	}
	domains[j.table.Checked] = j.domain
	for t, domain := range domains {
		if domain == nil {
			continue
		}
		if err := writeDomain(j.dir.Domain(t.ID()), domain); err != nil {
			return err
		}
	}
	return nil
}

// request is the job as the driver takes it.
func (j *job) request() driver.Job {
	limit := j.table.Layout.Limit()
	request := driver.Job{
		Table:     int64(slices.Index(j.program.tasks, j.table)),
		Workers:   1,
		Followers: int64(len(j.followers)),
		MaxBytes:  limit.Bytes,
		MaxValues: limit.Values,
	}
	if j.table.listing { // whose repeats count against no limit of the layout
		request.List = true
		request.MaxBytes = table.MaxBytes
		request.MaxValues = table.MaxBytes
	}
	if j.table.readsSource() {
		request.Entries = table.MaxEntries
		if j.table.Origin == table.FrozenList {
			request.Entries = int64(j.table.Layout.MaxEntries())
		}
		return request
	}
	request.Entries = int64(j.domain.Len())
	request.VerifiedBytes = j.verifiedBytes
	if j.isTrial {
		request.Entries = 1
	}
	if j.table.Settings.Parallel && j.pass.OnDemand == nil {
		request.Parallel = true
		request.Workers = max(1, min(int64(j.Jobs), request.Entries))
	}
	return request
}

var errEdited = errors.New("changed while answertable was running; run it again")

// spooledType is that of an entry in the task's spool: its inputs where a source gives those,
// and its answer unless only keys are listed.
func (t task) spooledType() *table.Type {
	if !t.readsSource() || t.Origin == table.FrozenList {
		return t.Answer
	}
	entry := &table.Type{Kind: table.Struct}
	for _, in := range t.Inputs {
		entry.Fields = append(entry.Fields, table.Field{Type: in.Type})
	}
	if !t.listing {
		entry.Fields = append(entry.Fields, table.Field{Type: t.Answer})
	}
	return entry
}

// shape is what [driver.Dir.Shape] should be.
func (t task) shape() string {
	var shape strings.Builder
	var write func(t *table.Type)
	write = func(t *table.Type) {
		shape.WriteString(t.Kind.String() + " ")
		if t.Kind == table.Array {
			shape.WriteString(strconv.Itoa(t.Len) + " ")
		}
		if t.Elem != nil {
			write(t.Elem)
		}
		for _, field := range t.Fields {
			shape.WriteString(field.Name + " ")
			write(field.Type)
		}
	}
	for _, in := range t.Inputs {
		if t.Origin != table.FrozenList { // whose types only the config has
			write(in.Type)
		}
	}
	if t.listing {
		return shape.String()
	}
	if t.ByPointer {
		shape.WriteString(reflect.Pointer.String() + " ")
	}
	write(t.Answer)
	return shape.String()
}
