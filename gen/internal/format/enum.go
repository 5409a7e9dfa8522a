package format

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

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

func enumsOf(t *table.Table) (enums []enum) {
	has := map[string]map[uint64]bool{} // by type, for the words of its constants
	mark := func(typ *table.Type, count int, word func(i int) uint64) {
		if typ.Constants() == nil {
			return
		}
		words := has[typ.String()]
		if words == nil {
			words = map[uint64]bool{}
			for _, c := range typ.Constants() {
				words[c.Word] = false
			}
			has[typ.String()] = words
		}
		for i := range count {
			if seen, named := words[word(i)]; named && !seen {
				words[word(i)] = true
			}
		}
	}
	var key table.Key
	for input, in := range t.Inputs {
		mark(in.Type, t.Domain.Len(), func(entry int) uint64 {
			key = t.Domain.Key(entry, key)
			return key[input].Word
		})
	}
	t.Answers.Walk("answer", func(c *table.Column, _ string) {
		if c.Type.Kind.IsInteger() {
			mark(c.Type, c.Words.Len(), func(i int) uint64 { return c.At(i).Word() })
		}
	})
	for _, typ := range t.NamedTypes() {
		if used := slices.DeleteFunc(slices.Clone(typ.Constants()), func(c table.Constant) bool { return !has[typ.String()][c.Word] }); len(used) > 0 {
			enums = append(enums, enum{typ, used})
		}
	}
	return enums
}

func (e enum) describe(h *headerWriter) {
	h.needsFormat2()
	for _, c := range e.used {
		h.add("constant", c.Name+" "+e.Kind.Format(c.Word)+" "+e.String())
	}
}

func (h *header) readConstants() error {
	var names []*table.Name
	for line, ok := h.take("constant"); ok; line, ok = h.take("constant") {
		words := strings.SplitN(line, " ", 3)
		t := h.types.defined[words[len(words)-1]]
		if len(words) != 3 || !token.IsIdentifier(words[0]) || t == nil || !t.Kind.IsInteger() {
			return malformed("constant")
		}
		word, err := t.Kind.Parse(words[1])
		if err != nil {
			return malformed("constant")
		}
		if t.Name.Constants = append(t.Name.Constants, table.Constant{Name: words[0], Word: word}); len(t.Name.Constants) == 1 {
			names = append(names, t.Name)
		}
	}
	for _, name := range names {
		slices.SortStableFunc(name.Constants, func(a, b table.Constant) int { return cmp.Compare(a.Word, b.Word) })
	}
	return nil
}

// addEnumGuards writes:
//
//	func _() { _ = [1]int{}[Hearts-1] }
func (f *file) addEnumGuards(enums []enum) {
	var guards []jen.Code
	for _, e := range enums {
		for _, c := range e.used {
			if !c.Reachable {
				continue
			}
			name, value := *e.Name, jen.Op(e.Kind.Format(c.Word))
			if name.Ident = c.Name; e.Kind.Less(c.Word, 0) {
				value = jen.Parens(value)
			}
			guards = append(guards, jen.Id("_").Op("= [1]int{}").Index(f.qualify(name).Op("-").Add(value)))
		}
	}
	if guards != nil {
		f.addDoc("An error here means that a constant has another value now, which makes the\ntable wrong. Run go generate.")
		f.Func().Id("_").Params().Block(guards...)
	}
}
