//go:build unix

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// wrapGo returns an environment in which go is a shell script around $REAL_GO.
func wrapGo(t *testing.T, script string) []string {
	t.Helper()
	realGo, err := exec.LookPath("go")
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	// A child writes it, since a file that this process had open might leak into a
	// parallel test's fork and be too busy to run.
	run(t, bin, "sh", "-c", `printf '#!/bin/sh\n%s\n' "$0" > go && chmod +x go`, script)
	return []string{"REAL_GO=" + realGo, "PATH=" + bin + ":" + os.Getenv("PATH")}
}

func TestOneBuildServesAllTablesOfAPackage(t *testing.T) {
	t.Parallel()
	code, config := "package m\n", ""
	for i := range cases(50, 1000) {
		code += fmt.Sprintf("func solve%d(b bool) int { return %[1]d }\n", i)
		config += fmt.Sprintf("tables.t%d.solver = 'solve%[1]d'\n", i)
	}
	dir := newModule(t, map[string]string{"m.go": code, "answertable.toml": config})
	runWith(t, dir, wrapGo(t, `echo "$1" >> calls; exec "$REAL_GO" "$@"`), "answertable")
	if calls := run(t, dir, "cat", "calls"); calls != "env\nlist\nrun\n" {
		t.Errorf("the go command was called for:\n%s", calls)
	}
}

func TestGoEnvRunsOnceForEachModule(t *testing.T) {
	t.Parallel()
	const config = "tables.T.solver = 'math/bits.Len8'"
	dir := newModule(t, map[string]string{
		"a/answertable.toml": config, "b/answertable.toml": config,
		"nested/go.mod": goMod, "nested/c/answertable.toml": config, "nested/d/answertable.toml": config,
	})
	runWith(t, dir, wrapGo(t, `echo "$1" >> '`+dir+`/calls'; exec "$REAL_GO" "$@"`), "answertable", "./...")
	if calls := run(t, dir, "cat", "calls"); strings.Count(calls, "env\n") != 2 {
		t.Errorf("the go command was called for:\n%s", calls)
	}
}

// The solver's type is edited between the reading of its source and the build.
func TestEditDuringARun(t *testing.T) {
	t.Parallel()
	dir := newModule(t, map[string]string{
		"m.go":             "package m\nfunc solve(b bool) int16 { return 1 }",
		"edited":           "package m\nfunc solve(b bool) [2]int8 { return [2]int8{0, 1} }",
		"answertable.toml": "tables.t = { solver = 'solve', cache = true }",
	})
	cache := "ANSWERTABLE_CACHE=" + t.TempDir()
	environ := append(wrapGo(t, `if [ "$1" = run ]; then cp edited m.go; fi; exec "$REAL_GO" "$@"`), cache)
	if output := runWith(t, dir, environ, "sh", "-c", "answertable; echo exit $?"); !strings.HasSuffix(output, "while answertable was running; run it again\nexit 2\n") {
		t.Errorf("the first run printed %s", output)
	}
	if output := runWith(t, dir, []string{cache}, "sh", "-ec", "answertable; answertable show t true"); !strings.HasSuffix(output, "= [0, 1]\n") {
		t.Errorf("the second run printed %s", output)
	}
}

func TestAnotherToolchainEmptiesTheCache(t *testing.T) {
	t.Parallel()
	other := os.Getenv("OTHER_GOTOOLCHAIN")
	if other == "" {
		t.Skip("set OTHER_GOTOOLCHAIN to a second toolchain, as .ci/run does")
	}
	dir := newModule(t, map[string]string{
		"m.go":             `package m; func solve(b bool) bool { println("called"); return b }`,
		"answertable.toml": "tables.t = { solver = 'solve', cache = true }",
	})
	cache := "ANSWERTABLE_CACHE=" + t.TempDir()
	for i, c := range []struct {
		toolchain string
		calls     int
	}{{"local", 2}, {"local", 0}, {other, 2}, {other, 0}} {
		output := runWith(t, dir, []string{cache, "GOTOOLCHAIN=" + c.toolchain}, "sh", "-c", "rm -f t_gen.go; answertable")
		if got := strings.Count(output, "called"); got != c.calls {
			t.Errorf("run %d, under %s, called the solver %d times, want %d", i, c.toolchain, got, c.calls)
		}
	}
	if output := runWith(t, dir, []string{"GOTOOLCHAIN=local"}, "answertable", "check", "--quick"); strings.Contains(output, "called") {
		t.Errorf("the stamp should be the same under both, and a quick check printed %s", output)
	}
}

// go tool exits 1 if it cannot build the command, which must not pass for a difference.
func TestRecipesFailWithoutTheCommand(t *testing.T) {
	t.Parallel()
	files := release(t)
	_, section, _ := strings.Cut(files["docs/review.md"], "## On a pull request")
	recipe := codeBlock.FindStringSubmatch(section)[2]
	dir := newModule(t, map[string]string{"Makefile": files["Makefile"]})
	for _, command := range []string{recipe, "make diff"} {
		for script, want := range map[string]string{`exit 1`: "failed", `case "$*" in *diff*) exit 1;; esac`: "passed"} {
			output := runWith(t, dir, wrapGo(t, script), "sh", "-c", `sh -c "$0" && echo passed || echo failed`, command)
			if !strings.HasSuffix(output, want+"\n") {
				t.Errorf("%s, where go is %q, should have %s:\n%s", command, script, want, output)
			}
		}
	}
}

// The disk is played by a go command that runs out of it.
func TestFullTemporaryDisk(t *testing.T) {
	t.Parallel()
	dir := newModule(t, map[string]string{"answertable.toml": "output = 'out'\ntables.T.solver = 'math/bits.Len8'"})
	environ := wrapGo(t, `if [ "$1" = run ]; then echo "link: write $GOTMPDIR/a.out: no space left on device" >&2; exit 1; fi; exec "$REAL_GO" "$@"`)
	if output := runWith(t, dir, environ, "sh", "-c", "answertable; echo exit $?"); !strings.HasSuffix(output, " is full; free some space there, or set GOTMPDIR to another\nexit 2\n") || strings.Contains(output, "compile") {
		t.Errorf("the output is:\n%s", output)
	}
}

// A real disk fills while a source is being saved, and has room again once that job's files are gone.
func TestDiskThatFillsDuringARead(t *testing.T) {
	t.Parallel()
	const script = `mount -t tmpfs -o size=24m none "$GOTMPDIR" && { answertable; echo exit $?; }`
	environ := []string{"GOTMPDIR=" + t.TempDir()}
	if exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "none", t.TempDir()).Run() != nil {
		t.Skip("needs a mount namespace of its own")
	}
	dir := newModule(t, map[string]string{
		"answertable.toml": "tables.T = { from = 'search', layout = 'embedded' }",
		"m.go":             "package m\nfunc search() []uint8 { return make([]uint8, 64<<20) }",
	})
	output := runWith(t, dir, environ, "unshare", "-rm", "sh", "-c", script)
	if !strings.HasPrefix(output, "answertable: the temporary directory ") || !strings.HasSuffix(output, "exit 2\n") {
		t.Errorf("the output is:\n%s", output)
	}
}

// A toolchain from the future is played by a script that spoils the export data.
func TestToolchainTooNew(t *testing.T) {
	t.Parallel()
	dir := newModule(t, map[string]string{"answertable.toml": "output = 'out'\ntables.T.solver = 'math/bits.Len8'", "future.a": "!<arch>\nfuture"})
	environ := wrapGo(t, `"$REAL_GO" "$@" | sed -e 's|"Export": ".*"|"Export": "future.a"|' -e 's|"GOVERSION": ".*"|"GOVERSION": "go1.99.0"|'`)
	output := runWith(t, dir, environ, "sh", "-c", "answertable; echo exit $?")
	for _, want := range []string{"go1.99.0", "reinstall answertable with GOTOOLCHAIN=go1.99.0", "exit 2"} {
		if !strings.Contains(output, want) {
			t.Errorf("the output lacks %q:\n%s", want, output)
		}
	}
	if strings.Contains(output, "has no function") || strings.Count(output, "reinstall") != 1 {
		t.Errorf("the output blames the config, or repeats itself:\n%s", output)
	}
}
