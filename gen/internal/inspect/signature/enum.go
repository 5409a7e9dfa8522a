package signature

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/table"
)

// constants returns those of an integer type of the user's own module or of the standard library. It leaves out one
// that depends on the platform where the type does not, so that a file's bytes do not. If
// the type is named by an alias, they get no guards, since they are in another package.
func (c *checker) constants(t types.Type, byAlias bool) []table.Constant {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return nil
	}
	p := c.Graph[named.Obj().Pkg().Path()]
	isStandard := p.IsStandard()
	hasUnits := isStandard && named.String() == "time.Duration" // whose constants name no values of it
	if !c.isInModule(p) && !isStandard || hasUnits {
		return nil
	}
	hasType := c.ShipsIn(usercode.Name{In: p, Ident: named.Obj().Name()})
	var constants []table.Constant
	for _, file := range c.Included(p) {
		if hasType.And(c.ConditionOf(file).Shipped().Not()).Possible() {
			continue
		}
		for _, declared := range file.Declarations {
			name := declared.Ident
			object, ok := named.Obj().Pkg().Scope().Lookup(name).(*types.Const)
			if !ok || !types.Identical(object.Type(), named) || object.Val().Kind() != constant.Int {
				continue
			}
			if isStandard && !object.Exported() {
				continue
			}
			d := c.InSolversBuild(usercode.Name{In: p, Ident: name})
			if c.Values.Varies(d) && !c.IsConstrained(file) {
				continue
			}
			guarded := !byAlias && c.CanGuard(c.output, d)
			constants = append(constants, table.Constant{Name: name, Word: wordOf(object.Val()), Guarded: guarded})
		}
	}
	table.SortConstants(constants)
	return constants
}

// areFlags reports whether an enum's constants are bits that a value may combine. Those that
// count are not: any that is iota without a shift tells, and so do all of 1 to 5.
func (c *checker) areFlags(t types.Type, enum *table.Type) bool {
	const mostConsecutive = 4 // as in Read, Write, ReadWrite and Execute
	consecutive := uint64(0)
	for enum.NamesFor(consecutive+1) != nil {
		consecutive++
	}
	if enum.Constants() == nil || consecutive > mostConsecutive {
		return false
	}
	p := c.Graph[types.Unalias(t).(*types.Named).Obj().Pkg().Path()]
	return !slices.ContainsFunc(enum.Constants(), func(k table.Constant) bool {
		return counts(c.InSolversBuild(usercode.Name{In: p, Ident: k.Name}))
	})
}

// counts reports whether a constant has iota, and no shift.
func counts(d *usercode.Declaration) bool {
	hasIota := d.Has(func(node ast.Node) bool {
		name, ok := node.(*ast.Ident)
		return ok && name.Name == "iota"
	})
	shifts := d.Has(func(node ast.Node) bool {
		binary, ok := node.(*ast.BinaryExpr)
		return ok && (binary.Op == token.SHL || binary.Op == token.SHR)
	})
	return hasIota && !shifts
}

// wordOf takes an integer of up to 64 bits, signed or not.
func wordOf(value constant.Value) uint64 {
	if word, fits := constant.Uint64Val(value); fits {
		return word
	}
	negative, _ := constant.Int64Val(value)
	return uint64(negative)
}
