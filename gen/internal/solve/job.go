package solve

import (
	"slices"

	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// A job is one task in one process of the driver, with the directory through which the two talk.
type job struct {
	*attempt
	task   task
	domain table.Domain // nil where only its source can tell
	dir    driver.Dir
	cached int // entries that were in its spool before the process started
}

// post leaves a request for the driver, with the entries of the table and of the rest of its circle, as far
// as they are known.
func (j *job) post(request driver.Job) error {
	domains := map[*planning.Plan]table.Domain{}
	for _, member := range j.program.onDemand {
		domains[member] = member.KnownDomain()
	}
	domains[j.task.Plan] = j.domain
	for t, domain := range domains {
		if domain == nil {
			continue
		}
		if err := writeDomain(j.dir.Domain(t.ID()), domain); err != nil {
			return err
		}
	}
	request.Table = int64(slices.Index(j.program.tasks, j.task))
	return j.dir.Post(request)
}

// request has what all kinds of run ask of the driver: one worker, within the limits of the table's layout.
func (t task) request(entries int) driver.Job {
	limit := t.Layout.Limit()
	return driver.Job{Entries: int64(entries), Workers: 1, MaxBytes: limit.Bytes, MaxValues: limit.Values}
}

// spooledType is that of an entry in the task's spool: its inputs where a source gives those,
// and its answer unless only keys are listed. A bool before an answer tells it from a hole.
func (t task) spooledType() *table.Type {
	switch {
	case t.Span != nil:
		return t.Span.Element
	case t.HasHoles && !t.listing:
		hasAnswer := &table.Type{Kind: table.Bool}
		return &table.Type{Kind: table.Struct, Fields: []table.Field{{Type: hasAnswer}, {Type: t.Answer}}}
	case !t.readsSource() || t.Origin == table.FrozenList:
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
