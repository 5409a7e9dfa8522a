package e2e

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestTheManualsSummary makes the change that review.md shows, and compares what diff then prints.
func TestTheManualsSummary(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/review.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)## A large change.*?```diff\n-(.*?\n)```.*?```console\n\\$ answertable (.*?)\n(.*?)```")
	match := blocks.FindStringSubmatch(string(page))
	if match == nil {
		t.Fatal("the page lacks the change or its summary")
	}
	removed, command, want := match[1], match[2], match[3]

	files := contents(t, "../examples/tictactoe", nil)
	files["go.mod"] = "module m\n\ngo 1.24\n"
	files["old/best_gen.go"] = files["best_gen.go"]
	files["tictactoe.go"] = strings.Replace(files["tictactoe.go"], removed, "", 1)
	dir := newModule(t, files)
	run(t, dir, "answertable")
	diff := exec.Command("answertable", append(strings.Fields(command), "old", ".")...)
	diff.Dir = dir
	if got, _ := diff.CombinedOutput(); string(got) != want {
		t.Errorf("diff prints\n%s", got)
	}
}
