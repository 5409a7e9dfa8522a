package solve

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/signature"
	"example.com/answertable/gen/internal/table"
)

// A job is one run of a program, for one table.
type job struct {
	*Runner
	program *program
	table   *signature.Table
	pass    Pass
	dir     driver.Dir
	cached  int // entries that were in the spool before the run
}

func (r *Runner) run(ctx context.Context, p *program, t *signature.Table, pass Pass) (Solution, error) {
	j := &job{Runner: r, program: p, table: t, pass: pass, dir: driver.DirOf(p.executable)}
	if err := os.Mkdir(string(j.dir), 0o700); err != nil {
		return Solution{}, err
	}
	defer os.RemoveAll(string(j.dir))
	if err := j.withCache(func() error { return j.solve(ctx) }); err != nil {
		return Solution{}, err
	}
	answers, err := collect(j.dir.Spool(), t.Answer, j.table.Domain.Len())
	if err != nil {
		return Solution{}, fmt.Errorf("table %s: %w", t.Name, err)
	}
	return Solution{&table.Table{Schema: t.Schema, Domain: t.Domain, Answers: answers}, j.cached}, nil
}

// call names an entry.
func (j *job) call(entry int) string {
	return (&table.Table{Schema: j.table.Schema, Domain: j.table.Domain}).Call(entry)
}

// solve adds to the spool the answers that it lacks. On failure the spool keeps
// those that were solved and verified.
func (j *job) solve(ctx context.Context) error {
	t, limit := j.table, j.table.Settings.Layout.Limit()
	posted := driver.Job{
		Table: int64(slices.Index(j.program.tables, t)), Workers: 1,
		Verify: !j.pass.Unverified, MaxBytes: limit.Bytes, MaxValues: limit.Values,
	}
	if t.Settings.Parallel && j.pass.OnDemand == nil {
		posted.Workers, posted.Parallel = int64(min(j.Jobs, t.Domain.Len())), true
	}
	for _, member := range append([]*signature.Table{t}, j.program.onDemand...) {
		if err := j.dir.PostDomain(member.ID(), encodeDomain(member.Domain)); err != nil {
			return err
		}
	}
	if err := j.dir.Post(posted); err != nil {
		return err
	}
	if err := j.supervise(ctx); err != nil {
		return err
	}
	if j.dir.Shape() != shape(t.Schema) {
		return fmt.Errorf("table %s: the types of %s %w", t.Name, t.Solver, errEdited)
	}
	return nil
}

var errEdited = errors.New("changed while answertable was running; run it again")

// shape is what [driver.Dir.Shape] should be.
func shape(schema table.Schema) string {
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
	for _, in := range schema.Inputs {
		write(in.Type)
	}
	write(schema.Answer)
	return shape.String()
}
