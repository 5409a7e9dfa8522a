package solve

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/solve/cache"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// withCache fills the spool from the cache as far as it can, and solves the rest.
// The cache only saves time, so trouble with it is a warning.
func (j *job) withCache(solve func() error) error {
	if !j.table.Settings.Cache || !j.WriteCache {
		return solve()
	}
	warn := func(err error) { j.Warn(fmt.Sprintf("table %s: cannot use the cache: %v", j.table.Name, err)) }
	// Each program that the table goes through on the way to its last has a file.
	names := []string{j.table.Config.Path, j.table.Name, fmt.Sprint(j.pass.Number, j.pass.Unverified, j.program.early)}
	names = append(names, ids(slices.Concat(slices.Collect(maps.Keys(j.program.builtIn)), j.program.onDemand))...)
	kept, err := cache.Open(names, j.program.executable, j.table.Signature())
	if err != nil {
		warn(err)
		return solve()
	}
	spool, err := driver.OpenSpool(j.dir.Spool())
	if err != nil {
		return err
	}
	defer spool.Close()
	record := cache.Record{Inputs: encodeDomain(j.domain)}
	if j.ReadCache {
		err := kept.Load(func(old cache.Record, answers io.ReaderAt) error {
			if len(old.LookedUp) > 0 && bytes.Equal(old.Inputs, record.Inputs) {
				return j.lookup(string(old.LookedUp))
			}
			return j.restore(old.Inputs, answers, driver.NewWriter(spool))
		})
		if err != nil || j.cached == j.domain.Len() {
			return err
		}
	}
	if err = solve(); errors.Is(err, errEdited) {
		return err
	}
	var lookup *Lookup
	if errors.As(err, &lookup) {
		record.LookedUp = []byte(lookup.Table.ID() + "\n" + lookup.By)
	}
	if err := kept.Save(record, io.NewSectionReader(spool, 0, 1<<62)); err != nil {
		warn(err)
	}
	return err
}

// restore copies the kept answers that the table still has.
func (j *job) restore(domain []byte, answers io.ReaderAt, spool *driver.Writer) error {
	kept, err := driver.NewReader(answers)
	if err != nil {
		return err
	}
	old, key := driver.ParseDomain(domain), make(table.Key, len(j.table.Inputs))
	err = kept.Each(func(oldEntry int, answer []byte) error {
		entry, wanted := j.domain.Find(keyOf(old, oldEntry, key))
		if !wanted {
			return nil
		}
		j.cached++
		return spool.Add(entry, answer)
	})
	return errors.Join(err, spool.Flush())
}
