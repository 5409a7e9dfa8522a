package format

import (
	"example.com/answertable/gen/internal/format/keyed"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// arrange returns a table's domain, for a layout to store.
func arrange(t *table.Table, layout table.Layout, goal table.Optimize) lookup.Domain {
	if ranges, ok := t.Domain.(table.Box); ok {
		return box{Box: ranges, answers: t.Answers}
	}
	return keyed.Arrange(t, layout, goal)
}

func (h *headerReader) readDomain() (err error) {
	if h.Has("key") {
		h.domain, err = keyed.Read(h.Reader, h.types, &h.Schema)
	} else {
		h.domain, err = h.readBox()
	}
	return err
}
