package format

import (
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// addDeclarations declares all that programs use, around a layout's reads.
func (f *file) addDeclarations(r reader) {
	f.domain.declare(f)
	for _, d := range f.Declarations() {
		switch d.Role {
		case table.ErrRole:
			f.addRangeError(d.Name)
		case table.LookupRole:
			f.addLookup(d.Name, r)
		case table.LenRole:
			f.addDoc(fmt.Sprintf("%s returns the length of an answer of [%s].\nIt copies nothing, and panics out of range.", d.Name, f.Name))
			at := f.domain.locate(f)
			f.Func().Id(d.Name).Params(f.declareParams()...).Int().Block(at.guard(f.panicOutside, jen.Return(r.length(f, at.entry)))...)
		case table.AtRole:
			f.addDoc(fmt.Sprintf("%s returns element %s of an answer of [%s].\nIt copies no other element, and panics out of range.", d.Name, f.element, f.Name))
			at := f.domain.locate(f)
			f.Func().Id(d.Name).Params(append(f.declareParams(), jen.Id(f.element).Int())...).Add(f.spell(f.Answer.Elem)).Block(
				at.guard(f.panicOutside, r.element(f, at.entry, jen.Id(f.element))...)...)
		}
	}
}

// guard is a function's body. outside is called only if it is needed, since it
// may import a package.
func (at location) guard(outside func() jen.Code, inside ...jen.Code) []jen.Code {
	if at.outside == nil {
		return append([]jen.Code{at.setup}, inside...)
	}
	return append([]jen.Code{at.setup, jen.If(at.outside).Block(outside())}, inside...)
}

func (f *file) addRangeError(name string) {
	f.addDoc(fmt.Sprintf("%s is the error from [%s] outside its inputs.", name, f.Name))
	f.Const().Id(name).Op("=").Add(f.helper("error")).Call(f.rangeMessage())
	f.helpers = append(f.helpers,
		jen.Type().Add(f.helper("error")).String(),
		jen.Func().Params(jen.Id("e").Add(f.helper("error"))).Id("Error").Params().String().Block(jen.Return(jen.String().Call(jen.Id("e")))))
}

func (f *file) addLookup(name string, r reader) {
	at := f.domain.locate(f)
	f.addDoc(f.lookupDoc(at))
	f.Func().Id(name).Params(f.declareParams()...).Add(f.results()).Block(at.guard(f.outside, f.succeed(r.answer(f, at.entry)))...)
}

func (f *file) results() jen.Code {
	if f.Status == table.NoStatus {
		return f.spell(f.Answer)
	}
	return jen.Params(f.spell(f.Answer), jen.Id(string(f.Status)))
}

func (f *file) lookupDoc(at location) string {
	if f.options.Doc != "" {
		return f.options.Doc
	}
	solver := strings.TrimPrefix(f.options.Solver.Qualifier+"."+f.options.Solver.Ident, ".")
	doc := fmt.Sprintf("%s returns the precomputed answer of %s\nfor %s.", f.Name, solver, f.domain.covers(f.Inputs))
	if f.Answer.HasSlices() {
		doc += " The answer is the caller's own copy."
	}
	if at.outside == nil {
		return doc
	}
	return doc + "\nFor other inputs it " + map[table.Outside]string{
		table.OutsidePanic:  "panics.",
		table.OutsideOK:     "reports false.",
		table.OutsideError:  "returns [" + naming.Err(f.Name) + "].",
		table.OutsideSolver: "calls " + solver + ".",
	}[f.Outside]
}

func (f *file) rangeMessage() jen.Code {
	return jen.Op(quote(f.Name + ": input out of range; want " + f.domain.covers(f.Inputs)))
}

func (f *file) panicOutside() jen.Code { return jen.Panic(f.rangeMessage()) }

func (f *file) outside() jen.Code {
	switch f.Outside {
	case table.OutsideOK:
		return jen.Return(f.zero(f.Answer), jen.False())
	case table.OutsideError:
		return jen.Return(f.zero(f.Answer), jen.Id(naming.Err(f.Name)))
	case table.OutsideSolver:
		return jen.Return(f.qualify(f.options.Solver).Call(f.passParams()...))
	default:
		return f.panicOutside()
	}
}

func (f *file) succeed(answer jen.Code) jen.Code {
	switch f.Status {
	case table.BoolStatus:
		return jen.Return(answer, jen.True())
	case table.ErrorStatus:
		return jen.Return(answer, jen.Nil())
	default:
		return jen.Return(answer)
	}
}
