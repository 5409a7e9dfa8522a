package solve

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// list runs the source of a table's keys. The solution has a domain, and no answers.
func (j *job) list(ctx context.Context) (Solution, error) {
	if err := j.solve(ctx); err != nil {
		return Solution{}, j.atSource(ctx, err)
	}
	if err := j.readOften(ctx); err != nil {
		return Solution{}, err
	}
	keys, least, err := j.loadKeys()
	if err != nil {
		return Solution{}, fmt.Errorf("table %s: %w", j.table.Name, err)
	}
	if j.table.IgnoreCase {
		err = j.atSource(ctx, checkCase(j.table.Schema, keys))
	}
	return Solution{Table: &table.Table{Schema: j.table.Schema, Domain: keys}, keysTake: least}, err
}

// atSource puts a failure of a source itself at its line in the config.
func (j *job) atSource(ctx context.Context, err error) error {
	var lookup *Lookup
	if err == nil || ctx.Err() != nil || errors.As(err, &lookup) || errors.Is(err, ErrStartUp) ||
		errors.Is(err, table.ErrNeedsPacking) {
		return err
	}
	var problems config.Problems
	problems.Addf(j.table.Settings.Source.At, "%v", err)
	return problems
}

// loadKeys returns those in the job's spool, and the least that they take.
func (j *job) loadKeys() (*table.Keys, estimate, error) {
	s, err := openSpool(j.dir, j.table.spooledType())
	if err != nil {
		return nil, estimate{}, err
	}
	defer s.Close()
	least, err := s.estimateKeys(j.table.Schema)
	answers := estimate{size: j.table.Answer.MinSize().Times(int(least.size.Values))}
	if err := cmp.Or(err, least.plus(answers).check(j.table.Layout)); err != nil {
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
	return fmt.Errorf("table %s: the keys %.200s and %.200s differ only in case; drop one, or ignore_case",
		t.Name, t.Label(first), t.Label(second))
}

// encodeDomain joins a domain's records. It measures them first, since growing would
// double the peak memory.
func encodeDomain(d table.Domain) []byte {
	size := 0
	for record := range records(d) {
		size += len(record)
	}
	encoded := make([]byte, 0, size)
	for record := range records(d) {
		encoded = append(encoded, record...)
	}
	return encoded
}

// isDomain reports whether encodeDomain would give some bytes.
func isDomain(encoded []byte, d table.Domain) bool {
	for record := range records(d) {
		var ok bool
		if encoded, ok = bytes.CutPrefix(encoded, record); !ok {
			return false
		}
	}
	return len(encoded) == 0
}

// keyOf returns an entry's key in an encoded domain.
func keyOf(d *driver.Domain, entry int, key table.Key) table.Key {
	var in driver.Inputs
	d.Inputs(entry, &in)
	for i := range key {
		key[i] = table.Scalar{Word: in.Words[i], Text: in.Texts[i]}
	}
	return key
}

// records yields a domain in the form that the driver and the cache take. Each record
// is good until the next.
func records(d table.Domain) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var record []byte
		if box, ok := d.(table.Box); ok {
			for _, r := range box {
				record = driver.AppendRange(record, r.Min, r.Max)
			}
			yield(record)
			return
		}
		var key table.Key
		var in driver.Inputs
		for entry := range d.Len() {
			key = d.Key(entry, key)
			for i, value := range key {
				in.Words[i] = value.Word
				in.Texts[i] = value.Text
			}
			record = driver.AppendKey(record[:0], &in, len(key))
			if !yield(record) {
				return
			}
		}
	}
}

// writeDomain leaves a domain in a file, with no copy of its keys in memory.
func writeDomain(path string, d table.Domain) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	for record := range records(d) {
		_, _ = w.Write(record) // Flush tells
	}
	return errors.Join(w.Flush(), file.Close())
}
