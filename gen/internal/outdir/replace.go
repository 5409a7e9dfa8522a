package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/scratch"
)

// A change is a file that differs from what it should be.
type change struct {
	format.File
	path string
	// These are in the staging directory, and empty where there is no such file.
	staged, backup string
}

// Replace brings the files up to date and returns the names of those that it
// changed. Nil content removes a file. Everything is written out before the first
// rename, and a failed rename undoes the earlier ones.
func (d Dir) Replace(files []format.File) ([]string, error) {
	changes, err := d.changes(files)
	if err != nil || len(changes) == 0 {
		scratch.Sweep(d.Path)
		return nil, err
	}
	missing := missingDirs(d.Path)
	if err := d.apply(changes); err != nil {
		for _, dir := range missing {
			_ = os.Remove(dir)
		}
		return nil, fmt.Errorf("cannot write the generated files: %w; "+
			"check the directory's permissions and free space", err)
	}
	names := make([]string, len(changes))
	for i, c := range changes {
		names[i] = c.Name
	}
	return names, nil
}

func (d Dir) changes(files []format.File) ([]*change, error) {
	var changes []*change
	for _, file := range files {
		// Solving can take hours, so the file may no longer be ours.
		if err := d.CheckWritable(file.Name); err != nil {
			return nil, err
		}
		holds, err := d.Holds(file)
		if err != nil {
			return nil, err
		}
		if !holds {
			changes = append(changes, &change{File: file, path: filepath.Join(d.Path, file.Name)})
		}
	}
	return changes, nil
}

func (d Dir) apply(changes []*change) error {
	if err := os.MkdirAll(d.Path, 0o777); err != nil {
		return err
	}
	stage, err := scratch.New(d.Path)
	if err != nil {
		return err
	}
	defer stage.Remove()
	for _, c := range changes {
		if err := c.stage(stage); err != nil {
			return err
		}
	}
	for i, c := range changes {
		if err := c.put(c.staged); err != nil {
			for _, done := range changes[:i] {
				err = errors.Join(err, done.put(done.backup))
			}
			return err
		}
	}
	return nil
}

// stage writes the content beside its destination, keeping that file's permissions.
func (c *change) stage(stage *scratch.Dir) (err error) {
	info, statErr := os.Stat(c.path)
	put := func(name string, content io.Reader) (string, error) {
		return stage.Put(name, func(file *os.File) error {
			if statErr == nil {
				_ = file.Chmod(info.Mode().Perm()) // not every file system has them
			}
			_, err := io.Copy(file, content)
			return err
		})
	}
	if old, err := os.Open(c.path); err == nil {
		defer old.Close()
		if c.backup, err = put(c.Name+".old", old); err != nil {
			return err
		}
	}
	if c.Content != nil {
		c.staged, err = put(c.Name, bytes.NewReader(c.Content))
	}
	return err
}

// put moves a staged file into place, or removes the file if there is none.
func (c *change) put(staged string) error {
	if staged != "" {
		return rename(staged, c.path)
	}
	if err := os.Remove(c.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// rename is a variable so that a test can make it fail.
var rename = os.Rename

// missingDirs lists the directories of a path that do not exist, innermost first.
func missingDirs(path string) []string {
	var missing []string
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}
