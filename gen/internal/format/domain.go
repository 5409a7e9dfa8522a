package format

import (
	"example.com/answertable/gen/internal/format/array"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/keyed"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/format/spans"
	"example.com/answertable/gen/internal/table"
)

// domainOfRows returns a table's domain, for rows to store.
func domainOfRows(t *table.Table, goal table.Optimize) lookup.Domain {
	if ranges, ok := t.Domain.(table.Box); ok {
		return plainBox(ranges, t.Inputs, t.Answers)
	}
	if t.Spans() != nil {
		return spans.InRows(t)
	}
	return keyed.InRows(t, goal)
}

// packedDomain returns the form of a table's domain that serves a goal, with its entries packed.
func packedDomain(t *table.Table, options Options, pack lookup.Packer[*packed]) (lookup.Domain, *packed) {
	goal := options.Optimize
	if ranges, ok := t.Domain.(table.Box); ok {
		b := plainBox(ranges, t.Inputs, t.Answers)
		var p *packed
		b.array, p = array.Choose(b.array, goal, pack)
		return b, p
	}
	if t.Spans() != nil {
		return spans.Choose(t, goal, pack)
	}
	if options.API.HasHolesInRanges() && goal != table.Smallest {
		if d, p, ok := keyed.InArray(t, goal, pack); ok {
			return d, p
		}
	}
	return keyed.Choose(t, goal, pack)
}

func (h *headerReader) readDomain() (err error) {
	if h.Has("spans") {
		h.domain, err = spans.Read(h.Reader, h.types, &h.Schema)
		return err
	}
	if !h.Has("key") {
		h.domain, err = h.readBox()
		return err
	}
	h.domain, err = keyed.Read(h.Reader, h.types, &h.Schema)
	if err != nil {
		return err
	}
	list, isList := h.Take("list")
	if isList && list != "empty" {
		return header.Malformed("list")
	}
	h.IsEmptyList = isList
	return nil
}
