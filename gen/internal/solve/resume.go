package solve

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"

	"example.com/answertable/gen/internal/solve/cache"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// openCache returns nil if the job has none. The cache only saves time, so trouble with it
// is a warning.
func (j *job) openCache() *cache.Cache {
	if !j.table.Settings.Cache || !j.WriteCache {
		return nil
	}
	kept, err := cache.Open(j.cacheNames(), j.program.executable, j.table.Signature())
	j.warnOfCache(err)
	return kept
}

func (j *job) warnOfCache(err error) {
	if err != nil {
		j.Warn(fmt.Sprintf("table %s: cannot use the cache: %v", j.table.Name, err))
	}
}

// withCache fills the spool from the cache as far as it can, and solves the rest.
func (j *job) withCache(solve func() error) error {
	kept := j.openCache()
	if kept == nil {
		return solve()
	}
	answers, err := driver.OpenSpool(j.dir.Spool())
	if err != nil {
		return err
	}
	defer answers.Close()
	inputs := encodeDomain(j.domain)
	if j.ReadCache {
		err := kept.Load(func(old cache.Record, oldAnswers *io.SectionReader) error {
			if old.LookedUp != "" && bytes.Equal(old.Inputs, inputs) { // it would stop there again
				return j.lookupOf(old.LookedUp, old.LookedUpBy)
			}
			return j.restore(old.Inputs, oldAnswers, driver.NewWriter(answers))
		})
		if err != nil || j.cached == j.domain.Len() {
			return err
		}
	}
	outcome := solve()
	if !errors.Is(outcome, errEdited) {
		j.warnOfCache(kept.Save(recordOf(inputs, outcome), io.NewSectionReader(answers, 0, math.MaxInt64)))
	}
	return outcome
}

func recordOf(inputs []byte, outcome error) cache.Record {
	record := cache.Record{Inputs: inputs}
	var lookup *Lookup
	if errors.As(outcome, &lookup) {
		record.LookedUp = lookup.Table.ID()
		record.LookedUpBy = lookup.By
	}
	return record
}

// withFrozenCache takes all of a source from the cache, or else reads it. It keeps only a
// reading that has passed every check, or that stopped for a lookup.
func (j *job) withFrozenCache(read func() error) (isCached bool, err error) {
	kept := j.openCache()
	if kept == nil {
		return false, read()
	}
	entries, err := driver.OpenSpool(j.dir.Spool())
	if err != nil {
		return false, err
	}
	defer entries.Close()
	if j.ReadCache {
		err := kept.Load(func(old cache.Record, oldEntries *io.SectionReader) error {
			if old.LookedUp != "" {
				return j.lookupOf(old.LookedUp, old.LookedUpBy)
			}
			isCached = true
			_, err := io.Copy(entries, oldEntries)
			return errors.Join(err, os.WriteFile(j.dir.Lengths(), old.Inputs, 0o600))
		})
		if err != nil || isCached {
			return isCached, err
		}
	}
	outcome := read()
	lengths, _ := os.ReadFile(j.dir.Lengths()) // a map has none
	if record := recordOf(lengths, outcome); outcome == nil || record.LookedUp != "" {
		j.warnOfCache(kept.Save(record, io.NewSectionReader(entries, 0, math.MaxInt64)))
	}
	return false, outcome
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
