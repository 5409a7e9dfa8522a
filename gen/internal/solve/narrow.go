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
	left       time.Duration
	difference string // the first that was found
}

// run is the run of one of the table's tasks. A solver's answers are compared as far as they go, even after a failure.
func (c *narrowCheck) run(t task) run {
	return func(parent context.Context, a *attempt) (Solution, error) {
		domain, requestOf := c.solved.Domain, func(t task) driver.Job { return t.request(c.solved.Domain.Len()) }
		switch {
		case t.listing:
			domain, requestOf = nil, listRequest
		case t.Origin.IsFrozen():
			domain, requestOf = t.KnownDomain(), readRequest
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
	}
	c.difference = differenceOf(&wide, narrow, here, there)
	return nil
}

// compareAnswers takes a spool that has the first answers, in order.
func (c *narrowCheck) compareAnswers(j *job) error {
	s, err := openSpool(j.dir, j.task.Answer)
	if err != nil {
		return err
	}
	defer s.Close()
	answers, err := s.collect()
	if err != nil {
		return err
	}
	for entry := range s.Count() {
		if wide, narrow := c.solved.At(entry), answers.At(entry); !wide.Equal(narrow) {
			c.difference = spellBoth(c.solved, entry, narrow, here, there)
			break
		}
	}
	return nil
}
