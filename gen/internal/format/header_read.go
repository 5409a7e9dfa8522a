package format

import (
	"bytes"
	"fmt"
	"go/token"
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// A headerReader holds what a header has said so far, and the lines that are left.
type headerReader struct {
	table.Schema
	domain domainReader
	layout table.Layout
	types  *typeReader

	line string // the current one
	rest []byte
}

// readHeader reads as far as the layout line. The layout reads the rest.
func readHeader(content []byte) (*headerReader, error) {
	h := &headerReader{rest: content[headerStart(content):], types: newTypeReader()}
	h.next() // to the line that marks the file as generated
	h.next()
	if h.line == "//" {
		h.next()
	}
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

func (h *headerReader) next() {
	line, rest, _ := bytes.Cut(h.rest, []byte("\n"))
	h.line = strings.TrimSpace(string(line))
	h.rest = rest
}

// has reports whether the current line has a key.
func (h *headerReader) has(key string) bool { return strings.HasPrefix(h.line, "// "+key+": ") }

// take consumes the current line, and those that continue it, if it has that key.
func (h *headerReader) take(key string) (value string, ok bool) {
	if !h.has(key) {
		return "", false
	}
	var whole strings.Builder
	whole.WriteString(strings.TrimPrefix(h.line, "// "+key+": "))
	h.next()
	for h.has("more") {
		whole.WriteString(strings.TrimPrefix(h.line, "// more:"))
		h.next()
	}
	return whole.String(), true
}

// takeAll consumes lines for as long as they have that key, and yields their values.
func (h *headerReader) takeAll(key string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			value, ok := h.take(key)
			if !ok || !yield(value) {
				return
			}
		}
	}
}

// end refuses a header that has lines left.
func (h *headerReader) end() error {
	if h.line != "" {
		return fmt.Errorf("unexpected header line %.60q", h.line)
	}
	return nil
}

func malformed(key string) error {
	return fmt.Errorf("the header's %s line is missing or malformed", key)
}

func (h *headerReader) readIdentity() error {
	value, _ := h.take("format")
	format, _ := strconv.Atoi(value)
	if format > Latest {
		return fmt.Errorf("it is in format %d, and this release reads up to format %d; %w", format, Latest, ErrNewer)
	}
	if format < 1 {
		return malformed("format")
	}
	if _, ok := h.take("config"); !ok {
		return malformed("config")
	}
	h.Name, _ = h.take("table")
	if !token.IsIdentifier(h.Name) {
		return malformed("table")
	}
	return nil
}

// readDefinitions reads the import and type lines, which may be mixed.
func (h *headerReader) readDefinitions() error {
	for h.has("import") || h.has("type") {
		for line := range h.takeAll("import") {
			if err := h.types.addImport(line); err != nil {
				return err
			}
		}
		for line := range h.takeAll("type") {
			if err := h.types.define(line); err != nil {
				return err
			}
		}
	}
	return nil
}

// addInput takes the name and the type on an input's line.
func (h *headerReader) addInput(name, spelling string) (*table.Type, error) {
	t, err := h.types.parse(spelling)
	if err != nil {
		return nil, err
	}
	if !token.IsIdentifier(name) || len(h.Inputs) == table.MaxInputs {
		return nil, malformed("input")
	}
	h.Inputs = append(h.Inputs, table.Input{Name: name, Type: t})
	return t, nil
}

func (h *headerReader) readAnswer() (err error) {
	answer, ok := h.take("answer")
	if !ok {
		return malformed("answer")
	}
	answer, h.ByPointer = strings.CutPrefix(answer, "*")
	if h.Answer, err = h.types.parse(answer); err != nil {
		return err
	}
	status, _ := h.take("status")
	h.Status = table.Status(status)
	if !slices.Contains([]table.Status{table.NoStatus, table.BoolStatus, table.ErrorStatus}, h.Status) {
		return malformed("status")
	}
	if radix, ok := h.take("radix"); ok {
		if radix != "16" {
			return malformed("radix")
		}
		h.Hex = true
	}
	return nil
}

func (h *headerReader) readLayout() error {
	layout, _ := h.take("layout")
	h.layout = table.Layout(layout)
	if !slices.Contains([]table.Layout{table.Rows, table.Packed, table.Embedded}, h.layout) {
		return malformed("layout")
	}
	return nil
}
