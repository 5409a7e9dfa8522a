package format

import (
	"go/token"
	"strings"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// An enum is the constants of one type whose values a table has. The header records
// them, and the code stops compiling once one has another value:
//
//	// constant: Read 1 Access
//	// constant: Write 2 Access
//	// flags: Access
type enum struct {
	*table.Type
	used      []table.Constant
	hasUnions bool // some value combines flags
}

// enumsOf returns those among the table's inputs and answers.
func enumsOf(t *table.Table) []enum {
	t = t.Records()
	found := usages{}
	addValues := func(values *table.Values, _ string) {
		if values.Type.Kind.IsInteger() {
			found.add(values.Type, values.Words.Len(), func(i int) uint64 { return values.At(i).Word() })
		}
	}
	for input, in := range t.Inputs {
		if keys := t.Domain.Listed(); keys != nil {
			keys[input].Walk("", addValues)
		} else {
			r := t.Domain.Range(input)
			found.add(in.Type, r.Count(), func(i int) uint64 { return r.Min + uint64(i) })
		}
	}
	t.Answers.Walk("", addValues)
	var enums []enum
	for _, typ := range t.NamedTypes() {
		u := found[typ.String()]
		if u == nil || len(u.words) == 0 {
			continue
		}
		e := enum{Type: typ, hasUnions: u.hasUnions}
		for _, c := range typ.Constants() {
			if u.words[c.Word] {
				e.used = append(e.used, c)
			}
		}
		enums = append(enums, e)
	}
	return enums
}

// A usage is what a table has of one enum.
type usage struct {
	words     map[uint64]bool // of constants
	hasUnions bool
}

// usages holds them by type.
type usages map[string]*usage

// add notes count words of a type.
func (all usages) add(t *table.Type, count int, wordAt func(i int) uint64) {
	if t.Constants() == nil {
		return
	}
	u := all[t.String()]
	if u == nil {
		u = &usage{words: map[uint64]bool{}}
		all[t.String()] = u
	}
	var isSeen [256]bool // spares most tables a search for each value
	for i := range count {
		word := wordAt(i)
		if low := int8(word); uint64(low) == word {
			if isSeen[uint8(low)] {
				continue
			}
			isSeen[uint8(low)] = true
		}
		if u.words[word] {
			continue
		}
		names := t.NamesFor(word)
		u.hasUnions = u.hasUnions || len(names) > 1
		for _, c := range names {
			u.words[c.Word] = true
		}
	}
}

// nameOf is what the generated package calls one of a type's constants.
func nameOf(t *table.Type, c table.Constant) table.Name {
	return table.Name{Path: t.Name.Path, Qualifier: t.Name.Qualifier, Ident: c.Name}
}

func describeEnums(h *header.Writer, enums []enum) {
	for _, e := range enums {
		h.NeedsFormat(2)
		for _, c := range e.used {
			h.Add("constant", c.Name+" "+e.Kind.Format(c.Word)+" "+e.String())
		}
	}
	for _, e := range enums {
		if e.hasUnions {
			h.NeedsFormat(3)
			h.Add("flags", e.String())
		}
	}
}

// readConstants gives each enum's type its constants, in the order of their words.
func (h *headerReader) readConstants() error {
	for line := range h.TakeAll("constant") {
		name, rest, _ := strings.Cut(line, " ")
		value, typeName, _ := strings.Cut(rest, " ")
		t := h.types.Defined[typeName]
		if !token.IsIdentifier(name) || t == nil || !t.Kind.IsInteger() {
			return header.Malformed("constant")
		}
		word, err := t.Kind.Parse(value)
		if err != nil {
			return header.Malformed("constant")
		}
		t.Name.Constants = append(t.Name.Constants, table.Constant{Name: name, Word: word, Guarded: true})
	}
	for _, t := range h.types.Defined {
		table.SortConstants(t.Name.Constants)
	}
	for typeName := range h.TakeAll("flags") {
		t := h.types.Defined[typeName]
		if t == nil || t.Constants() == nil {
			return header.Malformed("flags")
		}
		t.Name.IsFlags = true
	}
	return nil
}
