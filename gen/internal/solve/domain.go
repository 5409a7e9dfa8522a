package solve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// list runs a table's source, and returns its keys. A failure of the source itself is
// reported at its line in the config.
func (j *job) list(ctx context.Context) (table.Domain, error) {
	domain, err := j.listKeys(ctx)
	var lookup *Lookup
	if err == nil || ctx.Err() != nil || errors.As(err, &lookup) || errors.Is(err, ErrStartUp) {
		return domain, err
	}
	var problems config.Problems
	problems.Addf(j.table.Settings.Source().At, "%v", err)
	return nil, problems
}

func (j *job) listKeys(ctx context.Context) (table.Domain, error) {
	t := j.table
	if err := j.solve(ctx); err != nil {
		return nil, err
	}
	key := &table.Type{Kind: table.Struct}
	for _, in := range t.Inputs {
		key.Fields = append(key.Fields, table.Field{Type: in.Type})
	}
	count := j.done(j.dir.Scoreboard())
	if t.Indexed && count > 0 {
		return table.Box{{Kind: table.Int, Max: uint64(count - 1)}}, nil
	}
	listed, err := collect(j.dir.Spool(), key, count)
	if err != nil {
		return nil, fmt.Errorf("table %s: %w", t.Name, err)
	}
	keys := table.NewKeys(listed.Fields, count)
	if t.IgnoreCase {
		return keys, checkCase(t.Schema, keys)
	}
	return keys, nil
}

// checkCase refuses keys that a lookup could not tell apart.
func checkCase(schema table.Schema, keys *table.Keys) error {
	folded := make([]*table.Values, len(keys.Inputs))
	for i, c := range keys.Inputs {
		copied := *c
		copied.Text = table.Fold(c.Text)
		folded[i] = &copied
	}
	_, repeats := table.SortKeys(folded, keys.Len())
	if len(repeats) == 0 {
		return nil
	}
	first := keys.Key(int(min(repeats[0].Kept, repeats[0].Dropped)), nil)
	second := keys.Key(int(max(repeats[0].Kept, repeats[0].Dropped)), nil)
	return fmt.Errorf("table %s: the keys %.200s and %.200s differ only in case; drop one, or ignore_case",
		schema.Name, schema.Label(first), schema.Label(second))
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
