package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/snapshot"
)

// sides are what diff compares: each a revision or a directory. An empty new side
// is the working tree.
type sides struct{ old, new string }

// readSides takes A..B and A...B as git does, in the repository that holds dir.
func readSides(args []string, dir func() string) (sides, error) {
	if len(args) > 2 {
		return sides{}, fmt.Errorf("got %d sides to compare; give two at most", len(args))
	}
	args = append(args, "", "")
	from, to, isRange := strings.Cut(args[0], "..")
	if !isRange || args[1] != "" || isDir(args[0]) || strings.HasPrefix(to, "/") {
		return sides{cmp.Or(args[0], "HEAD"), args[1]}, nil
	}
	to, fromBase := strings.CutPrefix(to, ".")
	s := sides{cmp.Or(from, "HEAD"), cmp.Or(to, "HEAD")}
	if !fromBase {
		return s, nil
	}
	repository, err := snapshot.OpenRepository(dir())
	if err == nil {
		s.old, err = repository.MergeBase(s.old, s.new)
	}
	return s, err
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// both reads the two sides at once, since parsing is most of diff's time.
func both[T any](s sides, read func(side string) (T, error)) (before, after T, err error) {
	readNew := sync.OnceValues(func() (T, error) { return read(s.new) })
	go func() {
		defer func() { _ = recover() }() // readNew panics again below, where Main reports it
		_, _ = readNew()
	}()
	before, oldErr := read(s.old)
	after, newErr := readNew()
	return before, after, cmp.Or(oldErr, newErr)
}

func revision(dir, name string) (snapshot.Side, error) {
	if name == "" {
		return snapshot.Disk, nil
	}
	repository, err := snapshot.OpenRepository(dir)
	if err != nil {
		return snapshot.Side{}, fmt.Errorf("cannot read %q as a git revision: %w; without git, name two directories", name, err)
	}
	return repository.Revision(name)
}

const nothingCompared = "so nothing was compared; check that the files are generated and committed, and where the config was in those revisions"

// compareOne compares the tables of one config, or of two directories.
func (env *environment) compareOne(args []string) ([]*diff.Table, error) {
	loadConfig := sync.OnceValues(env.validConfig)
	s, err := readSides(args, func() string {
		if cfg, err := loadConfig(); err == nil {
			return cfg.Dir()
		}
		return "."
	})
	if err != nil {
		return nil, err
	}
	before, after, err := both(s, func(side string) (snapshot.Tables, error) { return env.readSide(side, loadConfig) })
	if err == nil && len(before)+len(after) == 0 {
		if cfg, noConfig := loadConfig(); noConfig != nil || len(cfg.Tables) > 0 {
			err = errors.New("neither side has a generated table, " + nothingCompared)
		}
	}
	return diff.Sets(before, after), err
}

// readSide reads a directory or a git revision. A branch may share its name with
// a directory, which then counts only if it holds tables.
func (env *environment) readSide(arg string, loadConfig func() (*config.Config, error)) (tables snapshot.Tables, err error) {
	if isDir(arg) {
		if tables, err := snapshot.Disk.Dir(arg); err != nil || len(tables) > 0 {
			return tables, err
		}
	}
	cfg, err := loadConfig()
	if err != nil && arg != "" {
		err = fmt.Errorf("%w\nwithout a config, %q must be a directory of generated files", err, arg)
	}
	var side snapshot.Side
	if err == nil {
		side, err = revision(cfg.Dir(), arg)
	}
	switch {
	case err == nil:
		return side.Config(cfg)
	case isDir(arg):
		env.printf("warning: the directory %s holds no generated file", arg)
		return nil, nil
	}
	return nil, err
}
