package format

import (
	"go/token"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// A headerReader holds what a header has said so far, and the lines that are left.
type headerReader struct {
	*header.Reader
	table.Schema
	domain lookup.DomainReader
	layout table.Layout
	types  *header.Types
}

// readHeader reads as far as the layout line. The layout reads the rest.
func readHeader(content []byte) (*headerReader, error) {
	lines, err := header.NewReader(content)
	if err != nil {
		return nil, err
	}
	h := &headerReader{Reader: lines}
	steps := []func() error{
		h.readIdentity, h.readDefinitions, h.readConstants, h.readDomain, h.readAnswer, h.readLayout,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return h, nil
}

func (h *headerReader) readIdentity() error {
	if _, ok := h.Take("config"); !ok {
		return header.Malformed("config")
	}
	h.Name, _ = h.Take("table")
	if !token.IsIdentifier(h.Name) {
		return header.Malformed("table")
	}
	return nil
}

func (h *headerReader) readAnswer() (err error) {
	answer, ok := h.Take("answer")
	if !ok {
		return header.Malformed("answer")
	}
	answer, h.ByPointer = strings.CutPrefix(answer, "*")
	if h.Answer, err = h.types.Parse(answer); err != nil {
		return err
	}
	status, _ := h.Take("status")
	h.Status = table.Status(status)
	if !slices.Contains([]table.Status{table.NoStatus, table.BoolStatus, table.ErrorStatus}, h.Status) {
		return header.Malformed("status")
	}
	if radix, ok := h.Take("radix"); ok {
		if radix != "16" {
			return header.Malformed("radix")
		}
		h.Hex = true
	}
	return nil
}

func (h *headerReader) readLayout() error {
	layout, _ := h.Take("layout")
	h.layout = table.Layout(layout)
	if !slices.Contains([]table.Layout{table.Rows, table.Packed, table.Embedded}, h.layout) {
		return header.Malformed("layout")
	}
	return nil
}

func (h *headerReader) readDefinitions() (err error) {
	h.types, err = h.ReadTypes()
	return err
}
