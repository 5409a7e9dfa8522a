package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync"

	"example.com/answertable/gen/internal/diff"
	"example.com/answertable/gen/internal/report"
	"example.com/answertable/gen/internal/snapshot"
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
	// Parsing is most of the time, so the two sides are read at once.
	readNew := sync.OnceValues(func() (snapshot.Tables, error) { return env.readSide(c.New, "") })
	go func() {
		defer func() { _ = recover() }() // readNew panics again below, where Main reports it
		_, _ = readNew()
	}()
	before, oldErr := env.readSide(c.Old, "HEAD")
	after, newErr := readNew()
	if err := cmp.Or(oldErr, newErr); err != nil {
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

// readSide reads a directory or a revision. Where arg is empty, it reads the
// fallback revision, or the working tree if that is empty too.
func (env *environment) readSide(arg, fallback string) (snapshot.Tables, error) {
	if info, err := os.Stat(arg); err == nil && info.IsDir() {
		tables, err := snapshot.FromDir(arg)
		// A branch may share its name with a directory that holds no tables.
		if err == nil && len(tables) == 0 {
			if inRevision, err := env.readRevision(arg); err == nil {
				return inRevision, nil
			}
			env.printf("warning: the directory %s holds no generated file", arg)
		}
		return tables, err
	}
	if revision := cmp.Or(arg, fallback); revision != "" {
		return env.readRevision(revision)
	}
	cfg, err := env.validConfig()
	if err != nil {
		return nil, err
	}
	return snapshot.FromDir(cfg.Output)
}

func (env *environment) readRevision(name string) (snapshot.Tables, error) {
	cfg, err := env.findConfig()
	if err != nil {
		return nil, fmt.Errorf("%q is not a directory, and to read it as a git revision takes a config:\n%w", name, err)
	}
	if err := cfg.Problems.Err(); err != nil {
		return nil, err
	}
	return snapshot.FromRevision(cfg, name)
}
