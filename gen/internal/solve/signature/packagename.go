package signature

import (
	"cmp"
	"go/build"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
)

// PackageName returns the name of a config's output package, or "" if it has
// none. Other configs may share the directory, and name the package.
func (c *Code) PackageName(cfg *config.Config, others []*config.Config) (name string, problems config.Problems) {
	name = cfg.Package
	for _, other := range others {
		if other.Output == cfg.Output {
			name = cmp.Or(name, other.Package)
		}
	}
	if file := c.mostTelling(cfg.Output); file != nil {
		name = strings.TrimSuffix(file.Name.Name, "_test")
		if cfg.Package != "" && cfg.Package != name {
			problems.Addf(cfg.PackageAt, "package is %q, but %s is in package %s; remove the key, or make them agree",
				cfg.Package, c.positions.File(file.Pos()).Name(), name)
		}
	}
	name = cmp.Or(name, filepath.Base(cfg.Output))
	if !token.IsIdentifier(name) || name == "_" {
		problems.Addf(cfg.OutputAt, `the directory's name, %q, is not a Go package name; `+
			`add package = "name" at the top`, name)
		return "", problems
	}
	return name, problems
}

// mostTelling returns the file that is likeliest to be in the directory's
// package. One behind a tag may be a script, such as an old generator.
func (c *Code) mostTelling(dir string) *goFile {
	doubt := func(f *goFile) int {
		switch {
		case f.condition.Always() && !f.isTest:
			return 0
		case f.Name.Name != "main":
			return 1
		}
		return 2
	}
	files := slices.DeleteFunc(c.filesIn(dir), func(f *goFile) bool {
		isScript := false
		if f.Name.Name == "main" && f.declared["main"] != nil {
			built, err := build.Default.MatchFile(dir, filepath.Base(c.positions.File(f.Pos()).Name()))
			isScript = !built && err == nil
		}
		return f.Name.Name == "" || isScript || !f.isEverBuilt()
	})
	if len(files) == 0 {
		return nil
	}
	return slices.MinFunc(files, func(a, b *goFile) int { return cmp.Compare(doubt(a), doubt(b)) })
}

func (f *goFile) isEverBuilt() bool { return f.condition.Without("ignore").Possible() }
