package signature

import (
	"cmp"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// constants returns those of an integer type of the user's own module. It leaves
// out one that depends on the platform, so that a file's bytes do not.
func (c *checker) constants(t types.Type) (constants []table.Constant) {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return nil
	}
	p, scope := c.graph[named.Obj().Pkg().Path()], named.Obj().Pkg().Scope()
	if p == nil || p.Module == nil || p.Module.Path != c.output.Module.Path {
		return nil
	}
	hasType, importable := c.shipsIn(p, named.Obj().Name()), CanImport(c.output, p) == nil
	for _, file := range c.filesAt(p.Sources()) {
		if hasType.and(file.condition.shipped().not()).possible() {
			continue
		}
		for _, decl := range file.Decls {
			for _, name := range declaredNames(decl) {
				if object, ok := scope.Lookup(name.Name).(*types.Const); ok && types.Identical(object.Type(), named) && object.Val().Kind() == constant.Int {
					word, fits := constant.Uint64Val(object.Val())
					if negative, _ := constant.Int64Val(object.Val()); !fits {
						word = uint64(negative)
					}
					constants = append(constants, table.Constant{Name: name.Name, Word: word, Reachable: p == c.output || importable && token.IsExported(name.Name)})
				}
			}
		}
	}
	slices.SortStableFunc(constants, func(a, b table.Constant) int { return cmp.Compare(a.Word, b.Word) })
	return constants
}
