package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/git"
)

// WorkTree returns the files on disk. Like git, it takes those that a sparse checkout
// leaves out from the index.
func WorkTree(r *git.Repository) (Side, error) {
	index, err := readIndex(r)
	if err != nil {
		return Side{}, err
	}
	skipped := newTree(r, Absent{})
	for _, e := range index {
		if e.isSkipped && e.mode != submoduleMode {
			skipped.add(&e.treeEntry)
		}
	}
	return Side{
		at:     func(dir string) fs.FS { return sparseFS{disk: os.DirFS(dir), skipped: skipped.at(dir)} },
		absent: func(dirs []string) (Absent, error) { return absentOnDisk(r, index, dirs) },
	}, nil
}

// A sparseFS fills the gaps in a directory on disk.
type sparseFS struct{ disk, skipped fs.FS }

func (s sparseFS) Open(name string) (fs.File, error) {
	file, err := s.disk.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return s.skipped.Open(name)
	}
	return file, err
}

func (s sparseFS) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(s.disk, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	skipped, err := fs.ReadDir(s.skipped, name)
	entries = append(entries, skipped...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), err
}
