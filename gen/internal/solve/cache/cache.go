// Package cache keeps what a driver solved, under a hash of the code in that driver.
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

// version goes up with any change to what a file holds, so that older ones count as outdated.
const version = 2

// A Cache is one file.
type Cache struct {
	path string
	key  [sha256.Size]byte
}

// A Record describes the run that filled a spool.
type Record struct {
	Inputs     []byte // what the spool's entry numbers stand for
	LookedUp   string // the ID of the table that the run stopped for, if any
	LookedUpBy string // the code that needed that table
	IsVerified bool   // all its answers have passed any verifier
}

// A preamble opens a cache file. It has the length of each field of the record.
type preamble struct {
	Key                          [sha256.Size]byte
	Inputs, LookedUp, LookedUpBy uint32
	IsVerified                   bool
}

// Open returns the cache that a list of names selects, for the answers that go with a key.
func Open(names []string, key [sha256.Size]byte) (*Cache, error) {
	dir := os.Getenv(DirEnv)
	if dir == "" {
		userDir, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("%w; set %s to a directory", err, DirEnv)
		}
		dir = filepath.Join(userDir, "answertable")
	}
	name := sha256.Sum256([]byte(strings.Join(names, "\x00")))
	path := filepath.Join(dir, fmt.Sprintf("%x", name[:16]))
	return &Cache{path: path, key: sha256.Sum256(append(key[:], version))}, nil
}

// Load passes what is kept to use. It does nothing if the file is missing,
// outdated or damaged.
func (c *Cache) Load(use func(record Record, spool *io.SectionReader) error) error {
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

// read returns the record and the spool, or no spool unless the file is whole and
// has the right key.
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
	fields := make([]byte, head.Inputs+head.LookedUp+head.LookedUpBy)
	if _, err := file.ReadAt(fields, start); err != nil {
		return Record{}, nil
	}
	record := Record{
		Inputs:     fields[:head.Inputs],
		LookedUp:   string(fields[head.Inputs:][:head.LookedUp]),
		LookedUpBy: string(fields[head.Inputs+head.LookedUp:]),
		IsVerified: head.IsVerified,
	}
	start += int64(len(fields))
	return record, io.NewSectionReader(file, start, end-start)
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
	staged, err := stage.Put("answers", func(file *os.File) error { return c.write(file, record, spool) })
	if err != nil {
		return err
	}
	return os.Rename(staged, c.path)
}

func (c *Cache) write(file io.Writer, record Record, spool io.Reader) error {
	hash := sha256.New()
	both := io.MultiWriter(file, hash)
	head := preamble{
		Key:        c.key,
		Inputs:     uint32(len(record.Inputs)),
		LookedUp:   uint32(len(record.LookedUp)),
		LookedUpBy: uint32(len(record.LookedUpBy)),
		IsVerified: record.IsVerified,
	}
	if err := binary.Write(both, binary.LittleEndian, head); err != nil {
		return err
	}
	body := io.MultiReader(bytes.NewReader(record.Inputs), strings.NewReader(record.LookedUp+record.LookedUpBy), spool)
	if _, err := io.Copy(both, body); err != nil {
		return err
	}
	_, err := file.Write(hash.Sum(nil))
	return err
}
