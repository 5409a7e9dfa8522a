package solve

import (
	"cmp"
	"context"
	"fmt"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// listKeys is the run that reads the source of a table's keys. Its solution has a domain, and no answers.
func listKeys(t task) run {
	return func(ctx context.Context, a *attempt) (Solution, error) {
		first, err := a.read(ctx, t, nil, a.Printed, listRequest)
		if err != nil {
			return Solution{}, t.atSource(ctx, err)
		}
		if err := first.readOften(ctx, listRequest); err != nil {
			return Solution{}, err
		}
		keys, least, err := first.leader.loadKeys()
		if err != nil {
			return Solution{}, fmt.Errorf("table %s: %w", t.Name, err)
		}
		if t.IgnoreCase {
			err = t.atSource(ctx, checkCase(t.Schema, keys))
		}
		return Solution{Table: &table.Table{Schema: t.Schema, Domain: keys}, keysTake: least}, err
	}
}

// listRequest has no limit of the table's layout, since repeats do not count against those.
func listRequest(task) driver.Job {
	return driver.Job{
		List: true, Entries: table.MaxEntries, Workers: 1, MaxBytes: table.MaxBytes, MaxValues: table.MaxBytes,
	}
}

// loadKeys returns those in the job's spool, and the least that they take.
func (j *job) loadKeys() (*table.Keys, estimate, error) {
	s, err := openSpool(j.dir, j.task.spooledType())
	if err != nil {
		return nil, estimate{}, err
	}
	defer s.Close()
	least, err := s.estimateKeys(j.task.Schema)
	answers := estimate{size: j.task.Answer.MinSize().Times(int(least.size.Values))}
	if err := cmp.Or(err, least.plus(answers).check(j.task.Layout)); err != nil {
		return nil, least, err
	}
	listed, err := s.collect()
	if err != nil {
		return nil, least, err
	}
	return table.NewKeys(listed.Fields, s.Count()), least, nil
}

// checkCase refuses keys that a lookup could not tell apart.
func checkCase(schema table.Schema, keys table.Domain) error {
	t := &table.Table{Schema: schema, Domain: keys}
	folded := make([]*table.Values, len(schema.Inputs))
	for i, values := range keys.Listed() {
		copied := *values
		copied.Text = table.Fold(values.Text)
		folded[i] = &copied
	}
	_, repeats := table.SortKeys(folded, keys.Len())
	if len(repeats) == 0 {
		return nil
	}
	first := keys.Key(int(min(repeats[0].Kept, repeats[0].Dropped)), nil)
	second := keys.Key(int(max(repeats[0].Kept, repeats[0].Dropped)), nil)
	return fmt.Errorf("table %s: the keys %.200s and %.200s differ only in case; "+
		"remove one of them, or remove ignore_case", t.Name, t.Label(first), t.Label(second))
}
