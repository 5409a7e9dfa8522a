package format

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// rows is the layout of an array literal, with one entry a line.
type rows struct {
	table *table.Table
	entries
	literals
	size int
}

func newRows(t *table.Table, e entries, size table.Size) *rows {
	r := &rows{table: t, entries: e, size: int(size.Bytes)}
	for _, b := range e.blobs {
		b.style = oneLine
		r.literals, r.size = append(r.literals, b), r.size+len(b.data)
	}
	return r
}

// checkRows tells why a table cannot be written as literals.
func checkRows(t *table.Table, size table.Size) error {
	if size.Bytes > table.MaxPackedBytes {
		return errors.New(`the answers are over the limit of 32 MiB as rows; narrow the ranges, or try layout = "packed", which stores a repeated string once`)
	}
	for entry := range t.Domain.Len() {
		if path, value := findUnspellable(t.At(entry)); value != "" {
			return fmt.Errorf(`%s%s is %s, which has no constant Go literal; set layout = "packed" or "auto"`, t.Call(entry), path, value)
		}
	}
	return nil
}

// findUnspellable returns the first NaN, infinity or negative zero in v.
func findUnspellable(v table.Value) (path, value string) {
	switch kind := v.Kind(); {
	case kind.IsFloat():
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) || f == 0 && math.Signbit(f) {
			return "", v.FormatWord()
		}
	case kind.IsList():
		for i := range v.Len() {
			if path, value := findUnspellable(v.Elem(i)); value != "" {
				return fmt.Sprintf("[%d]%s", i, path), value
			}
		}
	case kind == table.Struct:
		for i, field := range v.Type().Fields {
			if path, value := findUnspellable(v.Field(i)); value != "" {
				return "." + field.Name + path, value
			}
		}
	}
	return "", ""
}

func (*rows) name() table.Layout { return table.Rows }

func (r *rows) bytes() int { return r.size }

func (*rows) loads() int { return 1 }

// row is the answer in the array.
func (r *rows) row(f *file, entry *jen.Statement) *jen.Statement {
	if r.keys != nil {
		return f.helper("rows").Index(entry).Dot("answer")
	}
	return f.helper("rows").Index(entry)
}

func (r *rows) key(f *file, input int, entry *jen.Statement) jen.Code {
	return f.helper("rows").Index(entry).Dot(r.keyField(input))
}

func (r *rows) keyField(input int) string {
	if len(r.keys) == 1 {
		return "key"
	}
	return "key" + strconv.Itoa(input)
}

// rowType is the answer's, or a struct of the keys and the answer.
func (r *rows) rowType(f *file) jen.Code {
	if r.keys == nil {
		return f.spell(f.Answer)
	}
	return jen.StructFunc(func(g *jen.Group) {
		for i, in := range f.Inputs {
			g.Id(r.keyField(i)).Add(f.spell(in.Type))
		}
		g.Id("answer").Add(f.spell(f.Answer))
	})
}

func (r *rows) answer(f *file, entry *jen.Statement) jen.Code {
	return f.clone(f.Answer, r.row(f, entry))
}

func (r *rows) length(f *file, entry *jen.Statement) jen.Code { return jen.Len(r.row(f, entry)) }

func (r *rows) element(f *file, at location, i *jen.Statement) []jen.Code {
	return []jen.Code{jen.Return(f.clone(f.Answer.Elem, r.row(f, at.entry.code).Index(i)))}
}

func (r *rows) ref(f *file, entry *jen.Statement) jen.Code { return jen.Op("&").Add(r.row(f, entry)) }

// label leaves out strings, which are in the row and could end the comment.
func (r *rows) label(entry int) string {
	var labels []string
	for i, value := range r.table.Domain.Key(entry, nil) {
		if in := r.table.Inputs[i]; in.Type.Kind != table.String {
			labels = append(labels, in.Name+"="+in.Type.Spell(value))
		}
	}
	return strings.Join(labels, ", ")
}

func (r *rows) render(f *file) ([]File, error) {
	w := rowWriter{file: f, types: map[*table.Type]string{}}
	needsLabel := slices.ContainsFunc(f.Inputs, func(in table.Input) bool { return in.Type.IsRune() || in.Type.Constants() != nil })
	for entry := range r.count {
		var keys []table.Value
		for _, c := range r.keys {
			keys = append(keys, c.At(entry))
		}
		label := ""
		if keys == nil || needsLabel {
			label = r.label(entry)
		}
		w.row(label, keys, r.answers.At(entry))
	}
	if len(w.text) > 0 {
		w.newLine(0)
	}
	f.helpers = append(f.helpers, jen.Var().Add(f.helper("rows")).Op("=").Index(jen.Op("...")).Add(r.rowType(f)).Values())
	source, err := f.render()
	source = slices.Concat(bytes.TrimSuffix(source, []byte("}\n")), w.text, []byte("}\n"))
	return []File{{naming.File(f.Name), r.appendTo(source, f.Name)}}, errors.Join(err, w.err)
}
