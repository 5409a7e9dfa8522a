package cli

import (
	"errors"
	"fmt"

	"example.com/answertable/gen/internal/review/compare"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/report"
)

type diffCommand struct {
	Sides   []string `arg:"" optional:"" name:"side" help:"OLD and NEW, each a git revision or a directory of generated files, by default HEAD and the working tree; or A..B, or A...B for the merge base. Add DIR/... for every config beneath DIR."`
	Format  string   `enum:"text,markdown,html,json" default:"text" help:"One of text, markdown, html and json."`
	Limit   int      `default:"50" help:"Most lines for a table, except in json; 0 for all, and in full."`
	Summary bool     `help:"Print a summary of each field in place of the entries."`
}

func (*diffCommand) Help() string {
	return `Reads generated files only, and builds and runs nothing. Exits 1 if anything differs.

Examples:

	answertable diff
	answertable diff --summary
	answertable diff main HEAD --format markdown
	answertable diff main...HEAD ./... --format html > tables.html
	answertable diff old/tables new/tables`
}

// Validate is called by kong.
func (c *diffCommand) Validate() error {
	if c.Limit < 0 {
		return errors.New("--limit cannot be negative")
	}
	return checkSummary(c.Summary, c.Format)
}

// checkSummary refuses a summary in a format that is not for people.
func checkSummary(isWanted bool, format string) error {
	if isWanted && (format == "json" || format == "csv") {
		return fmt.Errorf("--summary is for people, and %s has every entry; leave one of the two out", format)
	}
	return nil
}

func (c *diffCommand) Run(env *environment) error {
	diffs, err := c.compare(env)
	if err != nil {
		return err
	}
	detail := report.Detail{Limit: c.Limit, Summary: c.Summary}
	switch c.Format {
	case "html":
		report.DiffHTML(env.stdout, diffs, detail)
	case "json":
		report.DiffJSON(env.stdout, diffs)
	case "markdown":
		report.DiffMarkdown(env.stdout, diffs, detail)
	default:
		report.DiffText(env.stdout, diffs, detail)
	}
	if len(diffs) > 0 {
		return errDifferent
	}
	return nil
}

func (c *diffCommand) compare(env *environment) ([]*diff.Table, error) {
	dirs, sides, err := env.splitPatterns(c.Sides)
	if err != nil {
		return nil, err
	}
	if dirs != nil {
		return compare.All(dirs, sides)
	}
	return compare.One(sides, env.validConfig, env.warn)
}
