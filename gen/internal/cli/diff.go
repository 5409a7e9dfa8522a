package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"example.com/answertable/gen/internal/review/compare"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/table"
)

type diffCommand struct {
	Sides   []string `arg:"" optional:"" name:"side" help:"OLD and NEW, each a git revision or a directory of generated files, by default HEAD and the working tree; or A..B, or A...B for the merge base. Add DIR/... for every config beneath DIR. A table may follow, with inputs as for show."`
	Format  string   `enum:"text,markdown,html,json" default:"text" help:"One of text, markdown, html and json."`
	Limit   int      `default:"50" help:"Most lines for a table, except in json; 0 for all, and in full."`
	Summary bool     `help:"Print a summary of each field in place of the entries."`
	Output
}

func (*diffCommand) Help() string {
	return `Reads generated files only, and builds and runs nothing. Exits 1 if anything differs.

Examples:

	answertable diff
	answertable diff --summary
	answertable diff Mate rook=27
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
	if isWanted && (format == "json" || format == "csv" || format == "npy") {
		return fmt.Errorf("--summary is for people, and %s has every entry; leave one of the two out", format)
	}
	return nil
}

func (c *diffCommand) Run(env *environment) error { return c.redirect(env, c.diff) }

func (c *diffCommand) diff(env *environment) error {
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
	dirs, args, err := env.splitPatterns(c.Sides)
	if err != nil {
		return nil, err
	}
	between := func(sides []string, name string) ([]*diff.Table, error) {
		if dirs != nil {
			return compare.All(dirs, sides, name)
		}
		return compare.One(sides, name, env.validConfig, env.warn)
	}
	inRepository := filepath.Dir(env.configFlag)
	if dirs != nil && isDirectory(dirs[0]) {
		inRepository = dirs[0]
	}
	sides, selection := compare.Split(args, inRepository)
	if selection == nil {
		return between(sides, "")
	}
	diffs, err := between(sides, selection[0])
	if err != nil && len(args) <= 2 && !env.hasTable(selection[0]) { // it may be a misspelt side
		_, asSide := between(args, "")
		if errors.Is(err, compare.ErrNoTable) {
			return nil, errors.Join(asSide, err)
		}
		return nil, cmp.Or(asSide, err)
	}
	if err != nil || len(selection) == 1 {
		return diffs, err
	}
	return partsOf(diffs, selection[1:])
}

func (env *environment) hasTable(name string) bool {
	cfg, err := env.findConfig()
	return err == nil && cfg.CheckTable(name) == nil
}

// partsOf narrows differences to the entries that some arguments select. Those must fit one side at least.
func partsOf(diffs []*diff.Table, args []string) (parts []*diff.Table, err error) {
	for _, d := range diffs {
		wantsOld, oldErr := wantedIn(d.Old, args)
		wantsNew, newErr := wantedIn(d.New, args)
		if (d.Old == nil || oldErr != nil) && (d.New == nil || newErr != nil) {
			return nil, fmt.Errorf("table %s: %w", d.Name, cmp.Or(newErr, oldErr))
		}
		if part := d.Within(wantsOld, wantsNew); part != nil {
			parts = append(parts, part)
		}
	}
	return parts, nil
}

// wantedIn returns a test of a side's entries. That wants none of a side that is missing, or after an error.
func wantedIn(t *table.Table, args []string) (func(entry int) bool, error) {
	none := func(int) bool { return false }
	if t == nil {
		return none, nil
	}
	q, err := parseQuery(t, args)
	if err != nil {
		return none, err
	}
	return q.selects, nil
}
