package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/review/snapshot"
)

// readSides reads what diff compares. Parsing is most of its time, so the two
// sides are read at once.
func (env *environment) readSides(oldArg, newArg string) (before, after snapshot.Tables, err error) {
	loadConfig := sync.OnceValues(env.validConfig)
	readNew := sync.OnceValues(func() (snapshot.Tables, error) {
		if newArg != "" {
			return env.readSide(newArg, loadConfig)
		}
		cfg, err := loadConfig()
		if err != nil {
			return nil, err
		}
		return snapshot.Disk.Dir(cfg.Output)
	})
	go func() {
		defer func() { _ = recover() }() // readNew panics again below, where Main reports it
		_, _ = readNew()
	}()
	before, oldErr := env.readSide(cmp.Or(oldArg, "HEAD"), loadConfig)
	after, newErr := readNew()
	if err := cmp.Or(oldErr, newErr); err != nil || len(before)+len(after) > 0 {
		return before, after, err
	}
	if cfg, err := loadConfig(); err == nil && len(cfg.Tables) == 0 {
		return before, after, nil
	}
	return nil, nil, errors.New("neither side has a generated table, so nothing was compared; " +
		"check that the files are committed, and where the config was in those revisions")
}

func readRevision(cfg *config.Config, name string) (snapshot.Tables, error) {
	repository, err := snapshot.OpenRepository(cfg.Dir())
	if err != nil {
		return nil, fmt.Errorf("cannot read %q as a git revision: %w; without git, name two directories", name, err)
	}
	side, err := repository.Revision(name)
	if err != nil {
		return nil, err
	}
	return side.Config(cfg)
}

// readSide reads a directory or a git revision. A branch may share its name with
// a directory, which then counts only if it holds tables.
func (env *environment) readSide(arg string, loadConfig func() (*config.Config, error)) (snapshot.Tables, error) {
	info, err := os.Stat(arg)
	isDir := err == nil && info.IsDir()
	if isDir {
		if tables, err := snapshot.Disk.Dir(arg); err != nil || len(tables) > 0 {
			return tables, err
		}
	}
	var tables snapshot.Tables
	cfg, err := loadConfig()
	if err == nil {
		tables, err = readRevision(cfg, arg)
	} else {
		err = fmt.Errorf("%w\nwithout a config, %q must be a directory of generated files", err, arg)
	}
	if err != nil && isDir {
		env.printf("warning: the directory %s holds no generated file", arg)
		return snapshot.Tables{}, nil
	}
	return tables, err
}
