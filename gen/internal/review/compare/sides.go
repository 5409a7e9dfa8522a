// Package compare finds the two sides that diff is asked for, reads them, and
// compares their tables.
package compare

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"sync"

	"example.com/answertable/gen/internal/git"
	"example.com/answertable/gen/internal/review/snapshot"
)

// sides are what is compared: each a revision or a directory. An empty new side is
// the working tree.
type sides struct{ old, new string }

// readSides takes up to two arguments. It reads A..B and A...B as git does, in the
// repository that holds dir.
func readSides(args []string, dir func() string) (sides, error) {
	switch len(args) {
	case 0:
		return sides{old: "HEAD"}, nil
	case 1:
		return readRange(args[0], dir)
	case 2:
		return sides{old: cmp.Or(args[0], "HEAD"), new: args[1]}, nil
	}
	return sides{}, fmt.Errorf("got %d sides to compare; give two at most", len(args))
}

// readRange reads a lone argument, which is a range or else the old side.
func readRange(arg string, dir func() string) (sides, error) {
	from, to, hasDots := strings.Cut(arg, "..")
	isPath := isDir(arg) || strings.HasPrefix(to, "/")
	if !hasDots || isPath {
		return sides{old: cmp.Or(arg, "HEAD")}, nil
	}
	to, fromMergeBase := strings.CutPrefix(to, ".")
	s := sides{old: cmp.Or(from, "HEAD"), new: cmp.Or(to, "HEAD")}
	if !fromMergeBase {
		return s, nil
	}
	repository, err := git.Open(dir())
	if err != nil {
		return sides{}, err
	}
	base, err := repository.MergeBase(s.old, s.new)
	return sides{old: base, new: s.new}, err
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// both reads the two sides at once, since parsing is most of diff's time.
func both[T any](s sides, read func(side string) (T, error)) (before, after T, err error) {
	readNew := sync.OnceValues(func() (T, error) { return read(s.new) })
	go func() {
		defer func() { _ = recover() }() // readNew panics again below, where the command reports it
		_, _ = readNew()
	}()
	before, oldErr := read(s.old)
	after, newErr := readNew()
	return before, after, cmp.Or(oldErr, newErr)
}

// revision returns the files of a revision of the repository that holds dir, or those
// of its work tree if name is empty.
func revision(dir, name string) (snapshot.Side, error) {
	repository, err := git.Open(dir)
	switch {
	case err != nil && name == "":
		return snapshot.Disk, nil
	case err != nil:
		return snapshot.Side{}, fmt.Errorf("cannot read %q as a git revision: %w; without git, name two directories",
			name, err)
	case name == "":
		return snapshot.WorkTree(repository)
	}
	return snapshot.Revision(repository, name)
}

const nothingCompared = "so nothing was compared; " +
	"check that the files are generated and committed, and where the config was in those revisions"
