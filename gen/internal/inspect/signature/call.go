package signature

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// A Call is one that a config spells out. It is compiled in its function's package.
type Call struct {
	Func
	Text    string            // as in "fill(30)"
	Imports map[string]string // the names of those that it uses, by their paths
	Results *types.Tuple
}

// ID is the same for calls that are.
func (c *Call) ID() string { return c.Package.ImportPath + "." + c.Text }

// findCall checks a call as if it stood in the file that declares its function.
func (c *checker) findCall(f config.Func) (*Call, error) {
	found, object, err := c.find(f, aFunction)
	if err != nil {
		return nil, err
	}
	function, isFunc := object.Type().Underlying().(*types.Signature)
	if _, isType := object.(*types.TypeName); isType || !isFunc {
		return nil, fmt.Errorf("%s is not a function; declare it with func", found)
	}
	if !found.Package.IsLocal() {
		return nil, fmt.Errorf("%s is outside this module; call it from a function of your own", found)
	}
	file := c.InSolversBuild(usercode.Name{In: found.Package, Ident: f.Name}).File
	expr, err := parser.ParseExprFrom(c.Positions, "", f.Call(), parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	p := c.Load(found.Package).Package
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	var invalid types.Error
	if errors.As(types.CheckExpr(c.Positions, p, file.Package, expr, info), &invalid) {
		return nil, fmt.Errorf("cannot call %.200s: %.400s; write its arguments as you would in %s",
			f.Call(), strings.Join(strings.Fields(invalid.Msg), " "), config.ShortPath(file.Path))
	}
	call := &Call{Func: found, Text: f.Call(), Imports: map[string]string{}, Results: function.Results()}
	scope := p.Scope().Innermost(file.Package)
	for _, used := range info.Uses {
		if qualifier, ok := used.(*types.PkgName); ok {
			call.Imports[importPathIn(found.Package, qualifier.Imported())] = qualifier.Name()
		} else if scope.Lookup(used.Name()) == used {
			call.Imports[importPathIn(found.Package, used.Pkg())] = "."
		}
	}
	return call, nil
}

// importPathIn is the path by which p imports another package.
func importPathIn(p *gotool.Package, imported *types.Package) string {
	for written, meant := range p.ImportMap {
		if meant == imported.Path() {
			return written
		}
	}
	return imported.Path()
}
