package format

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// A domain is how a file tells which entries exist, and how its code finds one.
type domain interface {
	// describe adds the header's lines for the inputs.
	describe(h *headerWriter, inputs []table.Input)
	// covers tells a program's reader which keys there are.
	covers(inputs []table.Input) string
	// declare adds what comes above the accessors.
	declare(f *file)
	// locate finds the entry that the accessor's parameters select.
	locate(f *file) location
}

// A location is the code that leads to an entry.
type location struct {
	setup   jen.Code       // may be nil
	outside *jen.Statement // the condition for no entry; nil if there always is one
	entry   *jen.Statement // its number
}

func domainOf(d table.Domain) domain { return box{d.(table.Box)} }
