package format

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Stub returns a file that declares the same names as a table's own and behaves
// alike, but asks the driver, through the function [naming.Stub].
func Stub(options Options) ([]byte, error) {
	var d lookup.DomainCode = stubKeys{}
	if api := options.API; api.Ranges != nil && !api.HasHoles {
		d = plainBox(api.Ranges, api.Inputs, nil)
	}
	w := newCodeWriter(options, nil, nil)
	declareAPI(w, options, d, stubAnswers{})
	file, err := goFile(w, options)
	return file.Content, err
}

// driverTable is the driver's stand-in for the table.
func driverTable(w codeWriter) code { return gocode.Call(gocode.Name(naming.Stub(w.Name))) }

// stubAnswers is the answerCode of a stub.
type stubAnswers struct{}

func (stubAnswers) check(codeWriter) code { return nil }

const askFunc = `
func $name(i int) (v $T) {
	$driver.Answer(i, &v)
	return v
}`

func (stubAnswers) answer(w codeWriter, entry gocode.Operand) code {
	ask := w.HelperFunc("ask", func(w codeWriter, name code) code {
		return w.Fill(askFunc, holes{"name": name, "T": w.Type(w.Answer), "driver": driverTable(w)})
	})
	return gocode.Call(ask, entry.Code)
}

func (s stubAnswers) length(w codeWriter, entry gocode.Operand) code {
	return jen.Len(s.answer(w, entry))
}

func (s stubAnswers) returnElement(w codeWriter, entry gocode.Operand, i code) code {
	return w.Fill(`return $answer[$i]`, holes{"answer": s.answer(w, entry), "i": i})
}

// ref points at a copy, which will do for a provisional pass.
func (s stubAnswers) ref(w codeWriter, entry gocode.Operand) code {
	return w.Fill(`&[]$T{$answer}[0]`, holes{"T": w.Type(w.Answer), "answer": s.answer(w, entry)})
}

// stubKeys is the [lookup.DomainCode] of a stub whose keys only the driver knows.
type stubKeys struct{}

func (stubKeys) Covers(inputs []table.Input) string { return new(table.Keys).Describe(inputs) }

func (stubKeys) Declare(codeWriter) {}

func (stubKeys) Locate(w codeWriter, miss code) lookup.Location {
	find := w.Fill(`$driver.Find($inputs)`, holes{"driver": driverTable(w), "inputs": gocode.List(w.Params()...)})
	return w.LocateByCall(find, miss)
}

func (stubKeys) Count(w codeWriter) code {
	return w.Fill(`$driver.Count()`, holes{"driver": driverTable(w)})
}

const eachStubKey = `
var (
	$keys
)
for entry := 0; entry < $driver.Count(); entry++ {
	$driver.Key(entry, $pointers)
	$visit
}`

func (stubKeys) Each(w codeWriter, visit lookup.Visit) code {
	var keys, pointers []code
	for input := range w.Inputs {
		key := w.Local("key" + strconv.Itoa(input))
		keys = append(keys, key)
		pointers = append(pointers, w.Fill(`&$key`, holes{"key": key}))
	}
	yielded := keys
	if w.Origin == table.FrozenSpans {
		yielded = append(yielded, keys[0])
	}
	return w.Fill(eachStubKey, holes{
		"keys":     gocode.Lines(w.WithInputTypes(keys)...),
		"driver":   driverTable(w),
		"pointers": gocode.List(pointers...),
		"visit":    visit(gocode.Variable(w.Local("entry")), yielded),
	})
}
