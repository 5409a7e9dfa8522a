package signature

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/solve/gotool"
)

// CanCall tells why code in the output package cannot call f. With hooked, an
// overlay exports f if need be.
func (out *Output) CanCall(f Func, hooked bool) error {
	return out.canUse(f.Package, f.Name, hooked)
}

func (out *Output) canName(graph gotool.Graph, declared *types.TypeName) error {
	if declared.Pkg() == nil || graph[declared.Pkg().Path()] == nil {
		return errors.New("the output package cannot name it; use another type")
	}
	if err := out.canUse(graph[declared.Pkg().Path()], declared.Name(), false); err != nil {
		return fmt.Errorf("%w; move the type to where the output package can use it", err)
	}
	return nil
}

func (out *Output) canUse(p *gotool.Package, name string, hooked bool) error {
	switch {
	case p == out.Package:
		return nil
	case !out.Package.CanImport(p):
		return fmt.Errorf("the output package may not import %s, which is a main or an internal package", p.ImportPath)
	case p.DependsOn(out.Package):
		return fmt.Errorf("%s imports the output package, so that would close an import cycle", p.ImportPath)
	case !token.IsExported(name) && !hooked:
		return fmt.Errorf("%s is unexported in package %s", name, p.Name)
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

func reaches(host, p *gotool.Package) bool {
	if !host.IsLocal() {
		return new(gotool.Package).CanImport(p)
	}
	return host == p || host.CanImport(p)
}
