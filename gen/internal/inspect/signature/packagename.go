package signature

import (
	"cmp"
	"go/token"
	"path/filepath"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// PackageName returns the name of a config's output package, or "" if it has
// none. Other configs may share the directory, and name the package.
func PackageName(files *usercode.Files, cfg *config.Config, others []*config.Config) (string, config.Problems) {
	var problems config.Problems
	name := cfg.Package
	for _, other := range others {
		if other.Output == cfg.Output {
			name = cmp.Or(name, other.Package)
		}
	}
	if file := files.MostTelling(cfg.Output); file != nil {
		name = strings.TrimSuffix(file.Name.Name, "_test")
		if cfg.Package != "" && cfg.Package != name {
			problems.Addf(cfg.PackageAt, "package is %q, but %s is in package %s; remove the key, or make them agree",
				cfg.Package, config.ShortPath(file.Path), name)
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
