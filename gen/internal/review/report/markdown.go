package report

import (
	"bufio"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/review/diff"
)

// commentBytes is what a pull request comment holds, less room for closing words.
const commentBytes = 58_000

// DiffMarkdown prints what DiffText does. With a limit of up to
// DefaultLimit, the whole report also fits a comment.
func DiffMarkdown(w *bufio.Writer, diffs []*diff.Comparison, detail Detail) {
	room := math.MaxInt
	if 0 < detail.Limit && detail.Limit <= DefaultLimit {
		room = commentBytes
	}
	for i, d := range diffs {
		if i > 0 {
			fmt.Fprintln(w)
		}
		section := markdownSection(d, detail, room/(len(diffs)-i))
		room -= len(section) + 1
		if room < 0 {
			fmt.Fprintf(w, "... and %s\n", Count(len(diffs)-i, "more table", "more tables"))
			return
		}
		fmt.Fprint(w, section)
	}
}

// markdownSection is the report on one table. It keeps to its share of the room, apart
// from its first lines. A summary has the first claim on that.
func markdownSection(d *diff.Comparison, detail Detail, share int) string {
	opening := fmt.Sprintf("### %s\n\n%s", code(title(d)), totals(d))
	for _, legend := range legendOf(d, detail.Limit) {
		opening += "; " + code(legend)
	}
	opening += "\n"
	renumbered := d.Renumbered()
	closing := ""
	if line := renumberedLine(renumbered, detail.Limit); line != "" {
		closing = "\n" + fenced([]string{line})
	}
	share -= len(opening) + len(closing)
	if detail.Summary {
		notes := noteRows(d, detail.Limit)
		if notes != "" {
			notes = markdownHeadings + notes
		}
		kinds, counts := diffSummary(d, detail.Limit)
		return opening + notes + markdownSummary(slices.Concat(kinds, counts), share-len(notes)) + closing
	}
	rows, isAll := markdownRows(d, renumbered, detail.Limit, share)
	if isAll {
		return opening + rows + closing
	}
	shortest, _ := markdownRows(d, renumbered, detail.Limit, 0)
	before, after := summaryAround(d, detail.Limit)
	above := markdownSummary(before, share-len(shortest))
	below := ""
	if room := share - len(shortest) - len(above); room > closingBytes {
		below = markdownSummary(after, room)
	}
	rows, _ = markdownRows(d, renumbered, detail.Limit, share-len(above)-len(below))
	return opening + above + rows + below + closing
}

const markdownHeadings = "\n| Entry | Old | New |\n|---|---|---|\n"

// closingBytes is room for a line that tells what is left.
const closingBytes = 80

func noteRows(d *diff.Comparison, limit int) (rows string) {
	for _, note := range d.Notes {
		before, after := abridge(note.Old, note.New, limit)
		rows += fmt.Sprintf("| %s | %s | %s |\n", note.What, code(before), code(after))
	}
	return rows
}

// markdownRows is a table of as many lines as have room, and of one at least.
func markdownRows(d *diff.Comparison, r diff.Renumbered, limit, room int) (rows string, isAll bool) {
	var text strings.Builder
	text.WriteString(markdownHeadings + noteRows(d, limit))
	start := text.Len()
	rest := eachLine(d, r, limit, func(l line) bool {
		before, after := code(l.old), code(l.new)
		if l.status == diff.Added {
			before = "*added*"
		}
		if l.status == diff.Removed {
			after = "*removed*"
		}
		row := fmt.Sprintf("| %s | %s | %s%s |\n", code(l.subject), before, after, l.remark)
		if text.Len() > start && text.Len()+len(row)+closingBytes > room {
			return false
		}
		text.WriteString(row)
		return true
	})
	if rest != "" {
		fmt.Fprintf(&text, "\n... and %s\n", rest)
	}
	if text.String() == markdownHeadings {
		return "", true
	}
	return text.String(), rest == ""
}

// markdownSummary is a block of as many of a summary's lines as have room.
func markdownSummary(lines []string, room int) string {
	if len(lines) == 0 {
		return ""
	}
	room -= closingBytes
	for i, line := range lines {
		room -= len(line) + len("\n")
		if room < 0 {
			rest := "... and " + Count(len(lines)-i, "more line", "more lines") + " of the summary"
			lines = append(lines[:i], rest)
			break
		}
	}
	return "\n" + fenced(lines)
}

// fenced puts lines in a code block that nothing in them can close.
func fenced(lines []string) string {
	text := strings.Join(lines, "\n")
	fence := fenceFor(text, "```")
	return fence + "text\n" + text + "\n" + fence + "\n"
}

// fenceFor returns more backticks than text has in a row, and least at least.
func fenceFor(text, least string) string {
	fence := least
	for _, run := range backticks.FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	return fence
}

var backticks = regexp.MustCompile("`+")

// code puts one line of text in a code span that nothing in it can close, and
// keeps a pipe from ending the table's cell.
func code(text string) string {
	fence := fenceFor(text, "`")
	if strings.HasPrefix(text, "`") || strings.HasSuffix(text, "`") {
		text = " " + text + " "
	}
	return fence + strings.ReplaceAll(text, "|", `\|`) + fence
}
