package solve

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"

	"example.com/answertable/gen/internal/solve/cache"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/table"
)

// openCache returns nil if the job has none. The cache only saves time, so trouble with it
// is a warning.
func (j *job) openCache() *cache.Cache {
	if !j.table.Settings.Cache || !j.WriteCache {
		return nil
	}
	kept, err := cache.Open(j.cacheNames(), j.cacheKey())
	j.warnOfCache(err)
	return kept
}

// cacheKey covers the table's code, how that is built, and the tables that are built in.
func (j *job) cacheKey() [sha256.Size]byte {
	hash := sha256.New()
	fmt.Fprintln(hash, j.table.CacheKey, j.table.Signature(), j.tool.Build())
	builtIn := gotool.Overlay{}
	for _, files := range j.program.builtIn {
		maps.Copy(builtIn, files.Overlay)
	}
	for _, path := range slices.Sorted(maps.Keys(builtIn)) {
		fmt.Fprintln(hash, sha256.Sum256(builtIn[path]))
	}
	return [sha256.Size]byte(hash.Sum(nil))
}

func (j *job) warnOfCache(err error) {
	if err != nil {
		j.Warn(fmt.Sprintf("table %s: cannot use the cache: %v", j.table.Name, err))
	}
}

// withCache fills the spool from the cache as far as it can, and calls run for the rest. Of a
// frozen source it keeps only a reading that has passed every check, or that stopped for a lookup.
func (j *job) withCache(run func() error) error {
	kept := j.openCache()
	if kept == nil {
		return run()
	}
	file, err := driver.OpenSpool(j.dir.Spool())
	if err != nil {
		return err
	}
	defer file.Close()
	if j.ReadCache {
		isComplete := false
		err := kept.Load(func(old cache.Record, oldSpool *io.SectionReader) (err error) {
			isComplete, err = j.restore(old, oldSpool, file)
			return err
		})
		if err != nil || isComplete {
			return err
		}
	}
	outcome := run()
	record := recordOf(j.cacheInputs(), outcome)
	canResume := !j.table.Origin.IsFrozen() && !errors.Is(outcome, errEdited) && !errors.Is(outcome, errUnfilled) &&
		!errors.Is(outcome, errRejected)
	if outcome == nil || record.LookedUp != "" || canResume {
		j.warnOfCache(kept.Save(record, io.NewSectionReader(file, 0, math.MaxInt64)))
	}
	return outcome
}

// saveInCache keeps the full spool of a job that did not start from the cache.
func (j *job) saveInCache() {
	kept := j.openCache()
	if kept == nil {
		return
	}
	file, err := os.Open(j.dir.Spool())
	if err == nil {
		defer file.Close()
		err = kept.Save(recordOf(j.cacheInputs(), nil), file)
	}
	j.warnOfCache(err)
}

// cacheInputs tells what the spool's entry numbers stand for.
func (j *job) cacheInputs() []byte {
	if !j.table.Origin.IsFrozen() {
		return encodeDomain(j.domain)
	}
	lengths, _ := os.ReadFile(j.dir.Lengths()) // a map has none
	return lengths
}

func recordOf(inputs []byte, outcome error) cache.Record {
	record := cache.Record{Inputs: inputs, IsVerified: outcome == nil}
	var lookup *Lookup
	if errors.As(outcome, &lookup) {
		record.LookedUp = lookup.Table.ID()
		record.LookedUpBy = lookup.By
	}
	return record
}

// cacheNames select a cache file. Each program that a table goes through on the way
// to its last has one.
func (j *job) cacheNames() []string {
	stage := fmt.Sprint(j.pass.Number, j.pass.Unverified, j.program.early)
	linked := slices.AppendSeq(slices.Clone(j.program.onDemand), maps.Keys(j.program.builtIn))
	return append([]string{j.table.Config.Path, j.table.Name, stage}, ids(linked)...)
}

// restore copies what is kept into the job's spool, and reports whether that is all of the table.
func (j *job) restore(old cache.Record, oldSpool *io.SectionReader, into *os.File) (isComplete bool, err error) {
	isFrozen := j.table.Origin.IsFrozen()
	hasSameInputs := isFrozen || isDomain(old.Inputs, j.domain)
	if old.LookedUp != "" && hasSameInputs { // it would stop there again
		return false, j.lookupOf(old.LookedUp, old.LookedUpBy)
	}
	reader, err := driver.NewReader(oldSpool)
	if err != nil {
		return false, err
	}
	switch {
	case isFrozen:
		j.cached = reader.Count()
		_, err := io.Copy(into, oldSpool)
		return true, errors.Join(err, os.WriteFile(j.dir.Lengths(), old.Inputs, 0o600))
	case hasSameInputs && reader.Count() == j.domain.Len():
		j.cached = reader.Count()
		_, err = io.Copy(into, oldSpool)
	default:
		err = j.restoreAnswers(old.Inputs, reader, driver.NewWriter(into))
	}
	if old.IsVerified && err == nil {
		j.verifiedBytes, err = into.Seek(0, io.SeekEnd)
	}
	return j.cached == j.domain.Len() && old.IsVerified, err
}

// restoreAnswers copies the kept answers that the table still has.
func (j *job) restoreAnswers(domain []byte, answers *driver.Reader, fresh *driver.Writer) error {
	kept := spool{Reader: answers, entry: j.table.Answer}
	old := driver.ParseDomain(domain)
	key := make(table.Key, len(j.table.Inputs))
	err := kept.eachEntry(func(oldEntry int, answer []byte) error {
		entry, wanted := j.domain.Find(keyOf(old, oldEntry, key))
		if !wanted {
			return nil
		}
		j.cached++
		return fresh.Add(entry, 1, answer)
	})
	return errors.Join(err, fresh.Flush())
}
