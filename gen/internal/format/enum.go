package format

import (
	"go/token"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// An enum is the constants of one type whose values a table has. The header records
// them, and the code stops compiling once one has another value:
//
//	// constant: Hearts 1 Suit
type enum struct {
	*table.Type
	used []table.Constant
}

// enumsOf returns those among the table's inputs and answers.
func enumsOf(t *table.Table) []enum {
	present := presentWords{}
	var key table.Key
	for input, in := range t.Inputs {
		present.add(in.Type, t.Domain.Len(), func(entry int) uint64 {
			key = t.Domain.Key(entry, key)
			return key[input].Word
		})
	}
	t.Answers.Walk(answerPath, func(c *table.Column, _ string) {
		if c.Type.Kind.IsInteger() {
			present.add(c.Type, c.Words.Len(), func(i int) uint64 { return c.At(i).Word() })
		}
	})
	var enums []enum
	for _, typ := range t.NamedTypes() {
		e := enum{Type: typ}
		for _, c := range typ.Constants() {
			if present[typ.String()][c.Word] {
				e.used = append(e.used, c)
			}
		}
		if e.used != nil {
			enums = append(enums, e)
		}
	}
	return enums
}

// presentWords holds, for each enum's type, the words of its constants that a table has.
type presentWords map[string]map[uint64]bool

// add notes count words of a type.
func (p presentWords) add(t *table.Type, count int, wordAt func(i int) uint64) {
	if t.Constants() == nil {
		return
	}
	present := p[t.String()]
	if present == nil {
		present = map[uint64]bool{}
		p[t.String()] = present
	}
	for i := range count {
		word := wordAt(i)
		if _, isNamed := t.ConstantFor(word); isNamed {
			present[word] = true
		}
	}
}

// nameOf is what the generated package calls one of the constants.
func (e enum) nameOf(c table.Constant) table.Name {
	return table.Name{Path: e.Name.Path, Qualifier: e.Name.Qualifier, Ident: c.Name}
}

func (e enum) describe(h *headerWriter) {
	h.needsFormat(2)
	for _, c := range e.used {
		h.add("constant", c.Name+" "+e.Kind.Format(c.Word)+" "+e.String())
	}
}

// readConstants gives each enum's type its constants, in the order of their words.
func (h *headerReader) readConstants() error {
	for line := range h.takeAll("constant") {
		name, rest, _ := strings.Cut(line, " ")
		value, typeName, _ := strings.Cut(rest, " ")
		t := h.types.defined[typeName]
		if !token.IsIdentifier(name) || t == nil || !t.Kind.IsInteger() {
			return malformed("constant")
		}
		word, err := t.Kind.Parse(value)
		if err != nil {
			return malformed("constant")
		}
		t.Name.Constants = append(t.Name.Constants, table.Constant{Name: name, Word: word})
	}
	for _, t := range h.types.defined {
		table.SortConstants(t.Name.Constants)
	}
	return nil
}
