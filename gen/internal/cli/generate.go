package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"example.com/answertable/gen/internal/generate"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/solve"
	"example.com/answertable/gen/internal/solve/gotool"
)

type generateCommand struct {
	Solving
	NoCache bool `help:"Solve afresh, and refill the cache."`
}

func (*generateCommand) Help() string {
	return `If any table fails, no file changes. With no table named, files whose table has left the config are removed.

Examples:

	answertable generate
	answertable generate NimPosition --timeout 30s`
}

func (c *generateCommand) Run(env *environment) error {
	return c.solve(env, solve.Options{ReadCache: !c.NoCache, WriteCache: true}, func(result *generate.Result) error {
		changed, err := result.Dir.Replace(result.Changes())
		if err != nil || c.Quiet {
			return err
		}
		for _, file := range result.Tables {
			outcome := "unchanged"
			if name := file.Files[0].Name; slices.Contains(changed, name) {
				outcome = "wrote " + displayPath(result, name)
			}
			fmt.Fprintf(env.stdout, "%s; %s\n", summarize(file), outcome)
		}
		for _, orphan := range result.Orphans {
			fmt.Fprintf(env.stdout, "removed %s, whose table is gone\n", displayPath(result, orphan))
		}
		return nil
	})
}

func summarize(file *generate.Generated) string {
	t := file.Table
	entries := report.Count(t.Domain.Len(), "entry", "entries")
	if file.Cached > 0 {
		entries += " (" + report.Count(file.Cached, "cached", "cached") + ")"
	}
	return fmt.Sprintf("%s: %s, %s, %s, %v", t.Name, entries, file.Layout, byteSize(file.Bytes), file.Elapsed.Round(time.Millisecond))
}

func byteSize(n int) string {
	switch {
	case n < 1<<10:
		return fmt.Sprintf("%d B", n)
	case n < 1<<20:
		return fmt.Sprintf("%.1f KiB", float64(n)/(1<<10))
	default:
		return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
	}
}

func displayPath(result *generate.Result, name string) string {
	return report.Printable(gotool.ShortPath(filepath.Join(result.Dir.Path, name)))
}
