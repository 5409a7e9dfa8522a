package signature

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/gotool"
)

// Patterns lists the packages that the graph given to [NewModule] must hold.
func Patterns(configs []*config.Config) []string {
	var patterns []string
	for _, cfg := range configs {
		patterns = append(patterns, cfg.Packages()...)
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// A noun is what a config's key should name.
type noun string

const (
	aFunction noun = "function"
	aSource   noun = "variable or function"
	aConstant noun = "constant"
	aType     noun = "type"
)

// find returns what a config's key names.
func (c *checker) find(f config.Func, wanted noun) (Func, types.Object, error) {
	p, err := c.Graph.Find(c.cfg.PackageOf(f))
	if err != nil {
		return Func{}, nil, cmp.Or(c.explainLeftOut(p, f.Name), c.explainMissing(f, err))
	}
	found := Func{Package: p, Name: f.Name}
	if !p.IsLocal() && (!token.IsExported(f.Name) || !reaches(p, p)) {
		return found, nil, fmt.Errorf("%s is private to a package outside this module; "+
			"name an exported %s of an importable package", found, wanted)
	}
	loaded := c.Load(p)
	if loaded.Syntax != nil {
		return found, nil, fmt.Errorf("package %s does not compile: %w", p.ImportPath, loaded.Syntax)
	}
	object := loaded.Scope().Lookup(f.Name)
	if object == nil {
		remedy := suggest.Remedy(f.Name, candidates(loaded.Package, wanted))
		missing := fmt.Errorf("package %s has no %s %s; %s", p.ImportPath, wanted, f.Name, remedy)
		return found, nil, cmp.Or(c.explainLeftOut(p, f.Name), missing)
	}
	if function, ok := object.(*types.Func); ok && function.Signature().TypeParams().Len() > 0 {
		return found, nil, fmt.Errorf("%s is generic; call it from a function that is not", found)
	}
	return found, object, nil
}

func (c *checker) findFunc(f config.Func) (Func, *types.Signature, error) {
	found, object, err := c.find(f, aFunction)
	if err != nil {
		return found, nil, err
	}
	if function, ok := object.(*types.Func); ok {
		return found, function.Signature(), nil
	}
	return found, nil, fmt.Errorf("%s is not a function; declare it with func", found)
}

// explainLeftOut tells if a name is in a file that the build leaves out, and is
// otherwise nil.
func (c *checker) explainLeftOut(p *gotool.Package, name string) error {
	if p == nil || p.Dir == "" {
		return nil
	}
	files := c.Declaring(p.Dir, name)
	if len(files) == 0 {
		return nil
	}
	const remedy = "move it to an ordinary file, or to one that starts with //go:build " + gotool.Tag +
		", which never ships"
	file := files[0]
	where := c.Where(file.Declares(name))
	if file.IsTest || file.Condition.Expr == nil {
		return fmt.Errorf("%s is declared at %s, which the build leaves out; %s", name, where, remedy)
	}
	return fmt.Errorf("%s is declared at %s, which is built only for %q; %s, or add the tag to -tags in GOFLAGS",
		name, where, file.Condition.Expr, remedy)
}

func (c *checker) explainMissing(f config.Func, cause error) error {
	if f.Import == "" {
		if _, err := os.Stat(f.Dir); f.Dir != "" && errors.Is(err, os.ErrNotExist) {
			return fmt.Errorf("the directory %s does not exist; paths are relative to the config",
				config.ShortPath(f.Dir))
		}
		return cause
	}
	if config.Exists(filepath.Join(c.cfg.Dir(), f.Import)) {
		return fmt.Errorf(`%q is a file; name the function alone, or after its directory, as in "./dir.%s"`,
			f.Import, f.Name)
	}
	if info, err := os.Stat(filepath.Join(c.cfg.Dir(), f.Import)); err == nil && info.IsDir() {
		return fmt.Errorf(`%q is not an import path; for a directory, write "./%[1]s.%s"`, f.Import, f.Name)
	}
	return fmt.Errorf("cannot load %s: %w; check the import path", f.Import, cause)
}

// candidates lists the names in a package that could be what is wanted.
func candidates(p *types.Package, wanted noun) []string {
	return slices.DeleteFunc(p.Scope().Names(), func(name string) bool {
		_, isFunc := p.Scope().Lookup(name).(*types.Func)
		_, isVar := p.Scope().Lookup(name).(*types.Var)
		return !isFunc && (!isVar || wanted == aFunction)
	})
}
