package compare

import (
	"errors"
	"fmt"
	"sync"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/snapshot"
)

// One compares the tables of one config, or of two directories. It calls loadConfig
// only if it needs the config. name is that of the only table to compare, or "".
func One(args []string, name string, loadConfig func() (*config.Config, error), warn func(string),
) ([]*diff.Comparison, error) {
	r := sideReader{loadConfig: sync.OnceValues(loadConfig), warn: warn}
	s, err := readSides(args, r.configDir)
	if err != nil {
		return nil, err
	}
	before, after, err := both(s, r.read)
	if err != nil {
		return nil, err
	}
	if len(before)+len(after) == 0 && !r.configIsEmpty() {
		return nil, errors.New("neither side has a generated table, " + nothingCompared)
	}
	if name != "" && before[name] == nil && after[name] == nil {
		return nil, noTable(name, before, after)
	}
	return diff.Sets(only(name, before), only(name, after)), nil
}

// A sideReader reads the tables of a directory, or a config's at a revision.
type sideReader struct {
	loadConfig func() (*config.Config, error)
	warn       func(message string)
}

func (r sideReader) configDir() string {
	if cfg, err := r.loadConfig(); err == nil {
		return cfg.Dir()
	}
	return "."
}

func (r sideReader) configIsEmpty() bool {
	cfg, err := r.loadConfig()
	return err == nil && len(cfg.Tables) == 0
}

// read reads one side. A branch may share its name with a directory, which then counts
// only if it holds tables.
func (r sideReader) read(arg string) (snapshot.Tables, error) {
	if isDir(arg) {
		if tables, err := snapshot.Disk.Dir(arg); err != nil || len(tables) > 0 {
			return tables, err
		}
	}
	cfg, side, err := r.findRevision(arg)
	if err != nil && isDir(arg) {
		r.warn(fmt.Sprintf("the directory %s holds no generated file", arg))
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return side.Config(cfg)
}

func (r sideReader) findRevision(name string) (*config.Config, snapshot.Side, error) {
	cfg, err := r.loadConfig()
	if err != nil && name != "" {
		err = fmt.Errorf("%w\nwithout a config, %q must be a directory of generated files", err, name)
	}
	if err != nil {
		return nil, snapshot.Side{}, err
	}
	side, err := revision(cfg.Dir(), name)
	return cfg, side, err
}
