// Package scratch provides temporary directories that a later run removes if
// their owner was killed.
package scratch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"time"
)

// The leading dot hides a directory from the go command.
const prefix = ".answertable-"

var namePattern = regexp.MustCompile(`^` + regexp.QuoteMeta(prefix) + `\d+$`)

// abandonedAfter stands in for the lock where the file system has none.
const abandonedAfter = 7 * 24 * time.Hour

var errLocked = errors.New("locked by another process")

// A Dir is a temporary directory, locked for as long as its owner lives.
type Dir struct {
	Path string
	lock *os.File
}

// New sweeps parent and makes a directory in it.
func New(parent string) (*Dir, error) {
	Sweep(parent)
	for {
		path, err := os.MkdirTemp(parent, prefix)
		if err != nil {
			return nil, err
		}
		held, err := lock(path)
		if errors.Is(err, errLocked) || !exists(path) {
			_ = held.Close()
			continue // another run swept it before it was locked
		}
		return &Dir{path, held}, nil
	}
}

// Remove deletes the directory. What it cannot delete is left to a later sweep.
func (d *Dir) Remove() {
	_ = os.RemoveAll(d.Path)
	_ = d.lock.Close()
}

// Put writes a file in the directory and flushes it to disk, ready to be
// renamed into place.
func (d *Dir) Put(name string, write func(*os.File) error) (path string, err error) {
	path = filepath.Join(d.Path, name+".tmp")
	file, err := os.Create(path)
	if err != nil {
		return "", err
	}
	if err := write(file); err != nil {
		return "", errors.Join(err, file.Close())
	}
	return path, errors.Join(file.Sync(), file.Close())
}

// IsFull reports whether the disk has no room for even a small file.
func (d *Dir) IsFull() bool {
	path := filepath.Join(d.Path, "probe")
	defer os.RemoveAll(path)
	return errors.Is(os.WriteFile(path, make([]byte, 64<<10), 0o600), syscall.ENOSPC)
}

// Sweep removes the directories in parent whose owners are gone.
func Sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !namePattern.MatchString(entry.Name()) {
			continue
		}
		path := filepath.Join(parent, entry.Name())
		held, err := lock(path)
		if err == nil || !errors.Is(err, errLocked) && isOld(entry) {
			(&Dir{path, held}).Remove()
		}
	}
}

func isOld(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > abandonedAfter
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
