package format

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// A domain is how a file tells which entries exist, and how its code finds one.
type domain interface {
	// describe adds the header's lines for the inputs.
	describe(h *headerWriter, schema table.Schema)
	finder
}

// A finder is the code of a domain.
type finder interface {
	// covers tells a program's reader which keys there are.
	covers(inputs []table.Input) string
	// declare adds what comes above the accessors.
	declare(f *file)
	// locate finds the entry that the accessor's parameters select.
	locate(f *file) location
	// count and each serve tables that list their entries. each is a loop that has
	// body for each entry and its inputs, in ascending order.
	count(f *file) jen.Code
	each(f *file, body func(entry *jen.Statement, inputs []jen.Code) jen.Code) []jen.Code
}

// A location is the code that leads to an entry.
type location struct {
	setup   []jen.Code
	outside *jen.Statement // the condition for no entry; nil if there always is one
	entry   operand        // its number
	isName  bool           // entry is no more than a variable
}

// entries are what a domain gives a layout to store, in the order of their numbers
// in the file.
type entries struct {
	count   int
	keys    []*table.Column // none if an entry's number tells its inputs
	answers *table.Column
	axes    []axis // of the inputs that an entry's number tells
	blobs   []blob // that the domain's code reads
}

// arrange returns a table's domain and entries. For rows they stay in ascending
// order, so that people can read them.
func arrange(t *table.Table, forRows bool, goal table.Optimize) (domain, entries) {
	if keys, ok := t.Domain.(*table.Keys); ok {
		return newKeySet(t, keys, forRows, goal)
	}
	b := box{t.Domain.(table.Box)}
	return b, entries{count: b.Len(), answers: t.Answers, axes: b.axes()}
}

// A domainReader is a domain whose header lines are read.
type domainReader interface {
	// stored tells the types of the keys in the file, and how many entries it has,
	// or anyCount.
	stored() (keys []*table.Type, count int)
	// finish returns the domain, and the answers in its order.
	finish(e entries) (table.Domain, *table.Column, error)
}

func (h *header) readDomain() (err error) {
	if h.has("key") {
		h.domain, err = h.readKeySet()
	} else {
		h.domain, err = h.readBox()
	}
	return err
}
