package report

import (
	"bufio"
	"fmt"
	"regexp"
	"strings"

	"example.com/answertable/gen/internal/review/diff"
)

// DiffMarkdown prints up to limit entries of each table, or all if limit is 0.
func DiffMarkdown(w *bufio.Writer, diffs []*diff.Table, limit int) {
	for i, d := range diffs {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "### %s\n\n%s\n\n| Entry | Old | New |\n|---|---|---|\n", code(d.Name), summary(d))
		if d.SignatureChanged() {
			fmt.Fprintf(w, "| signature | %s | %s |\n", code(d.Old.Signature()), code(d.New.Signature()))
		}
		for line := range lines(d, limit) {
			before, after := code(line.old), code(line.new)
			if line.status == diff.Added {
				before = "*added*"
			}
			if line.status == diff.Removed {
				after = "*removed*"
			}
			fmt.Fprintf(w, "| %s | %s | %s%s |\n", code(line.subject), before, after, line.remark)
		}
		if rest := omitted(d, limit); rest != "" {
			fmt.Fprintf(w, "\n... and %s\n", rest)
		}
	}
}

var backticks = regexp.MustCompile("`+")

// code puts one line of text in a code span that nothing in it can close, and
// keeps a pipe from ending the table's cell. Backticks only come inside quotes,
// so none touches the fence.
func code(text string) string {
	fence := "`"
	for _, run := range backticks.FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	return fence + strings.ReplaceAll(text, "|", `\|`) + fence
}
