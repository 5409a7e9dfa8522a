package emit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// addAccessors declares all that programs use, around a layout's reads.
func (f *file) addAccessors(r reader) {
	f.addBounds()
	if f.Outside == config.OutsideError {
		f.addRangeError()
	}
	results := jen.Code(f.spell(f.Answer))
	if f.Status != table.NoStatus {
		results = jen.Params(results, jen.Id(string(f.Status)))
	}
	f.addDoc(f.accessorDoc())
	f.Func().Id(f.Name).Params(f.declareParams()...).Add(results).Block(f.ifOutside(f.outside()), f.succeed(r.answer()))
	if !f.Answer.Kind.IsList() {
		return
	}
	length, at := naming.Len(f.Name), naming.At(f.Name)
	f.addDoc(fmt.Sprintf("%s returns the length of an answer of [%s].\nIt copies nothing, and panics out of range.", length, f.Name))
	f.Func().Id(length).Params(f.declareParams()...).Int().Block(f.ifOutside(f.panicOutside()), jen.Return(r.length()))
	f.addDoc(fmt.Sprintf("%s returns element %s of an answer of [%s].\nIt copies no other element, and panics out of range.", at, f.element, f.Name))
	f.Func().Id(at).Params(append(f.declareParams(), jen.Id(f.element).Int())...).Add(f.spell(f.Answer.Elem)).Block(
		f.ifOutside(f.panicOutside()), jen.Return(r.element(jen.Id(f.element))))
}

func (f *file) addBounds() {
	var bounds []jen.Code
	for _, in := range f.Inputs {
		if kind := in.Type.Kind; kind.IsInteger() {
			bounds = append(bounds,
				jen.Id(naming.Min(f.Name, in.Name)).Op("=").Op(kind.Format(in.Min)),
				jen.Id(naming.Max(f.Name, in.Name)).Op("=").Op(kind.Format(in.Max)))
		}
	}
	if bounds != nil {
		f.addDoc(fmt.Sprintf("The inputs that [%s] covers, both ends included.", f.Name))
		f.Const().Defs(bounds...)
	}
}

func (f *file) addRangeError() {
	f.addDoc(fmt.Sprintf("%s is the error from [%s] outside its inputs.", naming.Err(f.Name), f.Name))
	f.Const().Id(naming.Err(f.Name)).Op("=").Add(f.helper("error")).Call(f.rangeMessage())
	f.helpers = append(f.helpers,
		jen.Type().Add(f.helper("error")).String(),
		jen.Func().Params(jen.Id("e").Add(f.helper("error"))).Id("Error").Params().String().Block(jen.Return(jen.String().Call(jen.Id("e")))))
}

func (f *file) rangeMessage() jen.Code {
	return jen.Op(quote(f.Name + ": input out of range; want " + f.Inputs.String()))
}

func (f *file) panicOutside() jen.Code { return jen.Panic(f.rangeMessage()) }

func (f *file) outside() jen.Code {
	if f.outOfRange() == nil {
		return nil // and so nothing is imported for it
	}
	switch f.Outside {
	case config.OutsideOK:
		return jen.Return(f.zero(f.Answer), jen.False())
	case config.OutsideError:
		return jen.Return(f.zero(f.Answer), jen.Id(naming.Err(f.Name)))
	case config.OutsideSolver:
		return jen.Return(f.qualify(f.Solver).Call(f.passParams()...))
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

func (f *file) ifOutside(then jen.Code) jen.Code {
	if condition := f.outOfRange(); condition != nil {
		return jen.If(condition).Block(then)
	}
	return jen.Null()
}
