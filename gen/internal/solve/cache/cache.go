// Package cache keeps solved answers between runs, one file for each table.
//
// A file holds the key, the input ranges, a spool, and the SHA-256 of all that.
// A new key replaces the old answers, so the cache does not grow with edits.
package cache

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/scratch"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// DirEnv names the variable that moves the cache.
const DirEnv = "ANSWERTABLE_CACHE"

// A Cache holds the answers of one table of one config.
type Cache struct {
	path   string
	key    Key
	inputs table.Inputs
}

// A preamble opens a cache file.
type preamble struct {
	Key      Key
	Min, Max table.Point
}

// Open names a table's cache. It touches no file.
func Open(configPath string, schema table.Schema, key Key) (*Cache, error) {
	dir := os.Getenv(DirEnv)
	if dir == "" {
		userDir, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("%w; set %s to a directory", err, DirEnv)
		}
		dir = filepath.Join(userDir, "answertable")
	}
	name := sha256.Sum256([]byte(configPath + "\x00" + schema.Name))
	return &Cache{filepath.Join(dir, fmt.Sprintf("%x", name[:16])), key, schema.Inputs}, nil
}

// Restore copies the kept answers that are within the table's ranges to a new
// spool, and counts them. A missing, outdated or damaged cache has none.
func (c *Cache) Restore(spoolPath string) (count int, err error) {
	file, err := os.Open(c.path)
	if err != nil {
		return 0, nil // an unreadable cache is an empty one
	}
	defer file.Close()
	kept, keptInputs := c.read(file)
	if kept == nil {
		return 0, nil
	}
	spool, err := driver.OpenSpool(spoolPath)
	if err != nil {
		return 0, err
	}
	writer := driver.NewWriter(spool)
	err = kept.Each(func(keptEntry int, answer []byte) error {
		entry, wanted := c.inputs.Entry(keptInputs.Point(keptEntry))
		if !wanted {
			return nil
		}
		count++
		return writer.Add(entry, answer)
	})
	return count, errors.Join(err, writer.Flush(), spool.Close())
}

// read returns nil unless the file is whole and has the right key.
func (c *Cache) read(file *os.File) (*driver.Reader, table.Inputs) {
	var head preamble
	if binary.Read(file, binary.LittleEndian, &head) != nil || head.Key != c.key {
		return nil, nil
	}
	end, err := file.Seek(-sha256.Size, io.SeekEnd)
	if err != nil {
		return nil, nil
	}
	hash := sha256.New()
	_, hashErr := io.Copy(hash, io.NewSectionReader(file, 0, end))
	sum, sumErr := io.ReadAll(file)
	if cmp.Or(hashErr, sumErr) != nil || !bytes.Equal(sum, hash.Sum(nil)) {
		return nil, nil
	}
	inputs := slices.Clone(c.inputs)
	for i := range inputs {
		inputs[i].Min, inputs[i].Max = head.Min[i], head.Max[i]
	}
	start := int64(binary.Size(head))
	kept, _ := driver.NewReader(io.NewSectionReader(file, start, end-start)) // nil on error
	return kept, inputs
}

// Save replaces the kept answers with those in a spool, full or not.
func (c *Cache) Save(spoolPath string) error {
	spool, err := os.Open(spoolPath)
	if errors.Is(err, os.ErrNotExist) {
		return nil // the solver never ran
	}
	if err != nil {
		return err
	}
	defer spool.Close()
	if err := os.MkdirAll(filepath.Dir(c.path), 0o777); err != nil {
		return err
	}
	stage, err := scratch.New(filepath.Dir(c.path))
	if err != nil {
		return err
	}
	defer stage.Remove()
	head := preamble{Key: c.key}
	for i, in := range c.inputs {
		head.Min[i], head.Max[i] = in.Min, in.Max
	}
	staged, err := stage.Put("answers", func(file *os.File) error {
		hash := sha256.New()
		both := io.MultiWriter(file, hash)
		headErr := binary.Write(both, binary.LittleEndian, head)
		_, spoolErr := io.Copy(both, spool)
		_, sumErr := file.Write(hash.Sum(nil))
		return cmp.Or(headErr, spoolErr, sumErr)
	})
	if err != nil {
		return err
	}
	return os.Rename(staged, c.path)
}
