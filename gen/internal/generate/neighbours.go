package generate

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/outdir"
)

// neighbours are the configs that were not chosen, but generate into packages that
// are built. Their files may be stale or missing, so their tables are solved afresh
// if they are looked up.
type neighbours struct {
	configs    []*config.Config
	unreadable []error  // of the configs that are there, but cannot be read
	hidden     []string // the files that those generated
}

func (n neighbours) size() int { return len(n.configs) + len(n.hidden) }

// An area is where the code of a run is, in sorted directories.
type area struct{ modules, packages []string }

// with returns the area widened to the user's own packages in a graph.
func (a area) with(graph gotool.Graph) area {
	modules := slices.Clone(a.modules)
	packages := slices.Clone(a.packages)
	moduleDirs := map[string]string{} // by module path
	for _, p := range graph {
		if p.IsLocal() {
			modules = append(modules, p.Module.Dir)
			packages = append(packages, p.Dir)
			moduleDirs[p.Module.Path] = p.Module.Dir
		}
	}
	for _, p := range graph {
		if p.Missing() != nil { // as a package of generated files alone may be
			packages = append(packages, possibleDirs(p.ImportPath, moduleDirs)...)
		}
	}
	slices.Sort(modules)
	slices.Sort(packages)
	return area{modules: slices.Compact(modules), packages: slices.Compact(packages)}
}

// possibleDirs tells where a package would be, in each module whose path leads to it.
func possibleDirs(importPath string, moduleDirs map[string]string) []string {
	var dirs []string
	for prefix := importPath; prefix != path.Dir(prefix); prefix = path.Dir(prefix) {
		if dir := moduleDirs[prefix]; dir != "" {
			dirs = append(dirs, filepath.Join(dir, importPath[len(prefix):]))
		}
	}
	return dirs
}

// findNeighbours returns the configs that generate into an area's packages.
func findNeighbours(chosen []*config.Config, a area, search moduleSearch) (neighbours, error) {
	paths := map[string]bool{}         // of every config that might
	generated := map[string][]string{} // the files in the area's packages, by their config
	for _, root := range a.modules {
		names, err := search.configsIn(root)
		if err != nil {
			return neighbours{}, err
		}
		for _, name := range names {
			paths[filepath.Join(root, name)] = true
		}
	}
	for _, dir := range a.packages { // the search passes over some, such as testdata
		survey, _ := outdir.Look(os.DirFS(dir), ".") // the go command reports an unreadable package
		for _, name := range survey.Configs {
			paths[filepath.Join(dir, name)] = true
		}
		for _, file := range survey.Generated {
			for _, name := range file.Configs {
				owner := filepath.Join(dir, name)
				generated[owner] = append(generated[owner], filepath.Join(dir, file.Path))
			}
		}
	}
	for _, cfg := range chosen {
		delete(paths, cfg.Path)
	}

	var n neighbours
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if !config.Exists(path) {
			continue
		}
		cfg, err := config.Load(config.ShortPath(path))
		switch {
		case err == nil && slices.Contains(a.packages, cfg.Output):
			n.configs = append(n.configs, cfg)
		case err != nil && generated[path] != nil:
			n.unreadable = append(n.unreadable, err)
			n.hidden = append(n.hidden, generated[path]...)
		}
	}
	return n, nil
}

// A moduleSearch remembers the configs beneath each module, so that a large one is
// walked only once.
type moduleSearch map[string][]string

func (s moduleSearch) configsIn(root string) ([]string, error) {
	if names, known := s[root]; known {
		return names, nil
	}
	survey, err := outdir.NewSearcher(os.DirFS).Search(root, false)
	if err != nil {
		return nil, err
	}
	s[root] = survey.Configs
	return survey.Configs, nil
}
