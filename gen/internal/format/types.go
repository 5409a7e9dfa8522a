package format

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
)

// spell writes a type in full.
func (f *file) spell(t *table.Type) *jen.Statement { return f.spellWith(t, f.structType) }

// spellWith leaves unnamed structs to the given function.
func (f *file) spellWith(t *table.Type, structType func(*table.Type) *jen.Statement) *jen.Statement {
	switch {
	case t.Name != nil:
		args := make([]jen.Code, len(t.Name.Args))
		for i, arg := range t.Name.Args {
			args[i] = f.spellWith(arg, structType)
		}
		return f.qualify(*t.Name).Types(args...)
	case t.Kind == table.Array:
		return jen.Index(jen.Lit(t.Len)).Add(f.spellWith(t.Elem, structType))
	case t.Kind == table.Slice:
		return jen.Index().Add(f.spellWith(t.Elem, structType))
	case t.Kind == table.Struct:
		return structType(t)
	default:
		return jen.Id(t.Kind.String())
	}
}

func (f *file) structType(t *table.Type) *jen.Statement {
	return jen.StructFunc(func(g *jen.Group) {
		for _, field := range t.Fields {
			line := g.Null()
			if !field.Embedded {
				line.Id(field.Name)
			}
			line.Add(f.spell(field.Type))
			if field.Tag != "" {
				line.Op(strconv.QuoteToASCII(field.Tag))
			}
		}
	})
}

func (f *file) zero(t *table.Type) jen.Code {
	switch t.Kind {
	case table.Bool:
		return jen.False()
	case table.String:
		return jen.Lit("")
	case table.Slice:
		return jen.Nil()
	case table.Array, table.Struct:
		return f.spell(t).Values()
	default:
		return jen.Lit(0)
	}
}

// convert turns an expression of the predeclared type from into a t.
func (f *file) convert(t *table.Type, from table.Kind, value *jen.Statement) *jen.Statement {
	if basic := table.Predeclared(t.String()); basic != nil && basic.Kind == from {
		return value
	}
	return f.spell(t).Call(value)
}
