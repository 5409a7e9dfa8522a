package cli

import (
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/review/snapshot"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

type showCommand struct {
	Table    string   `arg:"" help:"A table from the config, or the path of a generated file."`
	Inputs   []string `arg:"" optional:"" name:"input" help:"One for each input: a value, a range such as 5..9, or *, perhaps after name=."`
	Format   string   `enum:"text,html,json,csv" default:"text" help:"One of text, html, json and csv."`
	Textconv bool     `help:"For git: print a file's entries, or the file itself if it holds no table."`
}

func (*showCommand) Help() string {
	return `Reads the generated file only, and builds and runs nothing.

Examples:

	answertable show NewspaperGame 7
	answertable show Binomial n=10 k=3
	answertable show tables/nim_position_gen.go --format csv
	git config diff.answertable.textconv "answertable show --textconv"`
}

func (c *showCommand) Run(env *environment) error {
	if c.Textconv {
		return c.textconv(env)
	}
	t, err := c.find(env)
	if err != nil {
		return err
	}
	entries := t.Entries()
	if len(c.Inputs) > 0 {
		if entries, err = selectEntries(t, c.Inputs); err != nil {
			return fmt.Errorf("table %s: %w", t.Name, err)
		}
	}
	switch c.Format {
	case "html":
		report.ShowHTML(env.stdout, t, entries)
	case "json":
		report.ShowJSON(env.stdout, t, entries)
	case "csv":
		report.ShowCSV(env.stdout, t, entries)
	default:
		report.ShowText(env.stdout, t, entries)
	}
	return nil
}

// textconv prints a file's entries for git. It passes other files through, since a
// failure would abort git log -p.
func (c *showCommand) textconv(env *environment) error {
	if len(c.Inputs) > 0 || c.Format != "text" {
		return errors.New("--textconv takes one file, with no inputs and no --format")
	}
	content, err := os.ReadFile(c.Table)
	if err != nil {
		return err
	}
	if t, err := format.Decode(content, nil); err == nil {
		report.ShowText(env.stdout, t, t.Entries())
	} else {
		_, _ = env.stdout.Write(content) // Flush tells
	}
	return nil
}

func (c *showCommand) find(env *environment) (*table.Table, error) {
	if t, err := snapshot.File(c.Table); err == nil || !token.IsIdentifier(c.Table) {
		return t, err
	}
	cfg, err := env.validConfig()
	if err != nil {
		return nil, err
	}
	if err := cfg.CheckTable(c.Table); err != nil {
		return nil, err
	}
	path := config.ShortPath(filepath.Join(cfg.Output, naming.File(c.Table)))
	t, err := snapshot.File(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("table %s has no file at %s; run answertable generate", c.Table, path)
	}
	return t, err
}
