package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/generate"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/solve"
)

type generateCommand struct {
	Solving
	NoCache bool `help:"Solve the tables with cache = true too."`
}

func (*generateCommand) Help() string {
	return `If any table fails, no file changes. With no table named, files whose table has left the config are removed.

Examples:

	answertable generate
	answertable ./...
	answertable generate NimPosition --timeout 30s`
}

func (c *generateCommand) Run(env *environment) error {
	options := generate.Options{Options: solve.Options{ReadCache: !c.NoCache, WriteCache: true}}
	return c.solve(env, options, func(results []*generate.Result, _ []string) error {
		for _, result := range results {
			if err := c.write(env, result); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *generateCommand) write(env *environment, result *generate.Result) error {
	changed, err := result.Dir.Replace(result.Changes())
	if err != nil {
		return err
	}
	if name := pendingInGoGenerate(result); name != "" {
		env.warn(fmt.Sprintf("go generate listed %s before it was removed, and may now fail to open it; "+
			"a second run passes", displayPath(result, name)))
	}
	if c.Quiet {
		return nil
	}
	for _, t := range result.Tables {
		outcome := "unchanged" + c.place(result)
		if slices.ContainsFunc(t.Files, func(file format.File) bool { return slices.Contains(changed, file.Name) }) {
			outcome = "wrote " + displayPath(result, t.Files[0].Name)
		}
		fmt.Fprintf(env.stdout, "%s; %s\n", summarize(t), outcome)
	}
	for _, orphan := range result.Orphans {
		fmt.Fprintf(env.stdout, "removed %s, which no table has now\n", displayPath(result, orphan))
	}
	return nil
}

// pendingInGoGenerate returns a removed Go file that go generate, if that is what runs us, may
// have yet to read. It is "" if there is none.
func pendingInGoGenerate(result *generate.Result) string {
	current := os.Getenv("GOFILE")
	if current == "" {
		return ""
	}
	here, _ := config.RealDir(".")
	for _, orphan := range result.Orphans {
		isRead := result.Dir.Path == here && orphan < current // it goes through a package's files by name
		if filepath.Ext(orphan) == ".go" && !isRead {
			return orphan
		}
	}
	return ""
}

func displayPath(result *generate.Result, name string) string {
	return report.Printable(config.ShortPath(filepath.Join(result.Dir.Path, name)))
}
