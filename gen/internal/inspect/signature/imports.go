package signature

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// CanImport tells why an output package cannot import p.
func CanImport(output, p *gotool.Package) error {
	switch {
	case p == output:
		return nil
	case !output.CanImport(p):
		return fmt.Errorf("the output package may not import %s, which is a main or an internal package",
			p.ImportPath)
	case p.DependsOn(output):
		return fmt.Errorf("%s imports the output package, so that would close an import cycle", p.ImportPath)
	}
	return nil
}

// canUse tells why a generated file cannot refer to a package-level name.
func (c *checker) canUse(p *gotool.Package, name string) error {
	if err := CanImport(c.output, p); err != nil {
		return err
	}
	if p != c.output && !token.IsExported(name) {
		return fmt.Errorf("%s is unexported in package %s", name, p.Name)
	}
	if p.Module != nil && !c.ShipsIn(usercode.Name{In: p, Ident: name}).Possible() {
		if files := c.Declaring(p.Dir, name); len(files) > 0 {
			return fmt.Errorf("%s is declared at %s, which only the solver's build includes",
				name, c.Where(files[0].Declares(name)))
		}
	}
	return nil
}

func (c *checker) canName(declared *types.TypeName) error {
	if declared.Pkg() == nil || c.Graph[declared.Pkg().Path()] == nil {
		return errors.New("the output package cannot name it; use another type")
	}
	if err := c.canUse(c.Graph[declared.Pkg().Path()], declared.Name()); err != nil {
		return fmt.Errorf("%w; move the type to where the output package can use it", err)
	}
	return nil
}

// Host returns the package of one of funcs from beneath which all of them can be
// called, or nil. Where none of them is restricted, any package will do, and it
// returns the first.
func Host(funcs []Func) *gotool.Package {
	for _, candidate := range funcs {
		host := candidate.Package
		if !slices.ContainsFunc(funcs, func(f Func) bool { return !reaches(host, f.Package) }) {
			return host
		}
	}
	return nil
}

// reaches reports whether a program beneath host may import p.
func reaches(host, p *gotool.Package) bool {
	if !host.IsLocal() {
		return new(gotool.Package).CanImport(p)
	}
	return host == p || host.CanImport(p)
}
