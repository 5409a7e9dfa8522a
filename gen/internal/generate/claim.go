package generate

import (
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// claims are the files that a config has, or is going to have.
type claims struct {
	dir     outdir.Dir
	tables  []*config.Table // whose files it may write
	orphans []string        // its files that no table needs
	strays  []string        // those of a config that cannot be found
}

// claim looks at a config's output directory. It returns nil if that is of no use.
func claim(cfg *config.Config) (*claims, config.Problems) {
	var problems config.Problems
	c, err := openOutput(cfg)
	if err != nil {
		problems.Addf(cfg.OutputAt, "cannot read the output directory: %v; set output to a directory", err)
		return nil, problems
	}
	for _, t := range cfg.Tables {
		names := fileNames(t)
		if err := c.dir.CheckWritable(names...); err != nil {
			problems.Addf(t.At, "table %s: %v", t.Name, err)
			continue
		}
		c.tables = append(c.tables, t)
		c.takeOver(t)
		c.orphans = slices.DeleteFunc(c.orphans, func(name string) bool { return slices.Contains(names, name) })
	}
	return c, problems
}

// openOutput returns the claims of a config without tables.
func openOutput(cfg *config.Config) (*claims, error) {
	dir, err := outdir.Open(cfg.Output, cfg.Path)
	if err != nil {
		return nil, err
	}
	owned, strays, err := dir.Files()
	return &claims{dir: dir, orphans: owned, strays: strays}, err
}

// takeOver makes the strays that have a table's name the config's own, as after a rename.
func (c *claims) takeOver(t *config.Table) {
	for _, name := range []string{naming.File(t.Name), naming.DataFile(t.Name)} {
		if i := slices.Index(c.strays, name); i >= 0 {
			c.strays = slices.Delete(c.strays, i, i+1)
			c.orphans = append(c.orphans, name)
		}
	}
}

func fileNames(t *config.Table) []string {
	if t.Layout == table.Embedded {
		return []string{naming.File(t.Name), naming.DataFile(t.Name)}
	}
	return []string{naming.File(t.Name)}
}

func goFilePath(cfg *config.Config, table string) string {
	return filepath.Join(cfg.Output, naming.File(table))
}

// claimed is the claims of several configs, no two of which have the same file.
type claimed struct {
	configs  []*config.Config // that have a usable output directory
	claims   map[*config.Config]*claims
	problems config.Problems
}

// claimAll gives a file to the first config that wants it, with the chosen ones first.
// It keeps only the tables that got their files.
func claimAll(chosen, others []*config.Config) claimed {
	all := claimed{claims: map[*config.Config]*claims{}}
	owners := map[string]*config.Config{} // by the path of a Go file
	for _, cfg := range slices.Concat(chosen, others) {
		own, problems := claim(cfg)
		all.problems = slices.Concat(all.problems, cfg.Problems, problems)
		if own == nil {
			continue
		}
		var tables []*config.Table
		for _, t := range own.tables {
			path := goFilePath(cfg, t.Name)
			if owner := owners[path]; owner != nil {
				all.problems.Addf(t.At, "table %s: its file is also that of a table in %s; rename one",
					t.Name, config.ShortPath(owner.Path))
				continue
			}
			owners[path] = cfg
			tables = append(tables, t)
		}
		if len(tables) < len(cfg.Tables) { // or their names would be reported too
			cfg = cfg.With(tables)
		}
		all.configs = append(all.configs, cfg)
		all.claims[cfg] = &claims{dir: own.dir, tables: tables, orphans: own.orphans, strays: own.strays}
	}
	return all
}

// orphanPaths lists the orphans of all the configs.
func (c claimed) orphanPaths() []string {
	var paths []string
	for cfg, own := range c.claims {
		for _, name := range own.orphans {
			paths = append(paths, filepath.Join(cfg.Output, name))
		}
	}
	return paths
}

// goFilePaths lists the Go files of all their tables.
func (c claimed) goFilePaths() []string {
	var paths []string
	for cfg, own := range c.claims {
		for _, t := range own.tables {
			paths = append(paths, goFilePath(cfg, t.Name))
		}
	}
	return paths
}

// dataPaths lists the data files of their embedded tables.
func (c claimed) dataPaths() []string {
	var paths []string
	for cfg, own := range c.claims {
		for _, t := range own.tables {
			if t.Layout == table.Embedded {
				paths = append(paths, filepath.Join(cfg.Output, naming.DataFile(t.Name)))
			}
		}
	}
	return paths
}
