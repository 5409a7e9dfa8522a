package generate

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/solve/gotool"
)

// neighbours finds the configs that were not chosen, but generate into packages
// that are built. Their files may be stale or missing, so their tables are solved
// afresh if they are looked up.
type neighbours struct {
	included   []*config.Config
	hidden     gotool.Overlay // the files of configs that cannot be read
	unreadable []error

	candidates []*config.Config
	known      map[string]error // by path, with why it cannot be read
	surveyed   map[string]bool  // directories, with "/..." if searched
}

func newNeighbours(chosen []*config.Config) *neighbours {
	n := &neighbours{hidden: gotool.Overlay{}, known: map[string]error{}, surveyed: map[string]bool{}}
	for _, cfg := range chosen {
		n.known[cfg.Path] = nil
	}
	return n
}

// include adds the configs that generate into dirs, or into one of the graph's
// local packages. It reports whether the graph must be listed again.
func (n *neighbours) include(root string, dirs []string, graph gotool.Graph) (grew bool, err error) {
	roots := []string{root}
	modules := map[string]string{}
	for _, p := range graph {
		if p.IsLocal() {
			roots, dirs, modules[p.Module.Path] = append(roots, p.Module.Dir), append(dirs, p.Dir), p.Module.Dir
		}
	}
	for _, p := range graph { // a package of generated files alone may be missing
		for prefix := p.ImportPath; p.Missing() != nil && prefix != path.Dir(prefix); prefix = path.Dir(prefix) {
			if dir := modules[prefix]; dir != "" {
				dirs = append(dirs, filepath.Join(dir, p.ImportPath[len(prefix):]))
			}
		}
	}
	before := len(n.included) + len(n.hidden)
	for _, root := range slices.Sorted(slices.Values(roots)) {
		if !n.surveyed[root+"/..."] {
			n.surveyed[root+"/..."] = true
			survey, err := outdir.Search(os.DirFS(root), ".", false)
			if err != nil {
				return false, err
			}
			n.load(root, survey.Configs)
		}
	}
	for _, dir := range slices.Sorted(slices.Values(dirs)) {
		if !n.surveyed[dir] {
			n.surveyed[dir] = true
			n.look(dir)
		}
	}
	n.candidates = slices.DeleteFunc(n.candidates, func(cfg *config.Config) bool {
		if n.surveyed[cfg.Output] {
			n.included = append(n.included, cfg)
		}
		return n.surveyed[cfg.Output]
	})
	return len(n.included)+len(n.hidden) > before, nil
}

// look covers a package that the search passed over, and hides the files whose
// config is there but cannot be read.
func (n *neighbours) look(dir string) {
	survey, _ := outdir.Look(os.DirFS(dir), ".") // the go command reports an unreadable package
	n.load(dir, survey.Configs)
	hidden := gotool.Overlay{}
	for _, file := range survey.Generated {
		for _, name := range file.Configs {
			if err := n.known[filepath.Join(dir, name)]; err != nil {
				if hidden[filepath.Join(dir, file.Path)] = nil; !slices.Contains(n.unreadable, err) {
					n.unreadable = append(n.unreadable, err)
				}
			}
		}
	}
	maps.Copy(n.hidden, hidden)
}

func (n *neighbours) load(dir string, names []string) {
	for _, name := range names {
		path := filepath.Join(dir, name)
		if _, known := n.known[path]; known {
			continue
		}
		if n.known[path] = nil; !config.Exists(path) {
			continue
		}
		cfg, err := config.Load(gotool.ShortPath(path))
		if n.known[path] = err; err == nil {
			n.candidates = append(n.candidates, cfg)
		}
	}
}
