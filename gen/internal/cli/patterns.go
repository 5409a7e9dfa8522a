package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/review/snapshot"
)

func isPattern(arg string) bool { return strings.HasSuffix(filepath.ToSlash(arg), "/...") }

// splitPatterns returns the directories that arguments such as ./... name, and the
// other arguments.
func (env *environment) splitPatterns(args []string) (dirs, rest []string, err error) {
	for _, arg := range args {
		if isPattern(arg) {
			dirs = append(dirs, filepath.Clean(strings.TrimSuffix(arg, "...")))
		} else {
			rest = append(rest, arg)
		}
	}
	if dirs != nil && env.configFlag != "" {
		err = errors.New("--config names one config, and /... all of them; give one of the two")
	}
	return dirs, rest, err
}

// search is [snapshot.Side.Search] for directories that may overlap.
func search(side snapshot.Side, dirs []string) (configs []*config.Config, unclaimed []string, err error) {
	for _, dir := range dirs {
		found, files, err := side.Search(dir)
		if err != nil {
			return nil, nil, err
		}
		configs, unclaimed = append(configs, found...), append(unclaimed, files...)
	}
	slices.SortStableFunc(configs, func(a, b *config.Config) int { return cmp.Compare(a.Path, b.Path) })
	slices.Sort(unclaimed)
	return slices.CompactFunc(configs, func(a, b *config.Config) bool { return a.Path == b.Path }), slices.Compact(unclaimed), nil
}

func noConfigBeneath(dirs []string) error {
	return fmt.Errorf("found no config beneath %s; check the path, or create answertable.toml", strings.Join(dirs, " or "))
}
