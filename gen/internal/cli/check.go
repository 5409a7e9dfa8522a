package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/generate"
	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/solve"
)

type checkCommand struct{ Solving }

func (*checkCommand) Help() string {
	return `Exits 1 if a generated file is stale, missing, edited or orphaned. The cache is never used.

Example, as a step in CI:

	go tool answertable check`
}

const checkLimit = 50 // entries shown for a table

func (c *checkCommand) Run(env *environment) error {
	return c.solve(env, solve.Options{}, func(result *generate.Result) error {
		wrong := len(result.Orphans)
		for _, t := range result.Tables {
			stale, err := firstStale(result.Dir, t)
			if err != nil {
				return err
			}
			if stale == nil {
				if !c.Quiet {
					fmt.Fprintf(env.stdout, "%s; up to date\n", summarize(t))
				}
				continue
			}
			wrong++
			verdict, diffs := diagnose(result.Dir, t, *stale)
			fmt.Fprintf(env.stdout, "%s: %s\n", displayPath(result, stale.Name), report.Printable(verdict))
			report.DiffText(env.stdout, diffs, checkLimit)
		}
		for _, orphan := range result.Orphans {
			fmt.Fprintf(env.stdout, "%s: orphaned; no table in the config has it\n", displayPath(result, orphan))
		}
		if wrong == 0 {
			return nil
		}
		fmt.Fprintf(env.stdout, "To mend %s, run: %s\n", report.Count(wrong, "file", "files"), c.remedy(env, result.UsesCache))
		return errDifferent
	})
}

// firstStale returns nil if all the table's files are as they should be.
func firstStale(dir outdir.Dir, t *generate.Generated) (*format.File, error) {
	for _, file := range t.Files {
		if holds, err := dir.Holds(file); err != nil || !holds {
			return &file, err
		}
	}
	return nil, nil
}

// diagnose tells how a file differs from what it should be.
func diagnose(dir outdir.Dir, t *generate.Generated, stale format.File) (verdict string, diffs []*diff.Table) {
	content, err := format.ReadFile(os.DirFS(dir.Path), stale.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return "missing; table " + t.Name + " has no file", nil
	}
	found, err := format.Read(os.DirFS(dir.Path), t.Files[0].Name)
	if err != nil {
		return "edited or damaged; " + err.Error(), nil
	}
	if d := diff.Tables(t.Name, found, t.Table); d != nil {
		return "stale or edited; from the file to a fresh solve:", []*diff.Table{d}
	}
	if stale.Name != t.Files[0].Name {
		return "stale after a change of settings; the answers are right", nil
	}
	line, has, wants := firstDifference(content, stale.Content)
	return fmt.Sprintf("edited, or stale after a change of settings; the answers are right, but line %d differs:\n  has:  %.200s\n  want: %.200s", line, has, wants), nil
}

// firstDifference finds the first line that differs, whatever its ending.
func firstDifference(a, b []byte) (number int, lineA, lineB []byte) {
	for number = 1; ; number++ {
		lineA, a, _ = bytes.Cut(a, []byte("\n"))
		lineB, b, _ = bytes.Cut(b, []byte("\n"))
		if lineA = bytes.TrimSuffix(lineA, []byte("\r")); !bytes.Equal(lineA, lineB) || len(a)+len(b) == 0 {
			return number, lineA, lineB
		}
	}
}

func (c *checkCommand) remedy(env *environment, usesCache bool) string {
	words := append([]string{invocation(), "generate"}, c.Tables...)
	if env.configFlag != "" {
		words = append(words, "--config", shellWord(env.configFlag))
	}
	if usesCache { // it may hold the stale answers, from a file that a solver reads
		words = append(words, "--no-cache")
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w./:@+-]+$`)

func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(report.Printable(word), "'", `'\''`) + "'"
}

// invocation is how the user runs answertable: as its name, if that finds it.
func invocation() string {
	if _, err := exec.LookPath("answertable"); err != nil {
		return "go tool answertable"
	}
	return "answertable"
}
