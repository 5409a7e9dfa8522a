package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/review/compare"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/review/selection"
)

type diffCommand struct {
	Sides   []string `arg:"" optional:"" name:"side" help:"Name the old side and the new, each as a git revision or a directory. They are HEAD and the working tree by default. A..B names both, and A...B starts from their merge base. Add DIR/... for every config beneath DIR. A table may follow, with inputs as for show."`
	Format  string   `enum:"text,markdown,html,json" default:"text" help:"Write text, markdown, html or json."`
	Limit   int      `default:"50" help:"Print at most this many lines for each table, except in json. 0 prints all in full."`
	Summary bool     `help:"Print a summary of each field in place of the entries."`
	Output
}

func (*diffCommand) Help() string {
	return `Reads generated files only, and builds and runs nothing. Exits 1 if anything differs.

Examples:

	answertable diff
	answertable diff --summary
	answertable diff Mate rook=27
	answertable diff Best Square
	answertable diff main HEAD --format markdown
	answertable diff main...HEAD ./... --format html > tables.html
	answertable diff old/tables new/tables`
}

// Validate is called by kong.
func (c *diffCommand) Validate() error {
	if c.Limit < 0 {
		return errors.New("--limit cannot be negative; give a number of lines, or 0 for all")
	}
	return checkSummary(c.Summary, c.Format)
}

// checkSummary refuses a summary in a format that is not for people.
func checkSummary(isWanted bool, format string) error {
	if isWanted && (format == "json" || format == "csv" || format == "npy") {
		return fmt.Errorf("--summary does not go with --format %s, which has every entry; remove one of the two",
			format)
	}
	return nil
}

func (c *diffCommand) Run(env *environment) error { return c.redirect(env, c.diff) }

func (c *diffCommand) diff(env *environment) error {
	diffs, err := c.compare(env)
	if err != nil {
		return err
	}
	diffs = slices.DeleteFunc(diffs, (*diff.Comparison).IsEmpty)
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

// compare returns a comparison of each table that the arguments select.
func (c *diffCommand) compare(env *environment) ([]*diff.Comparison, error) {
	inRepository := filepath.Dir(env.configFlag)
	for _, arg := range c.Sides {
		if compare.IsPattern(arg) && isDirectory(compare.PatternDir(arg)) {
			inRepository = compare.PatternDir(arg)
			break
		}
	}
	args := compare.Split(c.Sides, inRepository)
	dirs, sides, err := env.splitPatterns(args.Sides)
	if err != nil {
		return nil, err
	}
	between := func(sides []string, name string) ([]*diff.Comparison, error) {
		if dirs != nil {
			return compare.All(dirs, sides, name)
		}
		return compare.One(sides, name, env.validConfig, env.warn)
	}

	diffs, err := between(sides, args.Table)
	mayBeMisspeltSide := args.Table != "" && len(sides)+len(args.Selection) < 2
	if err != nil && mayBeMisspeltSide && !env.hasTable(args.Table) {
		_, asSide := between(slices.Concat(sides, []string{args.Table}, args.Selection), "")
		if errors.Is(err, compare.ErrNoTable) {
			return nil, errors.Join(asSide, err)
		}
		return nil, cmp.Or(asSide, err)
	}
	if err != nil || args.Selection == nil {
		return diffs, err
	}
	return partsOf(diffs, args.Selection)
}

// partsOf narrows comparisons to what some arguments select. Several directories may have a table of
// the name, and the arguments must fit one.
func partsOf(diffs []*diff.Comparison, args []string) (parts []*diff.Comparison, misfit error) {
	for _, d := range diffs {
		part, err := selection.Changes(d, args)
		if err != nil {
			misfit = fmt.Errorf("table %s: %w", d.Name, err)
			continue
		}
		parts = append(parts, part)
	}
	if parts == nil {
		return nil, misfit
	}
	return parts, nil
}

func (env *environment) hasTable(name string) bool {
	cfg, err := env.findConfig()
	return err == nil && cfg.CheckTable(name) == nil
}
