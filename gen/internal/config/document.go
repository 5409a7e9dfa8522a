package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// A document is parsed TOML. It is walked by hand, because decoding into
// structs accepts mistakes and reports the rest in random order.
type document struct {
	path  string
	meta  toml.MetaData
	order map[string]int // of each key's first appearance
}

// A Place is a key in a config file, or the file as a whole.
type Place struct {
	doc   *document
	key   toml.Key
	order int
	raw   toml.Primitive
}

func parseDocument(path string, data []byte) (Place, error) {
	text, err := cleanText(path, data)
	if err != nil {
		return Place{}, err
	}
	root := Place{doc: &document{path: path, order: map[string]int{}}}
	root.doc.meta, err = toml.Decode(text, &root.raw)
	var syntax toml.ParseError
	if errors.As(err, &syntax) {
		text = strings.TrimPrefix(text, "\uFEFF") // the parser's offsets leave it out
		lines := strings.Split(text, "\n")
		line := min(max(syntax.Position.Line, 1), len(lines))
		if at := syntax.Position.Start; at >= 0 && at < len(text) {
			line = strings.Count(text[:at], "\n") + 1 // the parser puts a stray newline on the next line
		}
		message := fmt.Sprintf("invalid TOML: %.200s; %s", syntax.Message, syntaxRemedy(lines[line-1]))
		return Place{}, &TextError{path, line, message}
	}
	if err != nil {
		return Place{}, &TextError{path, 1, err.Error()}
	}
	for i, key := range slices.Backward(root.doc.meta.Keys()) {
		for end := range key {
			root.doc.order[key[:end+1].String()] = i + 1
		}
	}
	return root, nil
}

func (p Place) name() string { return p.key[len(p.key)-1] }

func (p Place) value() any {
	var value any
	_ = p.doc.meta.PrimitiveDecode(p.raw, &value) // anything decodes into any
	return value
}

// children lists a section's keys in file order.
func (p Place) children() []Place {
	var raws map[string]toml.Primitive
	_ = p.doc.meta.PrimitiveDecode(p.raw, &raws) // other values have no children
	children := make([]Place, 0, len(raws))
	for name, raw := range raws {
		key := append(slices.Clip(p.key), name)
		children = append(children, Place{doc: p.doc, key: key, order: p.doc.order[key.String()], raw: raw})
	}
	slices.SortFunc(children, func(a, b Place) int { return cmp.Compare(a.order, b.order) })
	return children
}

// line returns the key's line. That takes time in proportion to the file, so it is
// asked only for a report.
func (p Place) line() int {
	var located toml.ParseError
	if errors.As(p.doc.meta.PrimitiveDecode(p.raw, &lineProbe{}), &located) && located.Position.Line > 0 {
		return located.Position.Line
	}
	if children := p.children(); len(children) > 0 { // implied by a longer key
		return children[0].line()
	}
	return 1
}

// A lineProbe fails to decode, which is the only way to learn a key's line.
type lineProbe struct{}

func (*lineProbe) UnmarshalTOML(any) error { return errors.ErrUnsupported }
