package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

var jsonNotation = table.Notation{Nil: "null", Word: jsonWord, Text: jsonText, Member: jsonName}

// ShowJSON prints entries, as an array.
func ShowJSON(w *bufio.Writer, t *table.Table, entries iter.Seq[int]) {
	fmt.Fprint(w, "[")
	listed := 0
	for entry := range entries {
		_, err := fmt.Fprintf(w, "%s\n  {\"inputs\": %s, \"answer\": %s}",
			comma(listed), jsonInputs(t, entry), jsonNotation.Spell(t.At(entry)))
		if err != nil {
			return
		}
		listed++
	}
	fmt.Fprint(w, "\n]\n")
}

// DiffJSON prints every entry that differs.
func DiffJSON(w *bufio.Writer, diffs []*diff.Comparison) {
	fmt.Fprint(w, `{"tables": [`)
	for i, d := range diffs {
		fmt.Fprintf(w, "%s\n  {\"name\": %s, \"status\": \"%s\"", comma(i), jsonString(d.Name), d.Status())
		if d.Dir != "" {
			fmt.Fprintf(w, ", \"dir\": %s", jsonString(d.Dir))
		}
		for _, note := range d.Notes {
			fmt.Fprintf(w, ",\n   %s: {\"old\": %s, \"new\": %s}",
				jsonName(note.What), jsonString(note.Old), jsonString(note.New))
		}
		for _, status := range diff.Statuses {
			fmt.Fprintf(w, ",\n   \"%s\": [", status)
			listed := 0
			for entry := range d.Entries(status) {
				inputs := jsonInputs(entry.Table, entry.Number)
				answers := jsonMember("old", entry.Old) + jsonMember("new", entry.New)
				fmt.Fprintf(w, "%s\n    {\"inputs\": %s%s}", comma(listed), inputs, answers)
				listed++
			}
			fmt.Fprint(w, "]")
		}
		fmt.Fprint(w, "}")
	}
	fmt.Fprint(w, "]}\n")
}

func comma(i int) string {
	if i == 0 {
		return ""
	}
	return ","
}

func jsonMember(name string, v *table.Value) string {
	if v == nil {
		return ""
	}
	return ", " + jsonName(name) + ": " + jsonNotation.Spell(*v)
}

func jsonInputs(t *table.Table, entry int) string {
	t = t.Records()
	members := ""
	for i, value := range t.Domain.Key(entry, nil) {
		members += separator(i) + jsonName(t.Inputs[i].Name) + ": " + jsonInput(t.Inputs[i].Type, value)
	}
	return "{" + members + "}"
}

func jsonInput(t *table.Type, value table.Scalar) string {
	switch {
	case t.Kind == table.String:
		return jsonText([]byte(value.Text))
	case t.IsWhole():
		return jsonNotation.Spell(t.ValueOf(value))
	}
	return t.Kind.Format(value.Word)
}

// jsonName takes a Go identifier, which needs no escape.
func jsonName(name string) string { return `"` + name + `"` }

func jsonWord(v table.Value) string {
	if v.Kind().IsFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)) {
		return jsonString(v.FormatWord())
	}
	return v.FormatWord()
}

func jsonText(text []byte) string {
	if utf8.Valid(text) {
		return jsonString(string(text))
	}
	out := []byte(`{"bytes": [`)
	for i, b := range text {
		out = strconv.AppendUint(append(out, separator(i)...), uint64(b), 10)
	}
	return string(out) + "]}"
}

var unprintable = regexp.MustCompile(`[^\pL\pM\pN\pP\pS ]`)

// jsonString also escapes the terminal controls that encoding/json lets through.
func jsonString(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string encodes
	return unprintable.ReplaceAllStringFunc(strings.TrimSuffix(quoted.String(), "\n"), jsonEscape)
}

func jsonEscape(character string) (escaped string) {
	for _, unit := range utf16.Encode([]rune(character)) {
		escaped += fmt.Sprintf(`\u%04x`, unit)
	}
	return escaped
}
