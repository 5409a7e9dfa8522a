package format

import (
	"strconv"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// writeHeader returns one comment for each line.
func writeHeader(options Options, enums []enum, d lookup.Domain, l layout) []string {
	h := new(header.Writer)
	schema := options.API.Schema
	if options.Header != "" {
		h.NeedsFormat(2)
	}
	h.Add("config", strconv.QuoteToASCII(options.Config))
	h.Add("table", schema.Name)
	h.AddTypes(schema)
	describeEnums(h, enums)
	d.Describe(h, schema)
	if options.API.Origin == table.FrozenList && d.Entries().Count == 0 {
		h.NeedsFormat(6)
		h.Add("list", "empty")
	}
	h.Add("answer", schema.Result())
	if schema.ByPointer {
		h.NeedsFormat(3)
	}
	if schema.Status != table.NoStatus {
		h.Add("status", string(schema.Status))
	}
	if schema.Hex {
		h.NeedsFormat(2)
		h.Add("radix", "16")
	}
	h.Add("layout", string(l.name()))
	l.describe(h)
	return h.Comments()
}
