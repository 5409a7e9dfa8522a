package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/generate"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/solve"
	"example.com/answertable/gen/internal/table"
)

type generateCommand struct {
	Solving
	NoCache bool `help:"Solve afresh, and refill the cache."`
}

func (*generateCommand) Help() string {
	return `If any table fails, no file changes. With no table named, files whose table has left the config are removed.

Examples:

	answertable generate
	answertable ./...
	answertable generate NimPosition --timeout 30s`
}

func (c *generateCommand) Run(env *environment) error {
	options := solve.Options{ReadCache: !c.NoCache, WriteCache: true}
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
	if err != nil || c.Quiet {
		return err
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

func summarize(file *generate.Generated) string {
	t := file.Table
	entries := report.Count(t.Domain.Len(), "entry", "entries")
	if file.Cached > 0 {
		entries += " (" + report.Count(file.Cached, "cached", "cached") + ")"
	}
	elapsed := file.Elapsed.Round(time.Millisecond)
	summary := fmt.Sprintf("%s: %s, %s, %s, %v", t.Name, entries, file.Layout, byteSize(file.Bytes), elapsed)
	if costs := lookupCosts(file); costs != nil {
		summary += "; a lookup " + strings.Join(costs, " and ")
	}
	return summary
}

// lookupCosts tells what makes a lookup dearer than indexing an array.
func lookupCosts(t *generate.Generated) (costs []string) {
	const inRegisters = 16 // bytes
	spared := ""
	if name := cmp.Or(t.API.NameOf(table.RefRole), t.API.NameOf(table.AtRole)); name != "" {
		spared = " (" + name + " does not)"
	}
	switch size := t.Answer.MinSize().Bytes; {
	case t.Answer.HasSlices() && t.Answer.Elem != nil && t.Answer.Elem.HasSlices() && !t.API.Ref:
		costs = append(costs, "allocates")
	case t.Answer.HasSlices():
		costs = append(costs, "allocates"+spared)
	case size > inRegisters:
		costs = append(costs, "copies "+byteSize(int(size))+spared)
	}
	if t.Loads > 1 {
		costs = append(costs, fmt.Sprintf("takes %d loads", t.Loads))
	}
	return costs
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
	return report.Printable(config.ShortPath(filepath.Join(result.Dir.Path, name)))
}
