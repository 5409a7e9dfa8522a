package format

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// An apiWriter declares the names that programs use. In each function, the domain's
// code finds an entry, and the layout's code reads its answer.
type apiWriter struct {
	codeWriter
	options Options
	domain  lookup.DomainCode
	answers answerCode
}

func declareAPI(w codeWriter, options Options, d lookup.DomainCode, answers answerCode) {
	api := apiWriter{codeWriter: w, options: options, domain: d, answers: answers}
	d.Declare(w)
	if w.HasHolesInRanges() {
		box{Box: w.Ranges}.Declare(w)
	}
	for _, declaration := range w.Declarations() {
		switch name := declaration.Name; declaration.Role {
		case table.ErrRole:
			api.declareError(name)
		case table.LookupRole:
			api.declareLookup(name)
		case table.BytesRole:
			api.declareBytes(name)
		case table.RefRole:
			api.declareRef(name)
		case table.LenRole:
			api.declareLen(name)
		case table.AtRole:
			api.declareAt(name)
		case table.CountRole:
			api.declareCount(name)
		case table.AllRole:
			api.declareAll(name)
		}
	}
}

// locate is how every accessor starts: the store checks its data, and the domain finds the
// entry or runs miss.
func (w apiWriter) locate(miss code) lookup.Location {
	check := w.answers.check(w.codeWriter)
	at := w.domain.Locate(w.codeWriter, miss)
	at.Statements = gocode.Lines(check, at.Statements)
	return at
}

const errorType = `
type _error string

func (e _error) Error() string {
	return string(e)
}`

func (w apiWriter) declareError(name string) {
	doc := fmt.Sprintf("%s is the error from [%s] outside its inputs.", name, w.Name)
	errorName := w.HelperFunc("error", func(w codeWriter, _ code) code { return w.Fill(errorType, nil) })
	w.Declare(doc, jen.Const().Id(name).Op("=").Add(errorName).Call(w.rangeMessage()))
}

func (w apiWriter) declareLookup(name string) {
	at := w.locate(w.outside(w.Params()))
	w.Declare(w.lookupDoc(at)+w.sharingDoc(), w.lookupFunc(name, w.inputs(), at))
}

func (w apiWriter) declareBytes(name string) {
	doc := fmt.Sprintf("%s is [%s] for a key in bytes, which it does not copy.", name, w.Name)
	w.KeyInBytes = true
	key := w.Params()[0]
	keyAsText := gocode.Call(w.Type(w.Inputs[0].Type), key)
	at := w.locate(w.outside([]code{keyAsText}))
	w.Declare(doc+w.sharingDoc(), w.lookupFunc(name, jen.Add(key).Index().Byte(), at))
}

const lookupFunc = `
func $name($inputs) $results {
	$locate
	return $answer
}`

// copyFunc copies straight into its result, which saves a third of the time.
const copyFunc = `
func $name($inputs) (answer $T) {
	$locate
	$copy
	return answer
}`

func (w apiWriter) lookupFunc(name string, inputs code, at lookup.Location) code {
	parts := holes{"name": gocode.Name(name), "inputs": inputs, "locate": at.Statements}
	if p, ok := w.answers.(*packed); ok && p.answers.inOnePiece && w.Status == table.NoStatus {
		parts["T"] = w.Type(w.Answer)
		parts["copy"] = p.copyBytes(w.codeWriter, p.answers, p.rowOf(w.codeWriter, at.Entry), w.Local("answer"))
		return w.Fill(copyFunc, parts)
	}
	parts["results"] = w.results()
	parts["answer"] = w.withSuccess(w.result(w.codeWriter, at.Entry))
	return w.Fill(lookupFunc, parts)
}

const refFunc = `
func $name($inputs) *$T {
	$locate
	return $pointer
}`

func (w apiWriter) declareRef(name string) {
	doc := fmt.Sprintf("%s points at an answer of [%s] in the table itself, always at the same\n"+
		"address. The caller must not write through it. It panics out of range.", name, w.Name)
	at := w.locate(w.panicOutside())
	w.Declare(doc, w.Fill(refFunc, holes{
		"name":    gocode.Name(name),
		"inputs":  w.inputs(),
		"T":       w.Type(w.Answer),
		"locate":  at.Statements,
		"pointer": w.answers.ref(w.codeWriter, at.Entry),
	}))
}

const lenFunc = `
func $name($inputs) int {
	$locate
	return $length
}`

func (w apiWriter) declareLen(name string) {
	doc := fmt.Sprintf("%s returns the length of an answer of [%s].\n"+
		"It copies nothing, and panics out of range.", name, w.Name)
	at := w.locate(w.panicOutside())
	w.Declare(doc, w.Fill(lenFunc, holes{
		"name":   gocode.Name(name),
		"inputs": w.inputs(),
		"locate": at.Statements,
		"length": w.answers.length(w.codeWriter, at.Entry),
	}))
}

const atFunc = `
func $name($params) $Elem {
	$locate
	$returnElement
}`

// elementIndex names At's last parameter: with the first letter from i on that no input has.
func (w apiWriter) elementIndex() string {
	for _, name := range []string{"i", "j", "k"} {
		if w.LocalName(name) == name {
			return name
		}
	}
	return w.LocalName("index")
}

func (w apiWriter) declareAt(name string) {
	doc := fmt.Sprintf("%s returns element %s of an answer of [%s].\n"+
		"It copies no other element, and panics out of range.", name, w.elementIndex(), w.Name)
	if w.Answer.Elem.HasSlices() {
		doc += w.sharingDoc()
	}
	i := gocode.Name(w.elementIndex())
	at := w.locate(w.panicOutside())
	w.Declare(doc, w.Fill(atFunc, holes{
		"name":          gocode.Name(name),
		"params":        gocode.List(w.inputs(), jen.Add(i).Int()),
		"Elem":          w.Type(w.Answer.Elem),
		"locate":        at.Statements,
		"returnElement": w.answers.returnElement(w.codeWriter, at.Entry, i),
	}))
}

const countFunc = `
func $name() int {
	$check
	return $count
}`

func (w apiWriter) declareCount(name string) {
	doc := fmt.Sprintf("%s returns the number of entries of [%s].", name, w.Name)
	w.Declare(doc, w.Fill(countFunc, holes{
		"name":  gocode.Name(name),
		"check": w.answers.check(w.codeWriter),
		"count": w.domain.Count(w.codeWriter),
	}))
}

const allFunc = `
func $name($yield func($Inputs, $T) bool) {
	$check
	$loop
}`

const yieldEntry = `
if !$yield($inputs, $answer) {
	return
}`

func (w apiWriter) declareAll(name string) {
	doc := fmt.Sprintf("%s calls yield with each entry of [%s], in ascending order,\n"+
		"until it returns false.", name, w.Name)
	var inputTypes []code
	for _, in := range w.Inputs {
		inputTypes = append(inputTypes, w.Type(in.Type))
	}
	if w.Origin == table.FrozenSpans {
		doc = fmt.Sprintf("%s calls yield with the first input, the last and the answer of each\n"+
			"span of [%s], in ascending order, until it returns false.", name, w.Name)
		inputTypes = append(inputTypes, inputTypes[0])
	}
	body := w.ForHelper()
	yield := body.Local("yield")
	visit := func(entry gocode.Operand, inputs []code) code {
		parts := holes{"yield": yield, "inputs": gocode.List(inputs...), "answer": w.result(body, entry)}
		return body.Fill(yieldEntry, parts)
	}
	w.Declare(doc+w.sharingDoc(), body.Fill(allFunc, holes{
		"name":   gocode.Name(name),
		"yield":  yield,
		"Inputs": gocode.List(inputTypes...),
		"T":      w.resultType(),
		"check":  w.answers.check(body),
		"loop":   w.domain.Each(body, visit),
	}))
}

// inputs is an accessor's list of parameters.
func (w apiWriter) inputs() code { return gocode.List(w.WithInputTypes(w.Params())...) }

func (w apiWriter) results() code {
	if w.Status == table.NoStatus {
		return w.resultType()
	}
	return jen.Params(w.resultType(), jen.Id(string(w.Status)))
}

// result is what a lookup gives for an entry: its answer, or a pointer to that.
func (w apiWriter) result(inside codeWriter, entry gocode.Operand) code {
	if w.ByPointer {
		return w.answers.ref(inside, entry)
	}
	return w.answers.answer(inside, entry)
}

func (w apiWriter) resultType() code {
	if w.ByPointer {
		return jen.Op("*").Add(w.Type(w.Answer))
	}
	return w.Type(w.Answer)
}

func (w apiWriter) zeroResult() code {
	if w.ByPointer {
		return jen.Nil()
	}
	return w.Zero(w.Answer)
}

// withSuccess adds the second result of a lookup that has found its answer.
func (w apiWriter) withSuccess(answer code) code {
	switch w.Status {
	case table.BoolStatus:
		return gocode.List(answer, jen.True())
	case table.ErrorStatus:
		return gocode.List(answer, jen.Nil())
	default:
		return answer
	}
}

// outside is the statement that ends a lookup with no entry. args are for the solver.
func (w apiWriter) outside(args []code) code {
	switch w.Outside {
	case table.OutsideZero:
		return jen.Return(w.zeroResult())
	case table.OutsideOK:
		return jen.Return(w.zeroResult(), jen.False())
	case table.OutsideError:
		return jen.Return(w.zeroResult(), jen.Id(naming.Err(w.Name)))
	case table.OutsideSolver:
		return jen.Return(gocode.Call(w.Qualify(w.options.Code), args...))
	default:
		return w.panicOutside()
	}
}

func (w apiWriter) panicOutside() code { return jen.Panic(w.rangeMessage()) }

func (w apiWriter) rangeMessage() code {
	return gocode.String(w.Name + ": input out of range; want " + w.domain.Covers(w.Inputs))
}
