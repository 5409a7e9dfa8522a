// Package report prints tables and their differences as text, Markdown, HTML, JSON
// and CSV. Whatever an answer holds stays text in each of them.
//
// Its functions write to a bufio.Writer, whose Flush tells of any error.
package report

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/answertable/gen/internal/review/summary"
)

func separator(i int) string {
	if i == 0 {
		return ""
	}
	return ", "
}

// Printable escapes what a terminal would act on, apart from newlines and tabs.
func Printable(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == '\n' || r == '\t' || r != utf8.RuneError && strconv.IsGraphic(r) {
			out.WriteString(text[:size])
		} else {
			out.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return out.String()
}

// Count spells a number with thousands separators and the right noun.
func Count(n int, one, many string) string {
	digits := summary.Thousands(n)
	if n == 1 {
		return digits + " " + one
	}
	return digits + " " + many
}

var plainWord = regexp.MustCompile(`^[\w./:@+=-]+$`)

// ShellLine adds arguments to a command.
func ShellLine(command string, args ...string) string {
	for _, arg := range args {
		command += " " + ShellWord(arg)
	}
	return command
}

// ShellWord quotes an argument, where a shell would need that.
func ShellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(Printable(word), "'", `'\''`) + "'"
}
