package solve

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/table"
)

// An adapter is a generic function from a solver to a driver.Adapter. Type inference
// spares it from naming the user's types, and reflection from being on the path of
// every call. Solvers of one form share one:
//
//	func adapter[In0 driver.Integer, T any](solve func(In0) T) driver.Adapter {
//		return driver.Adapt[T](func(in *driver.Inputs) (T, error) { return solve(In0(in.Words[0])), nil }, nil)
//	}
type adapter struct {
	name    string
	library string // import path of the driver package

	fallible, hasHoles, hasVerifier bool
	typeParams                      []jen.Code // as in: In0 driver.Integer
	types                           []jen.Code // as in: In0
	args                            []jen.Code // as in: In0(in.Words[0])
}

func newAdapter(t *planning.Plan, library string) adapter {
	a := adapter{library: library, fallible: t.Fallible, hasHoles: t.HasHoles, hasVerifier: t.Verify != nil}
	a.name = fmt.Sprintf("%sadapter_%t_%t_%t_", private, a.fallible, a.hasHoles, a.hasVerifier)
	for i, in := range t.Inputs {
		word := jen.Id("in").Dot("Words").Index(jen.Lit(i))
		switch in.Type.Kind {
		case table.String:
			a.addInput("s", jen.Op("~").String(), jen.Id("in").Dot("Texts").Index(jen.Lit(i)))
		case table.Bool:
			a.addInput("b", jen.Op("~").Bool(), word.Op("!=").Lit(0))
		case table.Array, table.Struct:
			whole := jen.Qual(library, "Whole").Types(jen.Id(a.nextType())).Call(jen.Id("in"), jen.Lit(i))
			a.addInput("w", jen.Interface(), whole)
		default:
			a.addInput("i", jen.Qual(library, "Integer"), word)
		}
	}
	return a
}

func (a *adapter) nextType() string { return fmt.Sprintf("In%d", len(a.types)) }

// addInput takes a letter for the adapter's name, and the input's constraint and value.
func (a *adapter) addInput(letter string, constraint, value jen.Code) {
	typeName := a.nextType()
	a.name += letter
	a.typeParams = append(a.typeParams, jen.Id(typeName).Add(constraint))
	a.types = append(a.types, jen.Id(typeName))
	a.args = append(a.args, jen.Id(typeName).Call(value))
}

func (a adapter) declaration() jen.Code {
	typeParams := append(slices.Clip(a.typeParams), jen.Id("T").Interface())
	adapt := jen.Qual(a.library, "Adapt").Types(jen.Id("T")).Call(a.solveFunc(), a.verifyFunc())
	function := jen.Func().Id(a.name).Types(typeParams...).Params(a.params()...).Qual(a.library, "Adapter")
	return function.Block(jen.Return(adapt))
}

// params are the user's solver, and the verifier if there is one.
func (a adapter) params() []jen.Code {
	results := []jen.Code{jen.Id("T")}
	if a.hasHoles {
		results = append(results, jen.Bool())
	}
	if a.fallible {
		results = append(results, jen.Error())
	}
	params := []jen.Code{jen.Id("solve").Func().Params(a.types...).Params(results...)}
	if a.hasVerifier {
		params = append(params, jen.Id("verify").Func().Params(jen.List(a.types...), jen.Id("T")).Error())
	}
	return params
}

func (a adapter) inputsParam() jen.Code { return jen.Id("in").Op("*").Qual(a.library, "Inputs") }

func (a adapter) solveFunc() jen.Code {
	results := []jen.Code{jen.Id("solve").Call(a.args...)}
	switch {
	case a.hasHoles && a.fallible:
		results[0] = jen.Qual(a.library, "OrHoleOrError").Call(results[0])
	case a.hasHoles:
		results[0] = jen.Qual(a.library, "OrHole").Call(results[0])
	case !a.fallible:
		results = append(results, jen.Nil())
	}
	return jen.Func().Params(a.inputsParam()).Params(jen.Id("T"), jen.Error()).Block(jen.Return(results...))
}

func (a adapter) verifyFunc() jen.Code {
	if !a.hasVerifier {
		return jen.Nil()
	}
	call := jen.Id("verify").Call(jen.List(a.args...), jen.Id("answer"))
	return jen.Func().Params(a.inputsParam(), jen.Id("answer").Id("T")).Error().Block(jen.Return(call))
}
