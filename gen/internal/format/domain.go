package format

import (
	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// A domain is how a file tells which entries exist, and how its code finds one.
type domain interface {
	// describe adds the header's lines for the inputs.
	describe(h *header.Writer, schema table.Schema)
	domainCode
}

// domainCode is the code that goes from inputs to an entry's number.
type domainCode interface {
	// covers tells a program's reader which keys there are.
	covers(inputs []table.Input) string
	// declare adds what comes above the accessors.
	declare(w codeWriter)
	// locate finds the entry that an accessor's parameters select. miss is the
	// statement that leaves the accessor if there is none.
	locate(w codeWriter, miss code) location
	// count is the number of entries.
	count(w codeWriter) code
	// each is a loop over the entries in ascending order, with visit as its body.
	each(w codeWriter, visit visitCode) code
}

// visitCode is the body of a loop over entries.
type visitCode func(entry gocode.Operand, inputs []code) code

// A location is the code that leads to an entry.
type location struct {
	statements  code
	entry       gocode.Operand // its number, after those
	alwaysFound bool
}

const missIfOutside = `
if $outside {
	$miss
}`

// missIf runs miss if any of the conditions holds. It is nil if there are none.
func missIf(w codeWriter, conditions []code, miss code) code {
	if len(conditions) == 0 {
		return nil
	}
	return w.Fill(missIfOutside, holes{"outside": gocode.Join("||", conditions...), "miss": miss})
}

// entries are what a file stores, in the order of their numbers in it.
type entries struct {
	count       int
	keys        []*table.Values // none if an entry's number tells its inputs
	answers     *table.Values
	areSqueezed bool            // keys holds the words of whole keys, and not the inputs
	axes        []encoding.Axis // of the inputs that an entry's number tells
	blobs       []blob.Blob     // that the domain's code reads
}

// arrange returns a table's domain, and the entries for a layout to store.
func arrange(t *table.Table, layout table.Layout, goal table.Optimize) (domain, entries) {
	keys, isListed := t.Domain.(*table.Keys)
	switch {
	case isListed && layout == table.Rows:
		return keysInRows(t, keys, goal)
	case isListed:
		return keysInSlots(t, keys)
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
	finish(e entries) (table.Domain, *table.Values, error)
}

func (h *headerReader) readDomain() (err error) {
	if h.Has("key") {
		h.domain, err = h.readKeySet()
	} else {
		h.domain, err = h.readBox()
	}
	return err
}
