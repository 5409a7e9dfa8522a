package cli

import (
	"errors"

	"example.com/answertable/gen/internal/review/compare"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/report"
)

type diffCommand struct {
	Sides  []string `arg:"" optional:"" name:"side" help:"OLD and NEW, each a git revision or a directory of generated files, by default HEAD and the working tree; or A..B, or A...B for the merge base. Add DIR/... for every config beneath DIR."`
	Format string   `enum:"text,markdown,html,json" default:"text" help:"One of text, markdown, html and json."`
	Limit  int      `default:"50" help:"Most lines for a table, except in json; 0 for all, and in full."`
}

func (*diffCommand) Help() string {
	return `Reads generated files only, and builds and runs nothing. Exits 1 if anything differs.

Examples:

	answertable diff
	answertable diff main HEAD --format markdown
	answertable diff main...HEAD ./... --format html > tables.html
	answertable diff old/tables new/tables`
}

// Validate is called by kong.
func (c *diffCommand) Validate() error {
	if c.Limit < 0 {
		return errors.New("--limit cannot be negative")
	}
	return nil
}

func (c *diffCommand) Run(env *environment) error {
	diffs, err := c.compare(env)
	if err != nil {
		return err
	}
	switch c.Format {
	case "html":
		report.DiffHTML(env.stdout, diffs, c.Limit)
	case "json":
		report.DiffJSON(env.stdout, diffs)
	case "markdown":
		report.DiffMarkdown(env.stdout, diffs, c.Limit)
	default:
		report.DiffText(env.stdout, diffs, c.Limit)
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
