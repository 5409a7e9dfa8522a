package signature

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/solve/gotool"
)

// Patterns lists the packages that the graph given to Check must hold.
func Patterns(cfg *config.Config) []string {
	patterns := []string{cfg.Output}
	for _, t := range cfg.Tables {
		patterns = append(patterns, pattern(cfg, t.Solver))
		if t.Verify != nil {
			patterns = append(patterns, pattern(cfg, *t.Verify))
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

func pattern(cfg *config.Config, f config.Func) string {
	switch {
	case f.Import != "":
		return f.Import
	case f.Dir != "":
		return f.Dir
	default:
		return cfg.Output
	}
}

func (c *checker) find(f config.Func) (Func, *types.Signature, error) {
	p, err := c.graph.Find(pattern(c.cfg, f))
	if err != nil {
		return Func{}, nil, c.explainMissing(f, err)
	}
	found := Func{p, f.Name}
	if !p.IsLocal() && (!token.IsExported(f.Name) || !reaches(p, p)) {
		return found, nil, fmt.Errorf("%s is private to a package outside this module; name an exported function of an importable package", found)
	}
	loaded := c.loader.load(p)
	if loaded.syntax != nil {
		return found, nil, fmt.Errorf("package %s does not compile: %w", p.ImportPath, loaded.syntax)
	}
	switch object := loaded.Scope().Lookup(f.Name).(type) {
	case *types.Func:
		if object.Signature().TypeParams().Len() > 0 {
			return found, nil, fmt.Errorf("%s is generic; call it from a function that is not", found)
		}
		return found, object.Signature(), nil
	case nil:
		return found, nil, fmt.Errorf("package %s has no function %s; %s", p.ImportPath, f.Name, suggest.Remedy(f.Name, functions(loaded.Package)))
	default:
		return found, nil, fmt.Errorf("%s is not a function; declare it with func", found)
	}
}

func (c *checker) explainMissing(f config.Func, cause error) error {
	if f.Import == "" {
		if _, err := os.Stat(f.Dir); f.Dir != "" && errors.Is(err, os.ErrNotExist) {
			return fmt.Errorf("the directory %s does not exist; paths are relative to the config", gotool.ShortPath(f.Dir))
		}
		return cause
	}
	if info, err := os.Stat(filepath.Join(c.cfg.Dir(), f.Import)); err == nil && info.IsDir() {
		return fmt.Errorf(`%q is not an import path; for a directory, write "./%[1]s.%s"`, f.Import, f.Name)
	}
	return fmt.Errorf("cannot load %s: %w; check the import path", f.Import, cause)
}

func functions(p *types.Package) []string {
	return slices.DeleteFunc(p.Scope().Names(), func(name string) bool {
		_, isFunc := p.Scope().Lookup(name).(*types.Func)
		return !isFunc
	})
}
