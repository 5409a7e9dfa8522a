package report

import (
	"bufio"
	"fmt"
	"math"
	"regexp"
	"strings"

	"example.com/answertable/gen/internal/review/diff"
)

// commentBytes is what a pull request comment holds, less room for closing words.
const commentBytes = 58_000

// DiffMarkdown prints up to limit lines for each table, or all if limit is 0. Up to
// DefaultLimit, the whole report also fits a comment.
func DiffMarkdown(w *bufio.Writer, diffs []*diff.Table, limit int) {
	room := math.MaxInt
	if 0 < limit && limit <= DefaultLimit {
		room = commentBytes
	}
	for i, d := range diffs {
		if i > 0 {
			fmt.Fprintln(w)
		}
		section := markdownSection(d, limit, room/(len(diffs)-i))
		room -= len(section) + 1
		if room < 0 {
			fmt.Fprintf(w, "... and %s\n", Count(len(diffs)-i, "more table", "more tables"))
			return
		}
		fmt.Fprint(w, section)
	}
}

// markdownSection is the report on one table. It keeps to its share of the room, apart
// from its first line.
func markdownSection(d *diff.Table, limit, share int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "### %s\n\n%s\n\n| Entry | Old | New |\n|---|---|---|\n", code(title(d)), summary(d))
	if d.SignatureChanged() {
		before, after := abridge(d.Old.Signature(), d.New.Signature(), limit)
		fmt.Fprintf(&text, "| signature | %s | %s |\n", code(before), code(after))
	}
	start := text.Len()
	rest := eachLine(d, limit, func(l line) bool {
		before, after := code(l.old), code(l.new)
		if l.status == diff.Added {
			before = "*added*"
		}
		if l.status == diff.Removed {
			after = "*removed*"
		}
		row := fmt.Sprintf("| %s | %s | %s%s |\n", code(l.subject), before, after, l.remark)
		const closing = 80 // bytes, for the line that tells what is left
		if text.Len() > start && text.Len()+len(row)+closing > share {
			return false
		}
		text.WriteString(row)
		return true
	})
	if rest != "" {
		fmt.Fprintf(&text, "\n... and %s\n", rest)
	}
	return text.String()
}

var backticks = regexp.MustCompile("`+")

// code puts one line of text in a code span that nothing in it can close, and
// keeps a pipe from ending the table's cell.
func code(text string) string {
	fence := "`"
	for _, run := range backticks.FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	if strings.HasPrefix(text, "`") || strings.HasSuffix(text, "`") {
		text = " " + text + " "
	}
	return fence + strings.ReplaceAll(text, "|", `\|`) + fence
}
