// Package cache keeps what a driver solved, under the hash of that driver.
//
// A file holds the key, a record, a spool, and the SHA-256 of all that. A new key
// replaces the old answers, so the cache does not grow with edits.
package cache

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"example.com/answertable/gen/internal/scratch"
)

// DirEnv names the variable that moves the cache.
const DirEnv = "ANSWERTABLE_CACHE"

// A Cache is one file.
type Cache struct {
	path string
	key  [sha256.Size]byte
}

// A Record describes the run that filled a spool.
type Record struct {
	Inputs   []byte // what the spool's entry numbers stand for
	LookedUp []byte // the table that the run stopped for, if any
}

// A preamble opens a cache file.
type preamble struct {
	Key              [sha256.Size]byte
	Inputs, LookedUp uint32 // lengths
}

// Open returns the cache that a list of names selects, for the answers of one
// executable under a signature.
func Open(names []string, executable, signature string) (*Cache, error) {
	dir := os.Getenv(DirEnv)
	if dir == "" {
		userDir, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("%w; set %s to a directory", err, DirEnv)
		}
		dir = filepath.Join(userDir, "answertable")
	}
	program, err := os.ReadFile(executable)
	name := sha256.Sum256([]byte(strings.Join(names, "\x00")))
	return &Cache{filepath.Join(dir, fmt.Sprintf("%x", name[:16])), sha256.Sum256(append(program, signature...))}, err
}

// Load passes what is kept to use. It does nothing if the file is missing,
// outdated or damaged.
func (c *Cache) Load(use func(record Record, spool io.ReaderAt) error) error {
	file, err := os.Open(c.path)
	if err != nil {
		return nil // an unreadable cache is an empty one
	}
	defer file.Close()
	if record, spool := c.read(file); spool != nil {
		return use(record, spool)
	}
	return nil
}

// read returns no spool unless the file is whole and has the right key.
func (c *Cache) read(file *os.File) (Record, *io.SectionReader) {
	var head preamble
	if binary.Read(file, binary.LittleEndian, &head) != nil || head.Key != c.key {
		return Record{}, nil
	}
	end, err := file.Seek(-sha256.Size, io.SeekEnd)
	if err != nil {
		return Record{}, nil
	}
	hash := sha256.New()
	_, hashErr := io.Copy(hash, io.NewSectionReader(file, 0, end))
	sum, sumErr := io.ReadAll(file)
	if cmp.Or(hashErr, sumErr) != nil || !bytes.Equal(sum, hash.Sum(nil)) {
		return Record{}, nil
	}
	start := int64(binary.Size(head))
	record := make([]byte, head.Inputs+head.LookedUp)
	if _, err := file.ReadAt(record, start); err != nil {
		return Record{}, nil
	}
	start += int64(len(record))
	return Record{record[:head.Inputs], record[head.Inputs:]}, io.NewSectionReader(file, start, end-start)
}

// Save replaces what is kept with a spool, full or not.
func (c *Cache) Save(record Record, spool io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(c.path), 0o777); err != nil {
		return err
	}
	stage, err := scratch.New(filepath.Dir(c.path))
	if err != nil {
		return err
	}
	defer stage.Remove()
	staged, err := stage.Put("answers", func(file *os.File) error {
		hash := sha256.New()
		both := io.MultiWriter(file, hash)
		headErr := binary.Write(both, binary.LittleEndian, preamble{c.key, uint32(len(record.Inputs)), uint32(len(record.LookedUp))})
		_, bodyErr := io.Copy(both, io.MultiReader(bytes.NewReader(record.Inputs), bytes.NewReader(record.LookedUp), spool))
		_, sumErr := file.Write(hash.Sum(nil))
		return cmp.Or(headErr, bodyErr, sumErr)
	})
	if err != nil {
		return err
	}
	return os.Rename(staged, c.path)
}
