package solve

import (
	"cmp"
	"fmt"
	"hash/maphash"

	"example.com/answertable/gen/internal/table"
)

// This file compares two reads of a frozen source.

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
	if j.table.HasStringInput() { // which may be of any length, while a board needs its last cells
		example = fmt.Sprintf("%.200s", example)
	}
	return fmt.Errorf("table %s: the source %s gave other entries in a second process, such as %s; make it "+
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
