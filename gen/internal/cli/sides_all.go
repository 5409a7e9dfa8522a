package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/snapshot"
	"example.com/answertable/gen/internal/solve/gotool"
)

// A state is one side's configs, by path, and the tables in their output directories.
type state struct {
	configs map[string]*config.Config
	tables  map[string]snapshot.Tables
}

// compareAll compares the tables of every config beneath some directories.
func compareAll(dirs, args []string) (diffs []*diff.Table, err error) {
	inRepository := dirs[0]
	if !isDir(inRepository) { // it may have been deleted
		inRepository = "."
	}
	s, err := readSides(args, func() string { return inRepository })
	if err != nil {
		return nil, err
	}
	before, after, err := both(s, func(name string) (state, error) { return readState(inRepository, name, dirs) })
	if err != nil {
		return nil, err
	}
	configs := maps.Clone(before.configs)
	if maps.Copy(configs, after.configs); len(configs) == 0 {
		return nil, noConfigBeneath(dirs)
	}
	for _, path := range slices.Sorted(maps.Keys(configs)) {
		now := configs[path].Output
		// Moving the output directory is no difference.
		if old := before.configs[path]; old != nil && after.tables[old.Output] == nil && before.tables[now] == nil {
			before.tables[now] = before.tables[old.Output]
			delete(before.tables, old.Output)
		}
		if len(configs[path].Tables) > 0 && len(before.tables[now])+len(after.tables[now]) == 0 {
			return nil, fmt.Errorf("neither side has a table of %s, %s", gotool.ShortPath(path), nothingCompared)
		}
	}
	outputs := slices.Sorted(maps.Keys(before.tables))
	outputs = slices.AppendSeq(outputs, maps.Keys(after.tables))
	slices.Sort(outputs)
	for _, dir := range slices.Compact(outputs) {
		for _, d := range diff.Sets(before.tables[dir], after.tables[dir]) {
			d.Dir = filepath.ToSlash(gotool.ShortPath(dir))
			diffs = append(diffs, d)
		}
	}
	return diffs, nil
}

func readState(inRepository, name string, dirs []string) (state, error) {
	s := state{map[string]*config.Config{}, map[string]snapshot.Tables{}}
	side, err := revision(inRepository, name)
	if err != nil {
		return s, err
	}
	configs, _, err := search(side, dirs)
	for _, cfg := range configs {
		if s.configs[cfg.Path] = cfg; err == nil && s.tables[cfg.Output] == nil {
			s.tables[cfg.Output], err = side.Dir(cfg.Output)
		}
	}
	return s, err
}
