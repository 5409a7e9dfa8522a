package cli

import (
	"cmp"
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
		return snapshot.FromDir(cfg.Output)
	})
	go func() {
		defer func() { _ = recover() }() // readNew panics again below, where Main reports it
		_, _ = readNew()
	}()
	before, oldErr := env.readSide(cmp.Or(oldArg, "HEAD"), loadConfig)
	after, newErr := readNew()
	return before, after, cmp.Or(oldErr, newErr)
}

// readSide reads a directory or a git revision. A branch may share its name with
// a directory, which then counts only if it holds tables.
func (env *environment) readSide(arg string, loadConfig func() (*config.Config, error)) (snapshot.Tables, error) {
	info, err := os.Stat(arg)
	isDir := err == nil && info.IsDir()
	if isDir {
		if tables, err := snapshot.FromDir(arg); err != nil || len(tables) > 0 {
			return tables, err
		}
	}
	var tables snapshot.Tables
	cfg, err := loadConfig()
	if err == nil {
		tables, err = snapshot.FromRevision(cfg, arg)
	} else {
		err = fmt.Errorf("%w\nwithout a config, %q must be a directory of generated files", err, arg)
	}
	if err != nil && isDir {
		env.printf("warning: the directory %s holds no generated file", arg)
		return snapshot.Tables{}, nil
	}
	return tables, err
}
