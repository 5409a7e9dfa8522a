package snapshot

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/outdir"
)

// Search returns the configs beneath a directory, in nested modules too, and the
// generated files there that no config claims.
func (s Side) Search(dir string) (configs []*config.Config, unclaimed []string, err error) {
	root, err := config.RealDir(dir)
	if err != nil {
		return nil, nil, err
	}
	survey, err := outdir.Search(s.at(root), ".", true)
	if err != nil {
		return nil, nil, err
	}
	outputs := map[string]string{} // by config
	for _, name := range slices.Sorted(slices.Values(survey.Configs)) {
		content, err := fs.ReadFile(s.at(filepath.Join(root, path.Dir(name))), path.Base(name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var cfg *config.Config
		if err == nil {
			cfg, err = config.Parse(filepath.Join(dir, name), content)
		}
		if err != nil {
			return nil, nil, err
		}
		if outputs[name] = cfg.Output; !strings.HasPrefix(name, "../") {
			configs = append(configs, cfg)
		}
	}
	for _, file := range survey.Generated {
		file.Path = filepath.Join(root, file.Path)
		claims := func(name string) bool { return outputs[name] == filepath.Dir(file.Path) }
		if len(file.Configs) > 0 && !slices.ContainsFunc(file.Configs, claims) {
			unclaimed = append(unclaimed, file.Path)
		}
	}
	return configs, unclaimed, nil
}
