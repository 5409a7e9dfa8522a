package gocode

import (
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// Type spells a type in full.
func (f *File) Type(t *table.Type) Code { return f.typeWith(t, f.structType) }

// TypeOnOneLine spells a type as text. It declares an alias for each unnamed
// struct, which gofmt would spread over several lines.
func (f *File) TypeOnOneLine(t *table.Type) (string, error) {
	return f.spelling(f.typeWith(t, f.Alias))
}

// NameAsText is Qualify as text.
func (f *File) NameAsText(name table.Name) (string, error) { return f.spelling(f.Qualify(name)) }

// spelling formats a type or a name, which is valid Go only inside a declaration.
func (f *File) spelling(typeOrName Code) (string, error) {
	declaration, err := f.Text(jen.Var().Id("_").Add(typeOrName))
	return strings.TrimSpace(strings.TrimPrefix(string(declaration), "var _ ")), err
}

// typeWith leaves the spelling of unnamed structs to structType.
func (f *File) typeWith(t *table.Type, structType func(*table.Type) Code) Code {
	switch {
	case t.Name != nil:
		args := make([]Code, len(t.Name.Args))
		for i, arg := range t.Name.Args {
			f.Uses(Generics)
			args[i] = f.typeWith(arg, structType)
		}
		return jen.Add(f.Qualify(*t.Name)).Types(args...)
	case t.Kind == table.Array:
		return jen.Index(jen.Lit(t.Len)).Add(f.typeWith(t.Elem, structType))
	case t.Kind == table.Slice:
		return jen.Index().Add(f.typeWith(t.Elem, structType))
	case t.Kind == table.Struct:
		return structType(t)
	default:
		return jen.Id(t.Kind.String())
	}
}

func (f *File) structType(t *table.Type) Code {
	return jen.StructFunc(func(g *jen.Group) {
		for _, field := range t.Fields {
			line := g.Null()
			if !field.Embedded {
				line.Id(field.Name)
			}
			line.Add(f.Type(field.Type))
			if field.Tag != "" {
				line.Add(Literal(strconv.QuoteToASCII(field.Tag)))
			}
		}
	})
}

// Alias returns a short name for an unnamed struct.
func (f *File) Alias(t *table.Type) Code {
	return f.DeclareFor(t, "type", func(name Code) Code {
		return jen.Type().Add(name).Op("=").Add(f.structType(t))
	})
}

// Zero is the zero value of a type.
func (f *File) Zero(t *table.Type) Code {
	switch t.Kind {
	case table.Bool:
		return jen.False()
	case table.String:
		return jen.Lit("")
	case table.Slice:
		return jen.Nil()
	case table.Array, table.Struct:
		return jen.Add(f.Type(t)).Values()
	default:
		return jen.Lit(0)
	}
}

// Convert turns a value of the predeclared type from into a t, unless it is one.
func (f *File) Convert(t *table.Type, from table.Kind, value Code) Code {
	if basic := table.Predeclared(t.String()); basic != nil && basic.Kind == from {
		return value
	}
	return Call(f.Type(t), value)
}
