package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/outdir"
)

// Found is what a search finds, in the order of the paths.
type Found struct {
	Configs   []*config.Config
	Unclaimed []string // generated files that no config claims
}

// Search looks beneath some directories, which may overlap, and in nested modules too.
func (s Side) Search(dirs []string) (Found, error) {
	var all Found
	for _, dir := range dirs {
		found, err := s.search(dir)
		if err != nil {
			return Found{}, err
		}
		all.Configs = append(all.Configs, found.Configs...)
		all.Unclaimed = append(all.Unclaimed, found.Unclaimed...)
	}
	slices.SortStableFunc(all.Configs, func(a, b *config.Config) int { return cmp.Compare(a.Path, b.Path) })
	all.Configs = slices.CompactFunc(all.Configs, func(a, b *config.Config) bool { return a.Path == b.Path })
	slices.Sort(all.Unclaimed)
	all.Unclaimed = slices.Compact(all.Unclaimed)
	return all, nil
}

// NoConfigBeneath is the error for a search that found nothing.
func NoConfigBeneath(dirs []string) error {
	return fmt.Errorf("found no config beneath %s; check the path, or create answertable.toml",
		strings.Join(dirs, " or "))
}

func (s Side) search(dir string) (Found, error) {
	root, err := config.RealDir(dir)
	if err != nil {
		return Found{}, err
	}
	survey, err := outdir.NewSearcher(s.at).Search(root, true)
	if err != nil {
		return Found{}, err
	}
	var found Found
	outputs := map[string]string{} // by config
	for _, name := range slices.Sorted(slices.Values(survey.Configs)) {
		content, err := fs.ReadFile(s.at(filepath.Join(root, path.Dir(name))), path.Base(name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return Found{}, err
		}
		cfg, err := config.Parse(filepath.Join(dir, name), content)
		if err != nil {
			return Found{}, err
		}
		outputs[name] = cfg.Output
		if isBeneath := !strings.HasPrefix(name, "../"); isBeneath {
			found.Configs = append(found.Configs, cfg)
		}
	}
	for _, file := range survey.Generated {
		path := filepath.Join(root, file.Path)
		claims := func(name string) bool { return outputs[name] == filepath.Dir(path) }
		if len(file.Configs) > 0 && !slices.ContainsFunc(file.Configs, claims) {
			found.Unclaimed = append(found.Unclaimed, path)
		}
	}
	return found, nil
}
