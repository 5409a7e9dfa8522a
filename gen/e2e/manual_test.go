package e2e

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// manual returns its pages, by their paths from the repository's root.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, name := range append(paths, "../../README.md", "../../CHANGELOG.md") {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		pages[strings.TrimPrefix(filepath.ToSlash(name), "../../")] = string(content)
	}
	return pages
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages := manual(t)
	link := regexp.MustCompile(`\]\(([^)#]*)(#[^)]*)?\)`)
	headings := regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation := regexp.MustCompile(`[^\w -]`)
	for name, page := range pages {
		for _, match := range link.FindAllStringSubmatch(page, -1) {
			target := path.Join(path.Dir(name), cmp.Or(match[1], path.Base(name)))
			anchors := []string{""}
			for _, title := range headings.FindAllStringSubmatch(pages[target], -1) {
				words := punctuation.ReplaceAllString(strings.ToLower(title[1]), "")
				anchors = append(anchors, "#"+strings.ReplaceAll(words, " ", "-"))
			}
			if _, err := os.Stat("../../" + target); err != nil || !slices.Contains(anchors, match[2]) {
				t.Errorf("%s has the broken link %s", name, match[0])
			}
		}
	}
}

func TestTheReferenceHasEveryFlag(t *testing.T) {
	t.Parallel()
	reference := manual(t)["docs/commands.md"]
	for _, command := range []string{"generate", "check", "diff", "show"} {
		usage := run(t, ".", "answertable", command, "--help")
		flags := regexp.MustCompile(`(?m)^ +(-\w)?,? +(--[\w-]+)`).FindAllStringSubmatch(usage, -1)
		if len(flags) < 4 {
			t.Fatalf("the usage of %s has too few flags:\n%s", command, usage)
		}
		for _, flag := range flags {
			if !strings.Contains(reference, "`"+flag[2]) && !strings.Contains(reference, "`"+cmp.Or(flag[1], flag[2])+" ") {
				t.Errorf("the reference lacks %s", flag[2])
			}
		}
	}
}

// The reference, the review page and the usage all show commands on the tables of the examples.
func TestTheCommandsOnExamplesWork(t *testing.T) {
	t.Parallel()
	examples := map[string]string{"Choose": "binomial", "Mate": "krk", "Best": "tictactoe"}
	pages := manual(t)
	text := pages["docs/commands.md"] + pages["docs/review.md"]
	text += run(t, ".", "answertable", "show", "--help") + run(t, ".", "answertable", "diff", "--help")

	commands := regexp.MustCompile("answertable (show|diff) (Choose|Mate|Best)([^#`\n]*)").FindAllStringSubmatch(text, -1)
	if len(commands) < 10 {
		t.Fatalf("found only %d commands", len(commands))
	}
	for _, match := range commands {
		command, table, rest := match[1], match[2], match[3]
		dir, err := filepath.Abs("../examples/" + examples[table])
		if err != nil {
			t.Fatal(err)
		}
		args := []string{"answertable", "--config", filepath.Join(dir, "answertable.toml"), command}
		if command == "diff" {
			args = append(args, dir, dir) // which needs no git
		}
		args = append(args, table)
		args = append(args, strings.Fields(strings.ReplaceAll(rest, "'", ""))...)
		run(t, t.TempDir(), args...)
	}
}
