package report

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"iter"
	"regexp"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// ShowCSV prints a header and entries.
func ShowCSV(w *bufio.Writer, t *table.Table, entries iter.Seq[int]) {
	t = t.Records()
	out := csv.NewWriter(w)
	defer out.Flush()
	record := columnNames(t.Schema)
	_ = out.Write(record) // Flush tells
	for entry := range entries {
		key, answer := t.Domain.Key(entry, nil), t.At(entry)
		record = record[:0]
		for i, in := range t.Inputs {
			if in.Type.Kind == table.String {
				record = append(record, textCell(key[i].Text))
			} else {
				record = append(record, jsonInput(in.Type, key[i]))
			}
		}
		for i := range t.Answer.Fields {
			record = append(record, cell(answer.Field(i)))
		}
		if len(t.Answer.Fields) == 0 {
			record = append(record, cell(answer))
		}
		if slices.Equal(record, []string{""}) { // which would be a blank line, and readers skip those
			out.Flush()
			fmt.Fprintln(w, `""`)
		} else if out.Write(record) != nil {
			return
		}
	}
}

// columnNames adds a dot, which no Go name has, where an input has taken a name.
func columnNames(schema table.Schema) (names []string) {
	for _, in := range schema.Inputs {
		names = append(names, in.Name)
	}
	add := func(name, otherwise string) {
		if slices.Contains(names[:len(schema.Inputs)], name) {
			name = otherwise
		}
		names = append(names, name)
	}
	for _, field := range schema.Answer.Fields {
		add(field.Name, "answer."+field.Name)
	}
	if len(schema.Answer.Fields) == 0 {
		add("answer", "answer.value")
	}
	return names
}

// needsApostrophe matches what a spreadsheet would run as a formula, and what a
// reader would take for one of the two escapes.
var needsApostrophe = regexp.MustCompile(`^(?:[\s\pZ]*[=+\-@]|[\t'"{])`)

func cell(v table.Value) string {
	if v.Kind().IsWord() {
		return v.FormatWord()
	}
	if v.Kind() == table.String {
		return textCell(string(v.Text()))
	}
	return jsonNotation.Spell(v)
}

func textCell(text string) string {
	switch {
	case Printable(text) != text:
		return jsonText([]byte(text))
	case needsApostrophe.MatchString(text):
		return "'" + text
	}
	return text
}
