package compare

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/snapshot"
)

// A state is one side's configs, by path, and their tables, by output directory.
type state struct {
	configs map[string]*config.Config
	tables  map[string]snapshot.Tables
	absent  snapshot.Absent
}

// All compares the tables of every config beneath some directories, or only those with a name.
func All(dirs, args []string, name string) ([]*diff.Comparison, error) {
	inRepository := dirs[0]
	if !isDir(inRepository) { // it may have been deleted
		inRepository = "."
	}
	s, err := readSides(args, func() string { return inRepository })
	if err != nil {
		return nil, err
	}
	before, after, err := both(s, func(side string) (state, error) { return readState(inRepository, side, dirs) })
	if err != nil {
		return nil, err
	}
	for _, dir := range slices.Sorted(maps.Keys(merged(before.absent, after.absent))) {
		if before.absent[dir] != after.absent[dir] {
			return nil, fmt.Errorf("the submodule %s differs between the sides, and is not checked out, "+
				"so its tables cannot be compared; %s, or name only other directories",
				config.ShortPath(dir), snapshot.HowToCheckOut(dir))
		}
	}
	configs := merged(before.configs, after.configs)
	if len(configs) == 0 {
		return nil, snapshot.NoConfigBeneath(dirs)
	}
	old := before.movedLike(after)
	for _, path := range slices.Sorted(maps.Keys(configs)) {
		cfg := configs[path]
		if len(cfg.Tables) > 0 && len(old[cfg.Output])+len(after.tables[cfg.Output]) == 0 {
			return nil, fmt.Errorf("neither side has a table of %s, %s", config.ShortPath(path), nothingCompared)
		}
	}
	all := slices.AppendSeq(slices.Collect(maps.Values(old)), maps.Values(after.tables))
	if name != "" && !slices.ContainsFunc(all, func(tables snapshot.Tables) bool { return tables[name] != nil }) {
		return nil, noTable(name, all...)
	}
	var diffs []*diff.Comparison
	for _, dir := range slices.Sorted(maps.Keys(merged(old, after.tables))) {
		for _, d := range diff.Sets(only(name, old[dir]), only(name, after.tables[dir])) {
			d.Dir = filepath.ToSlash(config.ShortPath(dir))
			diffs = append(diffs, d)
		}
	}
	return diffs, nil
}

// merged has the entries of both maps, and those of the second where both have one.
func merged[V any](first, second map[string]V) map[string]V {
	all := maps.Clone(first)
	maps.Copy(all, second)
	return all
}

// movedLike returns the tables under the output directories that their configs have in
// a later state, since moving that directory is no difference.
func (s state) movedLike(later state) map[string]snapshot.Tables {
	tables := maps.Clone(s.tables)
	for _, path := range slices.Sorted(maps.Keys(later.configs)) {
		then, now := s.configs[path], later.configs[path]
		if then != nil && later.tables[then.Output] == nil && tables[now.Output] == nil {
			tables[now.Output] = tables[then.Output]
			delete(tables, then.Output)
		}
	}
	return tables
}

func readState(inRepository, name string, dirs []string) (state, error) {
	side, err := revision(inRepository, name)
	if err != nil {
		return state{}, err
	}
	found, err := side.Search(dirs)
	if err != nil {
		return state{}, err
	}
	s := state{configs: map[string]*config.Config{}, tables: map[string]snapshot.Tables{}}
	for _, cfg := range found.Configs {
		s.configs[cfg.Path] = cfg
		if s.tables[cfg.Output] != nil {
			continue
		}
		if s.tables[cfg.Output], err = side.Dir(cfg.Output); err != nil {
			return state{}, err
		}
	}
	s.absent, err = side.Absent(dirs)
	return s, err
}
