package cli

import (
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/review/selection"
	"example.com/answertable/gen/internal/review/snapshot"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

type showCommand struct {
	Table    string   `arg:"" optional:"" help:"Name a table from the config, or a generated file. Without one, the tables are listed."`
	Inputs   []string `arg:"" optional:"" name:"input" help:"Give each input a value, a range such as 5..9, or *. Or name some, as in n=7. answer=VALUE selects by the answer."`
	Format   string   `enum:"text,html,json,csv,npy" default:"text" help:"Write text, html, json, csv or npy."`
	Summary  bool     `help:"Print a summary of each field in place of the entries."`
	Textconv bool     `help:"Print a file's entries for git diff, or the file itself if it holds no table."`
	Output
}

func (*showCommand) Help() string {
	return `Reads the generated file only, and builds and runs nothing.

Examples:

	answertable show NewspaperGame 7
	answertable show Choose n=10 k=3
	answertable show Choose answer=120
	answertable show Choose --summary
	answertable show Choose --format npy -o choose.npy
	answertable show tables/nim_position_gen.go --format csv
	git config diff.answertable.textconv "answertable show --textconv"`
}

// Validate is called by kong.
func (c *showCommand) Validate() error {
	isPlain := c.Format == "text" && !c.Summary
	if c.Textconv && (c.Table == "" || len(c.Inputs) > 0 || !isPlain) {
		return errors.New("--textconv takes one file, with no inputs, --format or --summary")
	}
	if c.Table == "" && !isPlain {
		return errors.New("--format and --summary need a table; run answertable show to list them")
	}
	return checkSummary(c.Summary, c.Format)
}

func (c *showCommand) Run(env *environment) error { return c.redirect(env, c.show) }

func (c *showCommand) show(env *environment) error {
	if c.Textconv {
		return c.textconv(env)
	}
	if c.Table == "" {
		return listTables(env)
	}
	t, err := c.find(env)
	if err != nil {
		return err
	}
	entries := t.Entries()
	var selected iter.Seq[int] // nil for all, which a summary reads several times quicker
	if len(c.Inputs) > 0 {
		selected, err = selectEntries(t, c.Inputs)
		if err != nil {
			return fmt.Errorf("table %s: %w", t.Name, err)
		}
		entries = selected
	}
	switch {
	case c.Format == "html":
		report.ShowHTML(env.stdout, t, selected, c.Summary)
	case c.Summary:
		report.ShowSummary(env.stdout, t, selected)
	case c.Format == "npy":
		return showNPY(env, t, selected)
	case c.Format == "json":
		report.ShowJSON(env.stdout, t, entries)
	case c.Format == "csv":
		report.ShowCSV(env.stdout, t, entries)
	default:
		report.ShowText(env.stdout, t, entries)
	}
	return nil
}

func selectEntries(t *table.Table, args []string) (iter.Seq[int], error) {
	s, err := selection.Parse(t, t, args)
	if err != nil {
		return nil, err
	}
	return s.Entries()
}

func showNPY(env *environment, t *table.Table, selected iter.Seq[int]) error {
	if err := report.CheckNPY(t); err != nil {
		return err
	}
	if env.isTerminal {
		return fmt.Errorf("npy is binary, and the output is a terminal; add -o %s.npy", t.Name)
	}
	headerBytes := report.ShowNPY(env.stdout, t, selected)
	if headerBytes > report.MaxNPYHeader {
		env.warn(fmt.Sprintf("the header has %d bytes, more than NumPy reads by default; "+
			"load the file with numpy.load(path, max_header_size=%[1]d)", headerBytes))
	}
	return nil
}

// textconv prints a file's entries for git. It passes other files through, since a
// failure would abort git log -p.
func (c *showCommand) textconv(env *environment) error {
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
	return readTable(cfg, c.Table)
}

// listTables prints a line for each of the config's tables.
func listTables(env *environment) error {
	cfg, err := env.validConfig()
	if err != nil {
		return err
	}
	unread := 0
	for _, settings := range cfg.Tables {
		t, err := readTable(cfg, settings.Name)
		if err != nil {
			fmt.Fprintf(env.stdout, "%s: %s\n", settings.Name, report.Printable(err.Error()))
			unread++
			continue
		}
		signature, _, _ := strings.Cut(strings.TrimPrefix(t.Signature(), "func"), "; type ")
		fmt.Fprintf(env.stdout, "%s%.200s: %s\n", t.Name, signature, report.Count(t.Domain.Len(), "entry", "entries"))
	}
	if unread > 0 {
		return fmt.Errorf("%s could not be read; the list tells why", report.Count(unread, "table", "tables"))
	}
	return nil
}

func readTable(cfg *config.Config, name string) (*table.Table, error) {
	path := config.ShortPath(filepath.Join(cfg.Output, naming.File(name)))
	t, err := snapshot.File(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("table %s has no file at %s; run answertable generate", name, path)
	}
	return t, err
}
