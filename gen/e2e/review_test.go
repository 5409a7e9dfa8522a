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
	if !isFull {
		t.Skip("it solves whole searches")
	}
	t.Parallel()
	page, err := os.ReadFile("../../docs/review.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)## A large change.*?```diff\n-(.*?\n)\\+(.*?\n)```.*?```console\n\\$ answertable (.*?)\n(.*?)\\.\\.\\.\n```")
	match := blocks.FindStringSubmatch(string(page))
	if match == nil {
		t.Fatal("the page lacks the change or its summary")
	}
	removed, added, command, want := match[1], match[2], match[3], match[4]

	files := contents(t, "../examples/krk", nil)
	files["go.mod"] = "module m\n\ngo 1.24\n"
	files["old/mate_gen.go"], files["old/mate_gen.bin"] = files["mate_gen.go"], files["mate_gen.bin"]
	files["rules.go"] = strings.Replace(files["rules.go"], removed, added, 1)
	dir := newModule(t, files)
	run(t, dir, "answertable")
	diff := exec.Command("answertable", append(strings.Fields(command), "old", ".")...)
	diff.Dir = dir
	if got, _ := diff.CombinedOutput(); !strings.HasPrefix(string(got), want) {
		t.Errorf("diff prints\n%s", got)
	}
}
