package format

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Stub returns a file that declares the same names as a table's own and behaves
// alike, but asks the driver, through the function [naming.Stub]. known is nil if
// the table's keys have yet to be listed.
func Stub(known table.Domain, options Options) ([]byte, error) {
	var d finder = stubKeys{}
	if ranges, ok := known.(table.Box); ok {
		d = box{ranges}
	}
	f := newFile(options, d, nil)
	f.addDeclarations(stubAnswers{})
	return f.render()
}

func ask(f *file, method string, args ...jen.Code) *jen.Statement {
	return jen.Id(naming.Stub(f.Name)).Call().Dot(method).Call(args...)
}

type stubAnswers struct{}

func (stubAnswers) answer(f *file, entry *jen.Statement) jen.Code {
	return f.declareOnce("ask", func(name jen.Code) jen.Code {
		return jen.Func().Add(name).Params(jen.Id(f.i).Int()).Params(jen.Id(f.v).Add(f.spell(f.Answer))).Block(
			ask(f, "Answer", jen.Id(f.i), jen.Op("&").Id(f.v)), jen.Return(jen.Id(f.v)))
	}).Call(entry)
}

func (s stubAnswers) length(f *file, entry *jen.Statement) jen.Code {
	return jen.Len(s.answer(f, entry))
}

func (s stubAnswers) element(f *file, at location, i *jen.Statement) []jen.Code {
	return []jen.Code{jen.Return(jen.Add(s.answer(f, at.entry.code)).Index(i))}
}

// ref points at a copy, which will do for a provisional pass.
func (s stubAnswers) ref(f *file, entry *jen.Statement) jen.Code {
	return jen.Op("&").Index().Add(f.spell(f.Answer)).Values(s.answer(f, entry)).Index(jen.Lit(0))
}

type stubKeys struct{}

func (stubKeys) covers(inputs []table.Input) string { return new(table.Keys).Describe(inputs) }

func (stubKeys) declare(*file) {}

func (stubKeys) locate(f *file) location { return found(f, ask(f, "Find", f.passParams()...)) }

func (stubKeys) count(f *file) jen.Code { return ask(f, "Count") }

func (s stubKeys) each(f *file, body func(entry *jen.Statement, inputs []jen.Code) jen.Code) []jen.Code {
	entry := jen.Id(f.entry)
	pointers := []jen.Code{entry}
	for _, param := range f.params {
		pointers = append(pointers, jen.Op("&").Id(param))
	}
	return []jen.Code{
		jen.Var().Defs(f.declareParams()...),
		countUpTo(entry, s.count(f)).Block(ask(f, "Key", pointers...), body(entry, f.passParams())),
	}
}
