package snapshot

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"example.com/answertable/gen/internal/git"
)

// A tree is the files of one revision, as a checkout would give them.
type tree struct {
	*git.Repository
	entries    map[string]*treeEntry // by path from the top
	children   map[string][]fs.DirEntry
	submodules map[string]*tree
	absent     Absent // shared with those
}

// A treeEntry is its own fs.FileInfo.
type treeEntry struct{ path, mode, object string }

// The modes of git's entries, other than files.
const (
	directoryMode = "040000"
	linkMode      = "120000"
	submoduleMode = "160000"
)

func (e *treeEntry) Name() string       { return path.Base(e.path) }
func (e *treeEntry) Size() int64        { return 0 } // unknown until filters have run
func (e *treeEntry) ModTime() time.Time { return time.Time{} }
func (e *treeEntry) IsDir() bool        { return e.Mode().IsDir() }
func (e *treeEntry) Sys() any           { return nil }

func (e *treeEntry) Mode() fs.FileMode {
	switch e.mode {
	case directoryMode, submoduleMode:
		return fs.ModeDir
	case linkMode:
		return fs.ModeSymlink
	}
	return 0
}

// readTree lists the files of a git object. An empty object is a tree with none.
func readTree(r *git.Repository, object string, absent Absent) (*tree, error) {
	t := newTree(r, absent)
	if object == "" {
		return t, nil
	}
	listing, err := r.Run("ls-tree", "-r", "-z", object)
	for line := range strings.SplitSeq(string(listing), "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 { // mode, type and object
			t.add(&treeEntry{path: name, mode: fields[0], object: fields[2]})
		}
	}
	return t, err
}

func newTree(r *git.Repository, absent Absent) *tree {
	return &tree{
		Repository: r,
		entries:    map[string]*treeEntry{},
		children:   map[string][]fs.DirEntry{},
		submodules: map[string]*tree{},
		absent:     absent,
	}
}

// add puts an entry in the tree, with the directories that lead to it.
func (t *tree) add(e *treeEntry) {
	dir := path.Dir(e.path)
	if dir != "." && t.entries[dir] == nil {
		t.add(&treeEntry{path: dir, mode: directoryMode})
	}
	t.entries[e.path] = e
	t.children[dir] = append(t.children[dir], fs.FileInfoToDirEntry(e))
}

// at returns the part of the tree that is checked out in dir.
func (t *tree) at(dir string) fs.FS {
	relative, _ := filepath.Rel(t.Top, dir) // what is outside the repository has no entries
	return subtree{t, filepath.ToSlash(relative)}
}

// resolve follows a path into the submodule that holds it, if any.
func (t *tree) resolve(name string) (*tree, string, error) {
	for dir := name; dir != path.Dir(dir); dir = path.Dir(dir) {
		if e := t.entries[dir]; e != nil && e.mode == submoduleMode {
			inner, err := t.submodule(e)
			if err != nil {
				return nil, "", err
			}
			return inner.resolve(path.Clean("." + name[len(dir):]))
		}
	}
	return t, name, nil
}

// submodule returns the tree of the commit that an entry names.
func (t *tree) submodule(e *treeEntry) (*tree, error) {
	if t.submodules[e.path] != nil {
		return t.submodules[e.path], nil
	}
	dir := filepath.Join(t.Top, e.path)
	if !isCheckedOut(dir) {
		t.absent[dir] = e.object
		// A search passes over it, as it does the empty directory in the work tree.
		return nil, fmt.Errorf("the submodule %s is not checked out (%w); %s",
			e.path, fs.ErrPermission, HowToCheckOut(dir))
	}
	inner, err := readCommit(dir, e.object, t.absent)
	if err != nil {
		return nil, fmt.Errorf("cannot read commit %.12s of the submodule %s: %w; fetch it there",
			e.object, e.path, err)
	}
	t.submodules[e.path] = inner
	return inner, nil
}

func readCommit(dir, commit string, absent Absent) (*tree, error) {
	r, err := git.OpenSubmodule(dir)
	if err != nil {
		return nil, err
	}
	return readTree(r, commit, absent)
}

// A subtree is an fs.FS. Its directories are read with ReadDir, not Open.
type subtree struct {
	*tree
	dir string
}

func (s subtree) ReadDir(name string) ([]fs.DirEntry, error) {
	t, name, err := s.resolve(path.Join(s.dir, name))
	if err != nil {
		return nil, err
	}
	return t.children[name], nil
}

func (s subtree) Open(name string) (fs.File, error) {
	t, name, err := s.resolve(path.Join(s.dir, name))
	if err != nil {
		return nil, err
	}
	e := t.entries[name]
	if e == nil || !e.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	content, err := t.Run("cat-file", "--filters", "--path", name, e.object)
	if err != nil {
		return nil, fmt.Errorf("cannot check out %s: %w", name, err)
	}
	return treeFile{bytes.NewReader(content), e}, nil
}

type treeFile struct {
	*bytes.Reader
	entry *treeEntry
}

func (f treeFile) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f treeFile) Close() error               { return nil }
