package solve

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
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
	kept, err := cache.Open(j.cacheNames(), j.program.executable, j.table.Signature())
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
			if old.LookedUp != "" && bytes.Equal(old.Inputs, record.Inputs) { // it would stop there again
				return j.lookupOf(old.LookedUp, old.LookedUpBy)
			}
			return j.restore(old.Inputs, answers, driver.NewWriter(spool))
		})
		if err != nil || j.cached == j.domain.Len() {
			return err
		}
	}
	outcome := solve()
	if errors.Is(outcome, errEdited) {
		return outcome
	}
	var lookup *Lookup
	if errors.As(outcome, &lookup) {
		record.LookedUp = lookup.Table.ID()
		record.LookedUpBy = lookup.By
	}
	if err := kept.Save(record, io.NewSectionReader(spool, 0, math.MaxInt64)); err != nil {
		warn(err)
	}
	return outcome
}

// cacheNames select a cache file. Each program that a table goes through on the way
// to its last has one.
func (j *job) cacheNames() []string {
	stage := fmt.Sprint(j.pass.Number, j.pass.Unverified, j.program.early)
	linked := slices.AppendSeq(slices.Clone(j.program.onDemand), maps.Keys(j.program.builtIn))
	return append([]string{j.table.Config.Path, j.table.Name, stage}, ids(linked)...)
}

// restore copies the kept answers that the table still has.
func (j *job) restore(domain []byte, answers io.ReaderAt, fresh *driver.Writer) error {
	reader, err := driver.NewReader(answers)
	if err != nil {
		return err
	}
	kept := spool{Reader: reader, entry: j.table.Answer}
	old := driver.ParseDomain(domain)
	key := make(table.Key, len(j.table.Inputs))
	err = kept.eachEntry(func(oldEntry int, answer []byte) error {
		entry, wanted := j.domain.Find(keyOf(old, oldEntry, key))
		if !wanted {
			return nil
		}
		j.cached++
		return fresh.Add(entry, 1, answer)
	})
	return errors.Join(err, fresh.Flush())
}
