package solve

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"os"
	"slices"
	"time"

	"example.com/answertable/gen/internal/table"
)

// This file compares the reads of a source.

const (
	// Two neighbours in a small map trade places in one loop of eight. This many reads all miss that
	// less than once in a hundred.
	readsOfQuickSource = 40
	// A source is quick if a read takes less CPU than this.
	quickRead = 50 * time.Millisecond
	// mostRereading bounds the reads of one that waits for something.
	mostRereading = 10 * time.Second
)

// readOften reads a quick source again and again, if the order of a map may decide what it gives. The
// job has read it once.
func (j *job) readOften(ctx context.Context) error {
	rangesOverMap := func(each *job) bool { return each.table.RangesOverMap }
	if !slices.ContainsFunc(j.withFollowers(), rangesOverMap) || j.computed > quickRead || j.pass.OnDemand != nil {
		return nil
	}
	again, err := j.beside()
	if err != nil {
		return err
	}
	again.isQuiet = true
	again.pass.Unverified = true
	started := time.Now()
	for reads := 1; reads < readsOfQuickSource && time.Since(started) < mostRereading; reads++ {
		if err := again.makeDir(); err != nil {
			return err
		}
		if err := again.solve(ctx); err != nil {
			return j.atSource(ctx, err)
		}
		if err := j.checkAllSameAs(again); err != nil {
			return err
		}
		_ = os.RemoveAll(string(again.dir)) // which only saves room
	}
	return nil
}

// checkAllSameAs is checkSameAs for the job, and for each follower that has not failed yet.
func (j *job) checkAllSameAs(other *job) error {
	for n, f := range j.followers {
		f.failure = cmp.Or(f.failure, other.followers[n].failure)
		if f.failure == nil {
			f.failure = f.checkSameAs(other.followers[n])
		}
	}
	return j.checkSameAs(other)
}

// checkSameAs refuses two reads of a source that differ, and names an entry that does.
func (j *job) checkSameAs(other *job) error {
	seed := maphash.MakeSeed()
	mine, myErr := j.hashSpool(seed)
	theirs, theirErr := other.hashSpool(seed)
	if err := cmp.Or(myErr, theirErr); err != nil || mine == theirs {
		return err
	}
	first, firstErr := j.loadRead()
	second, secondErr := other.loadRead()
	if err := cmp.Or(firstErr, secondErr); err != nil {
		return fmt.Errorf("table %s: %w", j.table.Name, err)
	}
	example := firstDifference(first, second, "the first", "the second")
	if example == "" {
		example = firstDifference(second, first, "the second", "the first")
	}
	if example == "" && j.table.listing { // some were repeated more often
		return nil
	}
	return fmt.Errorf("table %s: the source %s gave other entries in a second process, such as %s; make it "+
		"depend on nothing that changes between runs, such as the order of a map, the time or a random seed",
		j.table.Name, j.table.Source, example)
}

// loadRead returns what the job's source gave. Listed keys have no answers.
func (j *job) loadRead() (*table.Table, error) {
	if !j.table.listing {
		return j.loadFrozen()
	}
	keys, _, err := j.loadKeys()
	return &table.Table{Schema: j.table.Schema, Domain: keys}, err
}

// hashSpool hashes the job's spool, whatever the order of a map.
func (j *job) hashSpool(seed maphash.Seed) (uint64, error) {
	s, err := openSpool(j.dir, j.table.spooledType())
	if err != nil {
		return 0, err
	}
	defer s.Close()
	if j.table.Origin != table.FrozenList {
		var sum uint64
		err := s.eachEntry(func(_ int, encoded []byte) error {
			sum += maphash.Bytes(seed, encoded)
			return nil
		})
		return sum, err
	}
	var hash maphash.Hash
	hash.SetSeed(seed)
	lengths, err := j.dir.ReadLengths()
	if err != nil {
		return 0, err
	}
	fmt.Fprint(&hash, lengths)
	err = s.Each(func(_, _ int, data []byte) error {
		_, err := hash.Write(data)
		return err
	})
	return hash.Sum64(), err
}

// firstDifference describes an entry of t that other lacks, or has another answer for. It is empty if there is
// none. The last two parameters tell where each of the tables is from.
func firstDifference(t, other *table.Table, here, there string) string {
	var key table.Key
	for entry := range t.Entries() {
		key = t.Domain.Key(entry, key)
		match, ok := other.Domain.Find(key)
		if ok && (t.Answers == nil || t.At(entry).Equal(other.At(match))) {
			continue
		}

		call := t.Call(entry)
		if t.HasStringInput() { // which may be of any length, while a board needs its last cells
			call = fmt.Sprintf("%.200s", call)
		}
		if !ok {
			return fmt.Sprintf("%s, which only %s has", call, here)
		}
		return fmt.Sprintf("%s, which is %.200s in %s and %.200s in %s",
			call, t.SpellValue(t.At(entry)), here, other.SpellValue(other.At(match)), there)
	}
	return ""
}
