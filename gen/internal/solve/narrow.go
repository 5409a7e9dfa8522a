package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// narrowTime is how long a table's code may run as a 32-bit program. It has one core, so that bounds its CPU too.
const narrowTime = 10 * time.Second

// CheckNarrow solves a table again as a 32-bit program, and refuses it if an answer differs. If that cannot be done
// to the end, it returns why.
func (r *Runner) CheckNarrow(ctx context.Context, t *planning.Plan, solved *table.Table, pass Pass) (string, error) {
	arch := r.tool.Host.NarrowArch()
	if arch == "" {
		return "this machine cannot run one", nil
	}
	check := &narrowCheck{solved: solved, left: narrowTime}
	for _, step := range tasksOf(t) {
		wide := r.programs[step]
		if r.narrow[wide] == nil {
			r.narrow[wide] = &program{tasks: wide.tasks, arch: arch, needs: wide.needs}
		}
		_, err := r.runToTheEnd(ctx, r.narrow[wide], pass, check.run(step))
		switch {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case check.difference != "":
			return "", refuseNarrow(t, check.difference)
		case errors.Is(err, context.DeadlineExceeded):
			return fmt.Sprintf("it did not finish in %v", narrowTime), nil
		case errors.Is(err, ErrCompile):
			return "the code does not compile for " + arch, nil
		case errors.Is(err, errCannotStart):
			return "this machine cannot run one", nil
		case err != nil:
			cause, _, _ := strings.Cut(err.Error(), "\n")
			return fmt.Sprintf("%.200s", cause), nil
		}
	}
	return "", nil
}

func refuseNarrow(t *planning.Plan, difference string) error {
	wide := builds.Condition{Expr: t.Settings.Build}.And(builds.Tagged("amd64").Or(builds.Tagged("arm64")))
	var problems config.Problems
	problems.Addf(t.Settings.At, "table %s gives other answers as a 32-bit program, such as %s.\n"+
		"Its code has %s. Use types of a fixed width, such as uint32 or uint64, and constants such as math.MaxInt32.\n"+
		"Or keep the table to 64-bit targets, so that the others will not have it:\n\tbuild = %q\n"+
		"If every target should have these answers, add:\n\tbuild = \"\"",
		t.Name, difference, t.Word, wide.Expr)
	return problems
}

// A narrowCheck compares what a 32-bit program gives with a solved table.
type narrowCheck struct {
	solved     *table.Table
	listed     table.Domain // the keys that the 32-bit program has listed
	left       time.Duration
	difference string // the first that was found
}

// run is the run of one of the table's tasks. A solver's answers are compared as far as they go, even after a failure.
func (c *narrowCheck) run(t task) run {
	return func(parent context.Context, a *attempt) (Solution, error) {
		domain := c.solved.Domain
		requestOf := func(t task) driver.Job { return t.request(domain.Len()) }
		switch {
		case t.listing:
			domain, requestOf = nil, listRequest
		case t.Origin.IsFrozen():
			domain, requestOf = t.KnownDomain(), readRequest
		case t.HasHoles && t.Origin == table.ListedKeys:
			domain = c.listed
		case t.HasHoles:
			domain = t.Ranges
		}
		p, err := a.newProcess(t, domain)
		if err != nil {
			return Solution{}, err
		}
		p.environ = []string{"GOMAXPROCS=1"}

		ctx, stop := context.WithTimeout(parent, c.left)
		defer stop()
		started := time.Now()
		_, err = p.run(ctx, nil, requestOf)
		c.left -= time.Since(started)
		switch {
		case !t.readsSource():
			return Solution{}, cmp.Or(err, c.compareAnswers(p.leader))
		case err != nil:
			return Solution{}, err
		}
		return Solution{}, c.compareSources(p.leader)
	}
}

const here, there = "this build", "a 32-bit one"

func (c *narrowCheck) compareSources(j *job) error {
	narrow, err := j.loadRead()
	if err != nil {
		return err
	}
	wide := *c.solved
	if j.task.listing {
		wide.Answers = nil
		c.listed = narrow.Domain
	}
	if j.task.listing && j.task.HasHoles { // so the table lacks some keys, and only a lost one is a difference yet
		c.difference = firstDifference(&wide, narrow, here, there)
		return nil
	}
	c.difference = differenceOf(wide.Within32Bits(), narrow.Within32Bits(), here, there)
	return nil
}

// compareAnswers takes a spool that has the first answers, in order.
func (c *narrowCheck) compareAnswers(j *job) error {
	s, err := openSpool(j.dir, j.task.spooledType())
	if err != nil {
		return err
	}
	defer s.Close()
	answers, err := s.collect()
	if err != nil {
		return err
	}
	narrow := &table.Table{Schema: j.task.Schema, Domain: j.domain, Answers: answers}
	var key table.Key
	for entry := 0; entry < s.Count() && c.difference == ""; entry++ {
		answer, hasAnswer := answers.At(entry), true
		match, isSolved := entry, true
		if j.task.HasHoles {
			hasAnswer = answer.Field(0).Word() != 0
			answer = answer.Field(1)
			key = j.domain.Key(entry, key)
			match, isSolved = c.solved.Domain.Find(key)
		}
		switch {
		case hasAnswer != isSolved:
			c.difference = spellEntry(narrow, entry) + ", which has an answer in only one of the two"
		case hasAnswer && !c.solved.At(match).Equal(answer):
			c.difference = spellBoth(c.solved, match, answer, here, there)
		}
	}
	return nil
}
