package format

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Stub returns a file that declares the same names as a table's own and behaves
// alike, but asks the driver for each answer, through the function [naming.Stub].
func Stub(d table.Domain, options Options) ([]byte, error) {
	f := newFile(options, domainOf(d))
	f.addDeclarations(stub{})
	return f.render()
}

type stub struct{}

func (s stub) length(f *file, entry *jen.Statement) jen.Code { return jen.Len(s.answer(f, entry)) }

func (s stub) element(f *file, entry, i *jen.Statement) []jen.Code {
	return []jen.Code{jen.Return(jen.Add(s.answer(f, entry)).Index(i))}
}

func (stub) answer(f *file, entry *jen.Statement) jen.Code {
	return f.declareOnce("ask", func(name jen.Code) jen.Code {
		return jen.Func().Add(name).Params(jen.Id(f.i).Int()).Params(jen.Id(f.v).Add(f.spell(f.Answer))).Block(
			jen.Id(naming.Stub(f.Name)).Call().Dot("Answer").Call(jen.Id(f.i), jen.Op("&").Id(f.v)),
			jen.Return(jen.Id(f.v)))
	}).Call(entry)
}
