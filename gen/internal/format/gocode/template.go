package gocode

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Holes holds the code for each $name in a template.
type Holes map[string]Code

// standard lists the packages that templates may use.
var standard = map[string]string{
	"binary": "encoding/binary",
	"bits":   "math/bits",
	"math":   "math",
	"sort":   "sort",
}

// templateToken matches what Fill replaces, and what it must pass over.
var templateToken = regexp.MustCompile(strings.Join([]string{
	`//.*`,          // a comment
	`"[^"]*"|'.+?'`, // a literal
	`\.\w+`,         // a field or a method
	`\$\w+`,         // a hole
	`\w+(\.\w+)?`,   // a name or a number, perhaps with a selector
}, "|"))

// Fill turns a template into code. A template is plain Go, in which
//
//	$name       is a hole; a line that holds only a nil one is left out
//	_name       is the file's helper with that suffix
//	bits.Mul64  is imported
//
// A comment may start with a helper's name. Every other name that Go does not predeclare
// is a variable that the template declares. Such a name is reserved, and respelt if it would
// hide anything. A variable from elsewhere comes in through a hole.
func (s Scope) Fill(template string, holes Holes) Code {
	var lines []Code
	for line := range strings.SplitSeq(strings.TrimSpace(template), "\n") {
		name, isHole := strings.CutPrefix(strings.TrimSpace(line), "$")
		if code, given := holes[name]; isHole && given && code == nil {
			continue
		}
		lines = append(lines, s.fillLine(line, holes))
	}
	return Lines(lines...)
}

func (s Scope) fillLine(line string, holes Holes) Code {
	filled := jen.Null()
	done := 0
	for _, span := range templateToken.FindAllStringIndex(line, -1) {
		code := s.replacement(line[span[0]:span[1]], holes)
		if code == nil {
			continue
		}
		if span[0] > 0 { // even an empty Op adds a space, for which gofmt may indent a doc comment
			filled.Op(line[done:span[0]])
		}
		filled.Add(code)
		done = span[1]
	}
	return filled.Op(line[done:])
}

// replacement returns nil for a token that stays as it is.
func (s Scope) replacement(text string, holes Holes) Code {
	if name, isHole := strings.CutPrefix(text, "$"); isHole {
		if holes[name] == nil {
			panic("a template has nothing for " + text)
		}
		return holes[name]
	}
	if rest, namesHelper := strings.CutPrefix(text, "// _"); namesHelper {
		return jen.Comment("// " + naming.Helper(s.settings.Table, rest))
	}
	name, selector, hasSelector := strings.Cut(text, ".")
	switch {
	case !token.IsIdentifier(name) || name == "_" || types.Universe.Lookup(name) != nil:
		return nil
	case hasSelector && standard[name] != "":
		return s.Qualify(table.Name{Path: standard[name], Qualifier: name, Ident: selector})
	case hasSelector:
		return jen.Add(s.Local(name)).Dot(selector)
	case name[0] == '_':
		return s.helperFromLibrary(name[1:])
	}
	return s.Local(name)
}

// helperFromLibrary names a helper, and declares it if the library has it.
func (f *File) helperFromLibrary(suffix string) Code {
	template, ok := f.settings.Library[suffix]
	if !ok {
		return f.Helper(suffix)
	}
	return f.DeclareOnce(suffix, func(Code) Code { return f.InHelper().Fill(template, nil) })
}

// Lines puts each piece of code at the start of a line. It is nil if they all are.
func Lines(pieces ...Code) Code {
	pieces = slices.DeleteFunc(slices.Clone(pieces), func(piece Code) bool { return piece == nil })
	if len(pieces) == 0 {
		return nil
	}
	return jen.Custom(jen.Options{Separator: "\n"}, pieces...)
}

// Join puts an operator between the operands that are not nil. It is nil if they
// all are.
func Join(operator string, operands ...Code) Code {
	var joined *jen.Statement
	for _, operand := range operands {
		switch {
		case operand == nil:
		case joined == nil:
			joined = jen.Add(operand)
		default:
			joined.Op(operator).Add(operand)
		}
	}
	if joined == nil {
		return nil
	}
	return joined
}

// List puts commas between its items. It may have none.
func List(items ...Code) Code { return jen.List(items...) }

// Call calls a function, or converts to a type.
func Call(function Code, args ...Code) Code { return jen.Add(function).Call(args...) }

// Name is an identifier that needs no reserving, such as a field's.
func Name(name string) Code { return jen.Id(name) }

// Int is an untyped constant.
func Int(n int) Code { return jen.Lit(n) }

// Word is the untyped constant for a bool or an integer of a kind.
func Word(kind table.Kind, word uint64) Code { return Literal(kind.Format(word)) }

// Literal is a constant that is already spelt.
func Literal(spelling string) Code { return jen.Id(spelling) }
