package emit

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// Stub returns a file that declares the same names as [File] and behaves alike,
// but calls the solver for each answer. If unreachable is not nil, it tells why
// the solver cannot be called from there, and a lookup panics with it.
func Stub(pkg Package, accessor Accessor, schema table.Schema, unreachable error) ([]byte, error) {
	f := newFile(pkg, accessor, schema)
	f.addAccessors(stubReader{f, unreachable})
	return f.render()
}

type stubReader struct {
	*file
	unreachable error
}

func (r stubReader) answer() jen.Code { return r.clone(r.Answer, r.solve()) }

func (r stubReader) length() jen.Code { return jen.Len(r.solve()) }

func (r stubReader) element(i jen.Code) jen.Code { return r.clone(r.Answer.Elem, r.solve().Index(i)) }

func (r stubReader) solve() *jen.Statement {
	return r.declareOnce("solve", func(name jen.Code) jen.Code {
		return jen.Func().Add(name).Params(r.declareParams()...).Add(r.spell(r.Answer)).Block(r.body()...)
	}).Call(r.passParams()...)
}

func (r stubReader) body() []jen.Code {
	if r.unreachable != nil {
		return []jen.Code{jen.Panic(jen.Lit(r.Name + " cannot be looked up while solving, because " +
			r.unreachable.Error() + "; call its solver directly"))}
	}
	call := r.qualify(r.Solver).Call(r.passParams()...)
	if !r.Fallible {
		return []jen.Code{jen.Return(call)}
	}
	answer, err := r.helper("answer"), r.helper("err")
	return []jen.Code{
		jen.List(answer, err).Op(":=").Add(call),
		jen.If(err.Clone().Op("!=").Nil()).Block(
			jen.Panic(jen.Lit("the solver of " + r.Name + " failed: ").Op("+").Add(err).Dot("Error").Call())),
		jen.Return(answer),
	}
}
