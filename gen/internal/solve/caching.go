package solve

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/solve/cache"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// A jobCache is the cache's file for one job. It keeps nothing if the job has none.
type jobCache struct {
	*job
	file *cache.Cache
}

// openCache never fails. The cache only saves time, so trouble with it is a warning.
func (j *job) openCache() jobCache {
	if !j.task.Settings.Cache || !j.WriteCache {
		return jobCache{job: j}
	}
	file, err := cache.Open(j.cacheNames(), j.cacheKey())
	j.warnOfCache(err)
	return jobCache{job: j, file: file}
}

// cacheKey covers the table's code, how that is built, and the tables that are built in.
func (j *job) cacheKey() [sha256.Size]byte {
	hash := sha256.New()
	fmt.Fprintln(hash, j.task.Stamp.EachAnswer, j.task.Signature(), j.tool.Build())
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
		j.Warn(fmt.Sprintf("table %s goes on without the cache, which cannot be used: %v", j.task.Name, err))
	}
}

// cacheNames select a cache file. Each program that a table goes through on the way
// to its last has one.
func (j *job) cacheNames() []string {
	stage := fmt.Sprint(j.pass.Number, j.pass.Unverified, j.program.early)
	linked := slices.AppendSeq(slices.Clone(j.program.onDemand), maps.Keys(j.program.builtIn))
	return append([]string{j.task.Config.Path, j.task.Name, stage}, ids(linked)...)
}

// save keeps the job's spool, full or not, with how the run that filled it ended.
func (c jobCache) save(outcome error) {
	if c.file == nil {
		return
	}
	record := cache.Record{IsVerified: outcome == nil}
	if c.task.Origin.IsFrozen() {
		record.Inputs, _ = os.ReadFile(c.dir.Lengths()) // a map has none
	} else {
		record.Inputs = encodeDomain(c.domain)
	}
	var lookup *Lookup
	if errors.As(outcome, &lookup) {
		record.LookedUp = lookup.Table.ID()
		record.LookedUpBy = lookup.By
	}

	answers, err := driver.OpenSpool(c.dir.Spool())
	if err == nil {
		defer answers.Close()
		err = c.file.Save(record, answers)
	}
	c.warnOfCache(err)
}

// load calls restore with what is kept, if anything is, and with the job's own spool.
func (c jobCache) load(restore func(old cache.Record, kept *driver.Reader, into *os.File) error) error {
	if c.file == nil || !c.ReadCache {
		return nil
	}
	return c.file.Load(func(old cache.Record, oldSpool *io.SectionReader) error {
		hasSameInputs := c.task.Origin.IsFrozen() || isDomain(old.Inputs, c.domain)
		if old.LookedUp != "" && hasSameInputs { // it would stop there again
			return c.lookupOf(old.LookedUp, old.LookedUpBy)
		}
		kept, err := driver.NewReader(oldSpool)
		if err != nil {
			return err
		}
		into, err := driver.OpenSpool(c.dir.Spool())
		if err != nil {
			return err
		}
		return errors.Join(restore(old, kept, into), into.Close())
	})
}

// restoreSource copies all of a frozen source into the job's spool, if it is kept, and counts its entries.
func (c jobCache) restoreSource() (count int, isKept bool, err error) {
	err = c.load(func(old cache.Record, kept *driver.Reader, into *os.File) error {
		count = kept.Count()
		isKept = true
		return errors.Join(copySpool(kept, into), os.WriteFile(c.dir.Lengths(), old.Inputs, 0o600))
	})
	return count, isKept, err
}

// A restoration tells how much of a solver's spool has come from the cache.
type restoration struct {
	count         int
	verifiedBytes int64
	isComplete    bool // nothing is left to solve or to verify
}

// restoreAnswers copies the kept answers that the table still has into the job's spool.
func (c jobCache) restoreAnswers() (r restoration, err error) {
	err = c.load(func(old cache.Record, kept *driver.Reader, into *os.File) (err error) {
		if isDomain(old.Inputs, c.domain) {
			r.count = kept.Count()
			err = copySpool(kept, into)
		} else {
			r.count, err = c.renumber(kept, driver.ParseDomain(old.Inputs), driver.NewWriter(into))
		}
		if err != nil || !old.IsVerified {
			return err
		}
		r.isComplete = r.count == c.domain.Len()
		r.verifiedBytes, err = into.Seek(0, io.SeekEnd)
		return err
	})
	return r, err
}

func copySpool(kept *driver.Reader, into *os.File) error {
	fresh := driver.NewWriter(into)
	return errors.Join(kept.Each(fresh.Add), fresh.Flush())
}

// renumber copies and counts the answers of an old domain that the job's has too.
func (c jobCache) renumber(kept *driver.Reader, old *driver.Domain, fresh *driver.Writer) (count int, err error) {
	answers := spool{Reader: kept, entry: c.task.spooledType()}
	key := make(table.Key, len(c.task.Inputs))
	err = answers.eachEntry(func(oldEntry int, answer []byte) error {
		entry, wanted := c.domain.Find(keyOf(old, oldEntry, key))
		if !wanted {
			return nil
		}
		count++
		return fresh.Add(entry, 1, answer)
	})
	return count, errors.Join(err, fresh.Flush())
}
