package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/answertable/gen/internal/scratch"
)

// A File is what a name in the directory should hold. Nil Source removes it.
type File struct {
	Name   string
	Source []byte
}

// A change is a file that differs from what it should be.
type change struct {
	File
	path   string
	old    []byte // nil if there was no file
	staged string
}

// Replace brings the files up to date and returns the names of those that it
// changed. Everything is written out before the first rename, and a failed
// rename undoes the earlier ones.
func (d Dir) Replace(files []File) ([]string, error) {
	changes, err := d.changes(files)
	if err != nil || len(changes) == 0 {
		scratch.Sweep(d.Path)
		return nil, err
	}
	created, err := makeDirs(d.Path)
	if err == nil {
		err = d.apply(changes)
	}
	if err != nil {
		for _, dir := range created {
			_ = os.Remove(dir)
		}
		return nil, fmt.Errorf("cannot write the generated files: %w; check the directory's permissions and free space", err)
	}
	names := make([]string, len(changes))
	for i, c := range changes {
		names[i] = c.Name
	}
	return names, nil
}

func (d Dir) changes(files []File) ([]*change, error) {
	var changes []*change
	for _, file := range files {
		// Solving can take hours, so the file may no longer be ours.
		if err := d.Claim(file.Name); err != nil {
			return nil, err
		}
		c := &change{File: file, path: filepath.Join(d.Path, file.Name)}
		var err error
		if c.old, err = os.ReadFile(c.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if !Same(c.old, c.Source) {
			changes = append(changes, c)
		}
	}
	return changes, nil
}

func (d Dir) apply(changes []*change) error {
	stage, err := scratch.New(d.Path)
	if err != nil {
		return err
	}
	defer stage.Remove()
	for _, c := range changes {
		if err := c.stage(stage, c.Source); err != nil {
			return err
		}
	}
	for i, c := range changes {
		if err := c.commit(); err != nil {
			for _, done := range changes[:i] {
				undoErr := done.stage(stage, done.old)
				if undoErr == nil {
					undoErr = done.commit()
				}
				err = errors.Join(err, undoErr)
			}
			return err
		}
	}
	return nil
}

// stage writes content beside its destination, keeping that file's permissions.
func (c *change) stage(stage *scratch.Dir, content []byte) (err error) {
	if c.staged = ""; content == nil {
		return nil
	}
	c.staged, err = stage.Put(c.Name, func(file *os.File) error {
		if info, err := os.Stat(c.path); err == nil {
			_ = file.Chmod(info.Mode().Perm()) // not every file system has them
		}
		_, err := file.Write(content)
		return err
	})
	return err
}

func (c *change) commit() error {
	if c.staged != "" {
		return rename(c.staged, c.path)
	}
	if err := os.Remove(c.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// rename is a variable so that a test can make it fail.
var rename = os.Rename

// makeDirs also returns the directories that were missing, innermost first.
func makeDirs(path string) (missing []string, err error) {
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, dir)
	}
	return missing, os.MkdirAll(path, 0o777)
}
