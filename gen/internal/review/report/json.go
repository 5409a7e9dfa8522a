package report

import (
	"bufio"
	"fmt"
	"math"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

var jsonNotation = notation{null: "null", word: jsonWord, text: jsonText, member: jsonString}

// ShowJSON prints the entries from start up to end, as an array.
func ShowJSON(w *bufio.Writer, t *table.Table, start, end int) {
	fmt.Fprint(w, "[")
	for entry := start; entry < end; entry++ {
		_, err := fmt.Fprintf(w, "%s\n  {\"inputs\": %s, \"answer\": %s}", comma(entry-start), jsonInputs(t.Inputs, entry), jsonNotation.spell(t.At(entry)))
		if err != nil {
			return
		}
	}
	fmt.Fprint(w, "\n]\n")
}

// DiffJSON prints every entry that differs.
func DiffJSON(w *bufio.Writer, diffs []*diff.Table) {
	fmt.Fprint(w, `{"tables": [`)
	for i, d := range diffs {
		fmt.Fprintf(w, "%s\n  {\"name\": %s, \"status\": \"%s\"", comma(i), jsonString(d.Name), d.Status())
		if d.SignatureChanged() {
			fmt.Fprintf(w, ",\n   \"signature\": {\"old\": %s, \"new\": %s}", jsonString(d.Old.Signature()), jsonString(d.New.Signature()))
		}
		for _, status := range diff.Statuses {
			fmt.Fprintf(w, ",\n   \"%s\": [", status)
			listed := 0
			for entry := range d.Entries(status) {
				fmt.Fprintf(w, "%s\n    {\"inputs\": %s%s%s}", comma(listed), jsonInputs(entry.Schema.Inputs, entry.Number), jsonMember("old", entry.Old), jsonMember("new", entry.New))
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
	return ", " + jsonString(name) + ": " + jsonNotation.spell(*v)
}

func jsonInputs(inputs table.Inputs, entry int) string {
	point, members := inputs.Point(entry), ""
	for i, in := range inputs {
		members += separator(i) + jsonString(in.Name) + ": " + in.Type.Kind.Format(point[i])
	}
	return "{" + members + "}"
}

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

// jsonString escapes all that is not printable. encoding/json would let some
// terminal controls through.
func jsonString(text string) string {
	out := []byte{'"'}
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case strconv.IsPrint(r):
			out = utf8.AppendRune(out, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return string(append(out, '"'))
}
