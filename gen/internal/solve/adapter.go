package solve

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/solve/signature"
	"example.com/answertable/gen/internal/table"
)

// adapterFor declares a generic function from a solver to a driver.Adapter. Type
// inference spares it from naming the user's types, and reflection from being on
// the path of every call. Solvers of one form share a name.
//
//	func adapter[In0 driver.Integer, T any](solve func(In0) T) driver.Adapter {
//		return driver.Adapt[T](func(in *driver.Inputs) (T, error) { return solve(In0(in.Words[0])), nil }, nil)
//	}
func adapterFor(t *signature.Table, library string) (name string, declaration jen.Code) {
	name = fmt.Sprintf("%sadapter_%t_%t_", private, t.Fallible, t.Verify != nil)
	var typeParams, types, args []jen.Code
	for i, in := range t.Inputs {
		input := fmt.Sprintf("In%d", i)
		form, constraint, arg := "i", jen.Qual(library, "Integer"), jen.Id("in").Dot("Words").Index(jen.Lit(i))
		switch in.Type.Kind {
		case table.String:
			form, constraint, arg = "s", jen.Op("~").String(), jen.Id("in").Dot("Texts").Index(jen.Lit(i))
		case table.Bool:
			form, constraint, arg = "b", jen.Op("~").Bool(), arg.Op("!=").Lit(0)
		}
		name += form
		typeParams = append(typeParams, jen.Id(input).Add(constraint))
		types = append(types, jen.Id(input))
		args = append(args, jen.Id(input).Call(arg))
	}
	answer, in := jen.Id("T"), jen.Id("in").Op("*").Qual(library, "Inputs")
	solverResults, solved := []jen.Code{answer, jen.Error()}, []jen.Code{jen.Id("solve").Call(args...)}
	if !t.Fallible {
		solverResults, solved = solverResults[:1], append(solved, jen.Nil())
	}
	params := []jen.Code{jen.Id("solve").Func().Params(types...).Params(solverResults...)}
	verify := jen.Nil()
	if t.Verify != nil {
		params = append(params, jen.Id("verify").Func().Params(append(slices.Clip(types), answer)...).Error())
		verify = jen.Func().Params(in, jen.Id("answer").Add(answer)).Error().Block(
			jen.Return(jen.Id("verify").Call(append(slices.Clip(args), jen.Id("answer"))...)))
	}
	solve := jen.Func().Params(in).Params(answer, jen.Error()).Block(jen.Return(solved...))
	return name, jen.Func().Id(name).Types(append(typeParams, jen.Id("T").Interface())...).Params(params...).Qual(library, "Adapter").Block(
		jen.Return(jen.Qual(library, "Adapt").Types(answer).Call(solve, verify)))
}
