package solve

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"os"

	"example.com/answertable/gen/internal/table"
)

// freeze returns the table that a source holds.
func (j *job) freeze(ctx context.Context) (Solution, error) {
	if err := j.readTwice(ctx); err != nil {
		return Solution{}, err
	}
	frozen, err := j.loadFrozen()
	if err != nil {
		return Solution{}, fmt.Errorf("table %s: %w", j.table.Name, err)
	}
	if keys, ok := frozen.Domain.(*table.Keys); ok && frozen.IgnoreCase {
		err = j.atSource(ctx, checkCase(frozen.Schema, keys))
	}
	return Solution{Table: frozen}, err
}

// readTwice runs a source in two processes, so that no table is made of one that differs from
// run to run. The second verifies. A circle's first pass need not be exact, and has only one.
func (j *job) readTwice(ctx context.Context) error {
	first := *j
	first.pass.Unverified = true
	if err := j.atSource(ctx, first.solve(ctx)); err != nil || j.pass.OnDemand != nil {
		return err
	}
	second := *j
	if err := second.makeDir(); err != nil {
		return err
	}
	defer os.RemoveAll(string(second.dir))
	if err := second.solve(ctx); err != nil {
		return err
	}
	return first.checkSameAs(&second)
}

// checkSameAs refuses two reads of a source that differ, and names an entry that does.
func (j *job) checkSameAs(other *job) error {
	seed := maphash.MakeSeed()
	mine, myErr := j.fingerprint(seed)
	theirs, theirErr := other.fingerprint(seed)
	if err := cmp.Or(myErr, theirErr); err != nil || mine == theirs {
		return err
	}
	first, firstErr := j.loadFrozen()
	second, secondErr := other.loadFrozen()
	if err := cmp.Or(firstErr, secondErr); err != nil {
		return fmt.Errorf("table %s: %w", j.table.Name, err)
	}
	example := cmp.Or(firstUnmatched(first, second), firstUnmatched(second, first))
	return fmt.Errorf("table %s: the source %s gave other entries in a second process, such as %.200s; make it "+
		"depend on nothing that changes between runs, such as the order of a map, the time or a random seed",
		j.table.Name, j.table.Source, example)
}

// fingerprint hashes the job's spool, whatever the order of a map.
func (j *job) fingerprint(seed maphash.Seed) (uint64, error) {
	s, err := openSpool(j.dir, j.table.spooledType())
	if err != nil {
		return 0, err
	}
	defer s.Close()
	if !j.table.Indexed {
		var sum uint64
		err := s.eachEntry(func(_ int, encoded []byte) error {
			sum += maphash.Bytes(seed, encoded)
			return nil
		})
		return sum, err
	}
	var hash maphash.Hash
	hash.SetSeed(seed)
	err = s.Each(func(_, _ int, data []byte) error {
		_, err := hash.Write(data)
		return err
	})
	return hash.Sum64(), err
}

// firstUnmatched names an entry of t that other lacks, or has another answer for. It is empty
// if there is none.
func firstUnmatched(t, other *table.Table) string {
	var key table.Key
	for entry := range t.Entries() {
		key = t.Domain.Key(entry, key)
		if match, ok := other.Domain.Find(key); !ok || !t.At(entry).Equal(other.At(match)) {
			return t.Call(entry)
		}
	}
	return ""
}

// loadFrozen returns the table in the job's spool.
func (j *job) loadFrozen() (*table.Table, error) {
	s, err := openSpool(j.dir, j.table.spooledType())
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if j.table.Indexed {
		return j.loadList(s)
	}
	least, err := s.estimateKeys()
	if err := cmp.Or(err, least.check(j.table.Layout)); err != nil {
		return nil, err
	}
	entries, err := s.collect()
	if err != nil {
		return nil, err
	}
	keys, answers := entries.Fields[:len(j.table.Inputs)], entries.Fields[len(j.table.Inputs)]
	order, _ := table.SortKeys(keys, s.Count())
	domain := table.SelectKeys(keys, order)
	return &table.Table{Schema: j.table.Schema, Domain: domain, Answers: answers.Select(order)}, nil
}

// loadList is loadFrozen for a slice or an array.
func (j *job) loadList(s *spool) (*table.Table, error) {
	least, err := s.estimateAnswers(j.table.Layout, true)
	if err := cmp.Or(err, least.check(j.table.Layout)); err != nil {
		return nil, err
	}
	t := &table.Table{Schema: j.table.Schema, Domain: table.NoKeys(j.table.Inputs)}
	if s.Count() > 0 {
		t.Domain = table.Box{{Kind: table.Int, Max: uint64(s.Count() - 1)}}
	}
	t.Answers, err = s.collect()
	return t, err
}
