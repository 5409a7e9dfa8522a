package cli

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/generate"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/table/naming"
)

type checkCommand struct {
	Solving
	Quick bool `help:"Judge a table with cache = true by the stamp in its file, and do not solve it."`
}

func (*checkCommand) Help() string {
	return `Exits 1 if a generated file is stale, missing, edited or orphaned.
Without --quick, it solves every table afresh.

Examples, as a step in CI:

	answertable check ./...
	go tool answertable check --quick`
}

func (c *checkCommand) Run(env *environment) error {
	return c.solve(env, generate.Options{Quick: c.Quick}, func(results []*generate.Result, unclaimed []string) error {
		return c.reportAll(env, results, unclaimed)
	})
}

// reportAll prints a verdict on each file, and then the command that mends the wrong ones.
func (c *checkCommand) reportAll(env *environment, results []*generate.Result, unclaimed []string) error {
	wrong, beyondRemedy := 0, 0
	usesCache := false
	reported := map[string]bool{}
	for _, result := range results {
		stale, err := c.report(env, result)
		if err != nil {
			return err
		}
		wrong += stale
		beyondRemedy += reportBeyondRemedy(env, result)
		for _, stray := range result.Strays {
			unclaimed = append(unclaimed, filepath.Join(result.Dir.Path, stray))
		}
		usesCache = usesCache || result.UsesCache
		for _, file := range result.Changes() {
			reported[filepath.Join(result.Dir.Path, file.Name)] = true
		}
	}
	var commands []string
	if wrong > 0 {
		commands = append(commands, c.remedy(env, usesCache))
	}
	// generate leaves these alone, since they may have been copied here, or their config may be out of sight.
	for _, path := range unclaimed {
		if reported[path] {
			continue
		}
		reported[path] = true
		path = config.ShortPath(path)
		fmt.Fprintf(env.stdout, "%s: unclaimed; the config that generated it is gone, or writes elsewhere\n",
			report.Printable(path))
		commands = append(commands, "rm "+report.ShellWord(path))
		wrong++
	}
	if wrong > 0 {
		files := report.Count(wrong, "file", "files")
		fmt.Fprintf(env.stdout, "To mend %s, run: %s\n", files, strings.Join(commands, " && "))
	}
	if wrong+beyondRemedy > 0 {
		return errDifferent
	}
	return nil
}

// reportBeyondRemedy prints a verdict on each wrong file that generate cannot mend here, and counts them.
func reportBeyondRemedy(env *environment, result *generate.Result) (wrong int) {
	for _, t := range result.LeftAlone {
		if err := t.Check(); err != nil {
			wrong++
			verdict := report.Printable(err.Error() + "\n  it is left alone: " + t.Why)
			fmt.Fprintf(env.stdout, "%s: %s\n", displayPath(result, naming.File(t.Settings.Name)), verdict)
		}
	}
	for _, t := range result.Tables {
		if t.IsLostInGit {
			wrong++
			fmt.Fprintf(env.stdout, "%s: git would damage it or leave it out; do as the warning above says\n",
				displayPath(result, t.Files[1].Name))
		}
	}
	return wrong
}

const unicodeNote = `  note: the solver uses package unicode, which has Unicode %s in this toolchain. If the file
  comes from a Go release with another version, that is the cause: pin GOTOOLCHAIN to that
  release, or regenerate to adopt this one
`

const repeatNote = `  note: if answers still differ right after generate, they are not repeatable: make them depend on
  nothing that changes between runs, such as the order of a map, the time or a random seed
`

// report prints a verdict on each file of one config, and counts the wrong ones.
func (c *checkCommand) report(env *environment, result *generate.Result) (wrong int, err error) {
	for _, t := range result.Tables {
		stale, err := firstStale(result.Dir, t)
		switch {
		case err != nil:
			return 0, err
		case stale != nil:
			wrong++
			verdict, diffs := diagnose(result.Dir, t, *stale)
			fmt.Fprintf(env.stdout, "%s: %s\n", displayPath(result, stale.Name), report.Printable(verdict))
			report.DiffText(env.stdout, diffs, report.Detail{Limit: report.DefaultLimit})
			if t.Unicode != "" && diffs != nil {
				fmt.Fprintf(env.stdout, unicodeNote, t.Unicode)
			}
			if diffs != nil && diffs[0].Count(diff.Changed) > 0 {
				fmt.Fprint(env.stdout, repeatNote)
			}
		case !c.Quiet:
			fmt.Fprintf(env.stdout, "%s; up to date%s\n", summarize(t), c.place(result))
		}
	}
	for _, stale := range result.Stale {
		path := displayPath(result, naming.File(stale.Table))
		fmt.Fprintf(env.stdout, "%s: %s\n", path, report.Printable(stale.Error()))
	}
	for _, orphan := range result.Orphans {
		fmt.Fprintf(env.stdout, "%s: orphaned; no table in the config has it\n", displayPath(result, orphan))
	}
	return wrong + len(result.Stale) + len(result.Orphans), nil
}

func (c *checkCommand) remedy(env *environment, usesCache bool) string {
	words := slices.Concat([]string{"generate"}, c.Tables)
	if env.configFlag != "" {
		words = append(words, "--config", env.configFlag)
	}
	if usesCache { // it may hold the stale answers, from a file that a solver reads
		words = append(words, "--no-cache")
	}
	return report.ShellLine(invocation(), words...)
}

// invocation is a command that runs answertable here: its name, if that finds it,
// or else go tool, if the module has it.
func invocation() string {
	if _, err := exec.LookPath("answertable"); err == nil {
		return "answertable"
	}
	if tools, _ := exec.Command("go", "tool").Output(); bytes.Contains(tools, []byte("/answertable")) {
		return "go tool answertable"
	}
	return report.ShellWord(os.Args[0])
}
