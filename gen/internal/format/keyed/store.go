package keyed

import (
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// A keyStore is one way to keep a table's keys, and to lead from each to its entry.
type keyStore interface {
	// Entries, Remarks, Locate, Count and Each are those of [lookup.Domain].
	Entries() lookup.Entries
	Remarks(t *table.Table) []string
	Locate(w codeWriter, miss code) lookup.Location
	Count(w codeWriter) code
	Each(w codeWriter, visit lookup.Visit) code
	// describe adds the header's lines that reading the entries back needs.
	describe(h *header.Writer)
}

// A domain is a table's keys, in some store.
type domain struct {
	keyStore
	keys table.Domain
}

// InRows returns the domain of a table whose keys are listed, for rows to store.
func InRows(t *table.Table, goal table.Optimize) lookup.Domain {
	return domain{keyStore: newHashedRows(t, goal), keys: t.Domain}
}

func (d domain) Describe(h *header.Writer, schema table.Schema) {
	h.NeedsFormat(2)
	for _, in := range schema.Inputs {
		h.Add("key", in.Name+" "+in.Type.String())
	}
	if schema.IgnoreCase {
		h.Add("case", "ignored")
	}
	if schema.HasWholeKey() {
		h.NeedsFormat(4)
	}
	d.describe(h)
}

func (d domain) Covers(inputs []table.Input) string { return d.keys.Describe(inputs) }

func (domain) Declare(codeWriter) {}
