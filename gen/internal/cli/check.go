package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/answertable/gen/internal/decode"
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
		for _, file := range result.Tables {
			content, err := outdir.ReadFile(filepath.Join(result.Dir.Path, file.Name))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			if outdir.Same(content, file.Source) {
				if !c.Quiet {
					fmt.Fprintf(env.stdout, "%s; up to date\n", summarize(file))
				}
				continue
			}
			wrong++
			verdict, diffs := diagnose(content, file)
			fmt.Fprintf(env.stdout, "%s: %s\n", displayPath(result, file.Name), report.Printable(verdict))
			report.DiffText(env.stdout, diffs, checkLimit)
		}
		for _, orphan := range result.Orphans {
			fmt.Fprintf(env.stdout, "%s: orphaned; its table is no longer in the config\n", displayPath(result, orphan))
		}
		if wrong == 0 {
			return nil
		}
		fmt.Fprintf(env.stdout, "To mend %s, run: %s\n", report.Count(wrong, "file", "files"), c.remedy(env, result.UsesCache))
		return errDifferent
	})
}

// diagnose tells how a file's content differs from what it should be.
func diagnose(content []byte, file *generate.Generated) (verdict string, diffs []*diff.Table) {
	name := file.Table.Name
	if content == nil {
		return "missing; table " + name + " has no file", nil
	}
	found, err := decode.File(content)
	if err != nil {
		return "edited or damaged; " + err.Error(), nil
	}
	if d := diff.Tables(name, found, file.Table); d != nil {
		return "stale or edited; from the file to a fresh solve:", []*diff.Table{d}
	}
	line, has, wants := firstDifference(content, file.Source)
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
	words := append([]string{"answertable", "generate"}, c.Tables...)
	if env.configFlag != "" {
		words = append(words, "--config", shellWord(env.configFlag))
	}
	if usesCache { // it may hold the stale answers, from a file that a solver reads
		words = append(words, "--no-cache")
	}
	if runByGoTool() {
		words = append([]string{"go", "tool"}, words...)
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

// runByGoTool guesses from the executable's place, in the go command's build
// cache or its temporary directory, that answertable is not on PATH.
func runByGoTool() bool {
	dir := filepath.Dir(os.Args[0])
	return strings.HasSuffix(dir, "-d") || strings.Contains(dir, "go-build")
}
