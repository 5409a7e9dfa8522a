package report

import (
	"bufio"
	"encoding/csv"
	"regexp"

	"example.com/answertable/gen/internal/table"
)

// ShowCSV prints a header and the entries from start up to end.
func ShowCSV(w *bufio.Writer, t *table.Table, start, end int) {
	out := csv.NewWriter(w)
	defer out.Flush()
	var record []string
	for _, in := range t.Inputs {
		record = append(record, in.Name)
	}
	for _, field := range t.Answer.Fields {
		record = append(record, field.Name)
	}
	if len(t.Answer.Fields) == 0 {
		record = append(record, "answer")
	}
	for entry := start; out.Write(record) == nil && entry < end; entry++ {
		key, answer := t.Domain.Key(entry, nil), t.At(entry)
		record = record[:0]
		for i, in := range t.Inputs {
			if in.Type.Kind == table.String {
				record = append(record, textCell(key[i].Text))
			} else {
				record = append(record, in.Type.Kind.Format(key[i].Word))
			}
		}
		for i := range t.Answer.Fields {
			record = append(record, cell(answer.Field(i)))
		}
		if len(t.Answer.Fields) == 0 {
			record = append(record, cell(answer))
		}
	}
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
	return jsonNotation.spell(v)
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
