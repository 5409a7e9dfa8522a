package format

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// rows is the layout of an array literal, with one entry a line.
type rows struct {
	lookup.Entries
	literals // of the domain's blobs
	domain   table.Domain
	areSpans bool
	hex      bool
	mostText int // bytes, that the array may take in the Go file
}

func newRows(t *table.Table, stored lookup.Entries, mostText int) *rows {
	return &rows{
		Entries:  stored,
		literals: stored.Blobs,
		domain:   t.Domain,
		areSpans: t.Spans() != nil,
		hex:      t.Hex,
		mostText: mostText,
	}
}

// checkRows tells why a table cannot be written as literals.
func checkRows(t *table.Table) error {
	for entry := range t.Domain.Len() {
		if path, value := findUnspellable(t.At(entry)); value != "" {
			return fmt.Errorf("%s%s is %s, which has no constant Go literal; %w",
				t.Call(entry), path, value, table.ErrNeedsPacking)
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

// describe adds no lines, but format 2 has only numbers for integers.
func (r *rows) describe(h *header.Writer) {
	for _, outermost := range append(slices.Clip(r.Keys), r.Answers) {
		outermost.Walk("", func(values *table.Values, _ string) {
			if r.hasMoreThanNumbers(values) {
				h.NeedsFormat(3)
			}
		})
	}
}

func (r *rows) hasMoreThanNumbers(values *table.Values) bool {
	if !values.Type.IsRune() && values.Type.Constants() == nil {
		return false
	}
	for i := range values.Words.Len() {
		if guardedNames(values.At(i)) != nil || isCharacter(values.At(i)) && !r.hex {
			return true
		}
	}
	return false
}

func (*rows) name() table.Layout { return table.Rows }

func (*rows) remarks() []string { return nil }

// Bytes includes the padding between the fields of a row.
func (r *rows) Bytes() int {
	var data, rowBytes, padding int64
	alignment := int64(1)
	align := func(to int64) {
		gap := -rowBytes & (to - 1)
		rowBytes += gap
		padding += gap
	}
	for _, field := range append(slices.Clip(r.Keys), r.Answers) {
		align(max(field.Type.Alignof, 1))
		alignment = max(alignment, field.Type.Alignof)
		rowBytes += field.Type.Sizeof
		data += field.InMemory(r.Count)
	}
	if r.Keys != nil && r.Answers.Type.Sizeof == 0 { // Go keeps an empty last field inside its struct
		rowBytes++
		padding++
	}
	align(alignment)
	return int(data+padding*int64(r.Count)) + blob.TotalBytes(r.literals)
}

func (r *rows) loads() int { return r.Loads + 1 }

// rowType is the answer's, or a struct of the keys and the answer.
func (r *rows) rowType(w codeWriter) code {
	if r.Keys == nil {
		return w.Type(w.Answer)
	}
	var fields []code
	for i, keys := range r.Keys {
		fields = append(fields, jen.Id(r.keyField(i)).Add(w.Type(keys.Type)))
	}
	fields = append(fields, jen.Id("answer").Add(w.Type(w.Answer)))
	return jen.Struct(fields...)
}

func (r *rows) keyField(input int) string {
	if r.areSpans {
		return []string{"first", "last"}[input]
	}
	if len(r.Keys) == 1 {
		return "key"
	}
	return "key" + strconv.Itoa(input)
}

func (r *rows) Key(w codeWriter, input int, entry gocode.Operand) code {
	return w.Fill(`_rows[$entry].$key`, holes{"entry": entry.Index(), "key": jen.Id(r.keyField(input))})
}

// storedAnswer is the answer in the array itself.
func (r *rows) storedAnswer(w codeWriter, entry gocode.Operand) code {
	if r.Keys != nil {
		return w.Fill(`_rows[$entry].answer`, holes{"entry": entry.Index()})
	}
	return w.Fill(`_rows[$entry]`, holes{"entry": entry.Index()})
}

func (r *rows) answer(w codeWriter, entry gocode.Operand) code {
	return clone(w, w.Answer, r.storedAnswer(w, entry))
}

func (r *rows) length(w codeWriter, entry gocode.Operand) code {
	return jen.Len(r.storedAnswer(w, entry))
}

func (r *rows) returnElement(w codeWriter, entry gocode.Operand, i code) code {
	element := w.Fill(`$answer[$i]`, holes{"answer": r.storedAnswer(w, entry), "i": i})
	return jen.Return(clone(w, w.Answer.Elem, element))
}

func (r *rows) ref(w codeWriter, entry gocode.Operand) code {
	return w.Fill(`&$answer`, holes{"answer": r.storedAnswer(w, entry)})
}

func (r *rows) files(w codeWriter, options Options) ([]File, error) {
	// The array comes first, since its types may need imports and aliases.
	array, err := r.writeArray(w)
	if err != nil {
		return nil, err
	}
	file, err := goFile(w, options)
	if err != nil {
		return nil, err
	}
	file.Content = blob.AppendDeclarations(slices.Concat(file.Content, array), r.literals, w.Name)
	return []File{file}, nil
}
