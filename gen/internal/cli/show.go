package cli

import (
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/review/snapshot"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

type showCommand struct {
	Table    string   `arg:"" help:"A table from the config, or the path of a generated file."`
	Inputs   []string `arg:"" optional:"" name:"input" help:"One for each input: a Go literal, or name=literal."`
	Format   string   `enum:"text,json,csv" default:"text" help:"One of text, json and csv."`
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
	start, end := 0, t.Domain.Len()
	if len(c.Inputs) > 0 {
		if start, err = parseEntry(t, c.Inputs); err != nil {
			return fmt.Errorf("table %s: %w", t.Name, err)
		}
		end = start + 1
	}
	switch c.Format {
	case "json":
		report.ShowJSON(env.stdout, t, start, end)
	case "csv":
		report.ShowCSV(env.stdout, t, start, end)
	default:
		report.ShowText(env.stdout, t, start, end)
	}
	return nil
}

// textconv passes other files through, since a failure would abort git log -p.
func (c *showCommand) textconv(env *environment) error {
	if len(c.Inputs) > 0 || c.Format != "text" {
		return errors.New("--textconv takes one file, with no inputs and no --format")
	}
	content, err := os.ReadFile(c.Table)
	if err != nil {
		return err
	}
	if t, err := format.Decode(content); err == nil {
		report.ShowText(env.stdout, t, 0, t.Domain.Len())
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
	path := gotool.ShortPath(filepath.Join(cfg.Output, naming.File(c.Table)))
	t, err := snapshot.File(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("table %s has no file at %s; run answertable generate", c.Table, path)
	}
	return t, err
}

// parseEntry gives named arguments to their inputs, and the others, in order, to
// the inputs that are left.
func parseEntry(t *table.Table, args []string) (int, error) {
	inputs, domain := t.Inputs, t.Domain.Describe(t.Inputs)
	if len(args) != len(inputs) {
		return 0, fmt.Errorf("got %s; give none, or one for each of %s", report.Count(len(args), "input", "inputs"), domain)
	}
	names := make([]string, len(inputs))
	for i, in := range inputs {
		names[i] = in.Name
	}
	literals := map[string]string{}
	var unnamed []string
	for _, arg := range args {
		name, literal, named := strings.Cut(arg, "=")
		switch _, repeated := literals[name]; {
		case !named || !token.IsIdentifier(name): // such as '='
			unnamed = append(unnamed, arg)
		case !slices.Contains(names, name):
			return 0, fmt.Errorf("there is no input %q; %s", name, suggest.Remedy(name, names))
		case repeated:
			return 0, fmt.Errorf("input %s is given twice; give each once", name)
		default:
			literals[name] = literal
		}
	}
	key := make(table.Key, len(inputs))
	for i, in := range inputs {
		literal, named := literals[in.Name]
		if !named {
			literal, unnamed = unnamed[0], unnamed[1:]
		}
		var err error
		if key[i].Word, err = in.Type.Kind.Parse(literal); err != nil {
			return 0, fmt.Errorf("input %s: %w; the table has %s", in.Name, err, domain)
		}
		if r, _ := t.Domain.Range(i); !r.Contains(key[i].Word) {
			return 0, fmt.Errorf("%s=%s is out of range; the table has %s", in.Name, strings.TrimSpace(literal), domain)
		}
	}
	entry, _ := t.Domain.Find(key)
	return entry, nil
}
