package cli

import (
	"errors"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/report"
)

type diffCommand struct {
	Old    string `arg:"" optional:"" help:"A git revision, or a directory of generated files. By default, HEAD."`
	New    string `arg:"" optional:"" help:"The same. By default, the working tree."`
	Format string `enum:"text,markdown,json" default:"text" help:"One of text, markdown and json."`
	Limit  int    `default:"50" help:"Most entries for a table in text and markdown; 0 for all."`
}

func (*diffCommand) Help() string {
	return `Reads generated files only, and builds and runs nothing. Exits 1 if anything differs.

Examples:

	answertable diff
	answertable diff main HEAD --format markdown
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
	before, after, err := env.readSides(c.Old, c.New)
	if err != nil {
		return err
	}
	diffs := diff.Sets(before, after)
	switch c.Format {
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
