package emit

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

var onePerLine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

type rowsReader struct{ *file }

func (r rowsReader) row() *jen.Statement { return jen.Id(naming.Rows(r.Name)).Index(r.entry()) }

func (r rowsReader) answer() jen.Code { return r.clone(r.Answer, r.row()) }

func (r rowsReader) length() jen.Code { return jen.Len(r.row()) }

func (r rowsReader) element(i jen.Code) jen.Code { return r.clone(r.Answer.Elem, r.row().Index(i)) }

// addRows writes one entry a line. The label comes first and in a block comment,
// the one form that gofmt does not align with its neighbours.
func (f *file) addRows(t *table.Table) {
	w := rowWriter{f, map[*table.Type]jen.Code{}}
	rows := make([]jen.Code, t.Inputs.Entries())
	for entry := range rows {
		rows[entry] = jen.Comment("/* " + t.Inputs.Label(entry) + " */").Add(w.literal(t.At(entry)))
	}
	f.helpers = append(f.helpers,
		jen.Var().Id(naming.Rows(f.Name)).Op("=").Index(jen.Op("...")).Add(f.spell(f.Answer)).Custom(onePerLine, rows...))
}

type rowWriter struct {
	*file
	fieldTypes map[*table.Type]jen.Code
}

// literal leaves out the type, as an element of an array or a slice may.
func (w rowWriter) literal(v table.Value) jen.Code {
	switch kind := v.Kind(); {
	case kind.IsWord():
		return jen.Op(v.FormatWord())
	case kind == table.String:
		return jen.Op(quote(string(v.Text())))
	case v.IsNil():
		return jen.Nil()
	case kind.IsList():
		elements := make([]jen.Code, v.Len())
		for i := range elements {
			elements[i] = w.literal(v.Elem(i))
		}
		return jen.Values(elements...)
	default:
		fields := make([]jen.Code, len(v.Type().Fields))
		for i, field := range v.Type().Fields {
			fields[i] = jen.Id(field.Name).Op(":").Add(w.fieldType(v.Field(i)), w.literal(v.Field(i)))
		}
		return jen.Values(fields...)
	}
}

// fieldType is the type that a field's literal needs, if any. An unnamed struct
// gets an alias, since gofmt would spread it over several lines.
func (w rowWriter) fieldType(v table.Value) jen.Code {
	if v.Kind().IsWord() || v.Kind() == table.String || v.IsNil() {
		return nil
	}
	if w.fieldTypes[v.Type()] == nil {
		w.fieldTypes[v.Type()] = w.spellWith(v.Type(), func(t *table.Type) *jen.Statement {
			return w.declareFor(t, "type", func(name jen.Code) jen.Code { return jen.Type().Add(name).Op("=").Add(w.structType(t)) })
		})
	}
	return w.fieldTypes[v.Type()]
}
