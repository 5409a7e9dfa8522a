// Package lookup holds what the parts of a table's code share: the writer of its Go file, and
// the interface of a domain, whose code goes from a lookup's inputs to an entry.
package lookup

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Nearly every function here uses these two.
type (
	code  = gocode.Code
	holes = gocode.Holes
)

// A Writer writes one table's Go file. Each is inside one kind of function, which
// decides how local names are spelt.
type Writer struct {
	gocode.Scope
	table.API
	Header []string // the file's lines; nil in a stub
	Data   Data     // nil in a stub
	// KeyInBytes is set inside the accessor whose string input is a []byte.
	KeyInBytes bool
}

// Data is the code that reads what a file stores, in its layout.
type Data interface {
	// Key reads one of an entry's [Entries.Keys].
	Key(w Writer, n int, entry gocode.Operand) code
	// ByteAt reads one byte of a blob, or one element if that is an array.
	ByteAt(w Writer, suffix string, offset gocode.Operand) code
	// BytesAt slices a blob. A nil bound is left out.
	BytesAt(w Writer, suffix string, bounds ...code) code
}

// ForHelper returns a writer for a function that lacks the accessors' parameters.
func (w Writer) ForHelper() Writer {
	w.Scope = w.InHelper()
	return w
}

// HelperFunc returns the name of a helper function, and declares it at its first use.
func (w Writer) HelperFunc(suffix string, declare func(w Writer, name code) code) gocode.Code {
	return w.DeclareOnce(suffix, func(name code) code { return declare(w.ForHelper(), name) })
}

// Documented puts a sentence that starts with a helper's name above its declaration.
func (w Writer) Documented(suffix, predicate string, declaration code) gocode.Code {
	return gocode.Documented(gocode.Prose(naming.Helper(w.Name, suffix)+" "+predicate+"."), declaration)
}

// Bit turns a bool of some type into an int.
func (w Writer) Bit(t *table.Type, value code) gocode.Code {
	if t.Name != nil {
		value = jen.Bool().Call(value)
	}
	return w.Fill(`_bit($value)`, holes{"value": value})
}

// FromInteger turns an integer of a predeclared type into a bool or an integer of any.
func (w Writer) FromInteger(t *table.Type, from table.Kind, value code) gocode.Code {
	if t.Kind == table.Bool {
		return w.Convert(t, table.Bool, gocode.Join("!=", value, gocode.Int(0)))
	}
	return w.Convert(t, from, value)
}

// WithInputTypes makes a list of parameters, from a name for each input.
func (w Writer) WithInputTypes(names []code) []gocode.Code {
	params := make([]code, len(names))
	for i, name := range names {
		params[i] = jen.Add(name, w.Type(w.Inputs[i].Type))
	}
	return params
}

// Loader returns a writer for the load of one integer.
func (w Writer) Loader() *encoding.Loader { return encoding.NewLoader(w.Scope, w) }

// FromTable reads one of the [Entries.Tables] as an int, with an index for each of its dimensions.
func (w Writer) FromTable(suffix string, indexes ...gocode.Operand) gocode.Operand {
	element := jen.Add(w.Helper(suffix))
	for _, index := range indexes {
		element.Index(index.Index())
	}
	return gocode.Converted(gocode.Primary(element))
}

// StoredKey reads one of an entry's [Entries.Keys].
func (w Writer) StoredKey(n int, entry gocode.Operand) gocode.Code { return w.Data.Key(w, n, entry) }

// ByteAt implements [encoding.Store].
func (w Writer) ByteAt(suffix string, offset gocode.Operand) gocode.Code {
	return w.Data.ByteAt(w, suffix, offset)
}

// BytesAt implements [encoding.Store].
func (w Writer) BytesAt(suffix string, bounds ...code) gocode.Code {
	return w.Data.BytesAt(w, suffix, bounds...)
}
