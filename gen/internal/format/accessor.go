package format

import (
	"fmt"
	"slices"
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
			at := f.domain.locate(f)
			f.addDoc(f.lookupDoc(at))
			f.addLookup(d.Name, r, f.declareParams(), f.passParams())
		case table.BytesRole:
			f.addDoc(fmt.Sprintf("%s is [%s] for a key in bytes, which it does not copy.", d.Name, f.Name))
			key := jen.Id(f.params[0])
			f.addLookup(d.Name, r, []jen.Code{key.Clone().Index().Byte()}, []jen.Code{f.spell(f.Inputs[0].Type).Call(key)})
		case table.RefRole:
			f.addDoc(fmt.Sprintf("%s points at an answer of [%s] in the table itself, always at the same\naddress. The caller must not write through it. It panics out of range.", d.Name, f.Name))
			at := f.domain.locate(f)
			f.Func().Id(d.Name).Params(f.declareParams()...).Op("*").Add(f.spell(f.Answer)).Block(at.guard(f.panicOutside, jen.Return(r.ref(f, at.entry.code)))...)
		case table.CountRole:
			f.addDoc(fmt.Sprintf("%s returns the number of entries of [%s].", d.Name, f.Name))
			f.Func().Id(d.Name).Params().Int().Block(jen.Return(f.domain.count(f)))
		case table.AllRole:
			f.addAll(d.Name, r)
		case table.LenRole:
			f.addDoc(fmt.Sprintf("%s returns the length of an answer of [%s].\nIt copies nothing, and panics out of range.", d.Name, f.Name))
			at := f.domain.locate(f)
			f.Func().Id(d.Name).Params(f.declareParams()...).Int().Block(at.guard(f.panicOutside, jen.Return(r.length(f, at.entry.code)))...)
		case table.AtRole:
			f.addDoc(fmt.Sprintf("%s returns element %s of an answer of [%s].\nIt copies no other element, and panics out of range.", d.Name, f.element, f.Name))
			at := f.domain.locate(f)
			f.Func().Id(d.Name).Params(append(f.declareParams(), jen.Id(f.element).Int())...).Add(f.spell(f.Answer.Elem)).Block(
				at.guard(f.panicOutside, r.element(f, at, jen.Id(f.element))...)...)
		}
	}
}

// guard is a function's body. outside is called only if it is needed, since it
// may import a package.
func (at location) guard(outside func() jen.Code, inside ...jen.Code) []jen.Code {
	if at.outside == nil {
		return slices.Concat(at.setup, inside)
	}
	return slices.Concat(at.setup, []jen.Code{jen.If(at.outside).Block(outside())}, inside)
}

func (f *file) addRangeError(name string) {
	f.addDoc(fmt.Sprintf("%s is the error from [%s] outside its inputs.", name, f.Name))
	f.Const().Id(name).Op("=").Add(f.helper("error")).Call(f.rangeMessage())
	f.helpers = append(f.helpers,
		jen.Type().Add(f.helper("error")).String(),
		jen.Func().Params(jen.Id("e").Add(f.helper("error"))).Id("Error").Params().String().Block(jen.Return(jen.String().Call(jen.Id("e")))))
}

// addLookup takes the parameters, and how a solver is passed them.
func (f *file) addLookup(name string, r reader, params, args []jen.Code) {
	at := f.domain.locate(f)
	outside := func() jen.Code { return f.outside(args) }
	// Copying straight into the result saves a third of the time.
	if p, ok := r.(*packed); ok && p.answers.inOnePiece && f.Status == table.NoStatus {
		v := jen.Id(f.result)
		f.Func().Id(name).Params(params...).Params(v.Clone().Add(f.spell(f.Answer))).BlockFunc(func(g *jen.Group) {
			for _, statement := range at.guard(outside) {
				g.Add(statement)
			}
			p.copyBytes(f, g, p.answers, at.entry, v)
		})
		return
	}
	f.Func().Id(name).Params(params...).Add(f.results()).Block(at.guard(outside, f.succeed(r.answer(f, at.entry.code)))...)
}

// addAll declares:
//
//	func TAll(yield func(string, T) bool) { for ... { if !yield(key, answer) { return } } }
func (f *file) addAll(name string, r reader) {
	var types []jen.Code
	for _, in := range f.Inputs {
		types = append(types, f.spell(in.Type))
	}
	yield := jen.Id(f.fresh("yield", f.params...))
	f.addDoc(fmt.Sprintf("%s calls yield with each entry of [%s], in ascending order,\nuntil it returns false.", name, f.Name))
	f.Func().Id(name).Params(yield.Clone().Func().Params(append(types, f.spell(f.Answer))...).Bool()).Block(
		f.domain.each(f, func(entry *jen.Statement, inputs []jen.Code) jen.Code {
			return jen.If(jen.Op("!").Add(yield).Call(append(inputs, r.answer(f, entry))...)).Block(jen.Return())
		})...)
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
	doc := fmt.Sprintf("%s returns the precomputed answer of %s", f.Name, solver)
	if f.options.Frozen {
		doc = fmt.Sprintf("%s looks its input up in a frozen copy of %s", f.Name, solver)
	} else if len(f.Inputs) > 0 {
		doc += "\nfor " + f.domain.covers(f.Inputs)
	}
	if f.IgnoreCase {
		doc += ",\nin any ASCII letter case"
	}
	if doc += "."; f.Answer.HasSlices() {
		doc += " The answer is the caller's own copy."
	}
	if at.outside == nil {
		return doc
	}
	return doc + "\nFor other inputs it " + map[table.Outside]string{
		table.OutsidePanic:  "panics.",
		table.OutsideZero:   "returns the zero value.",
		table.OutsideOK:     "reports false.",
		table.OutsideError:  "returns [" + naming.Err(f.Name) + "].",
		table.OutsideSolver: "calls " + solver + ".",
	}[f.Outside]
}

func (f *file) rangeMessage() jen.Code {
	return jen.Op(quote(f.Name + ": input out of range; want " + f.domain.covers(f.Inputs)))
}

func (f *file) panicOutside() jen.Code { return jen.Panic(f.rangeMessage()) }

func (f *file) outside(args []jen.Code) jen.Code {
	switch f.Outside {
	case table.OutsideZero:
		return jen.Return(f.zero(f.Answer))
	case table.OutsideOK:
		return jen.Return(f.zero(f.Answer), jen.False())
	case table.OutsideError:
		return jen.Return(f.zero(f.Answer), jen.Id(naming.Err(f.Name)))
	case table.OutsideSolver:
		return jen.Return(f.qualify(f.options.Solver).Call(args...))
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
