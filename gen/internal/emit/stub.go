package emit

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Stub returns a file that declares the same names as [File] and behaves alike,
// but asks the driver for each answer, through the function [naming.Stub].
func Stub(pkg Package, accessor Accessor, schema table.Schema) ([]byte, error) {
	f := newFile(pkg, accessor, schema)
	f.addAccessors(stubReader{f})
	return f.render()
}

type stubReader struct{ *file }

func (r stubReader) answer() jen.Code { return r.ask() }

func (r stubReader) length() jen.Code { return jen.Len(r.ask()) }

func (r stubReader) element(i jen.Code) jen.Code { return r.ask().Index(i) }

func (r stubReader) ask() *jen.Statement {
	return r.declareOnce("ask", func(name jen.Code) jen.Code {
		answer := r.helper("answer")
		return jen.Func().Add(name).Params(r.declareParams()...).Params(jen.Add(answer, r.spell(r.Answer))).Block(
			jen.Id(naming.Stub(r.Name)).Call().Dot("Lookup").Call(append([]jen.Code{jen.Op("&").Add(answer)}, r.passParams()...)...),
			jen.Return(answer))
	}).Call(r.passParams()...)
}
