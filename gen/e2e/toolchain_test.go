//go:build unix

package e2e

import (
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

func TestOneBuildServesAllTables(t *testing.T) {
	t.Parallel()
	dir := newModule(t, map[string]string{
		"m.go":              "package m\nfunc own(b bool) bool { return b }",
		"a/internal/x/x.go": "package x\nfunc deep(b bool) bool { return b }",
		"answertable.toml":  "tables.A.solver = 'math/bits.Len8'\ntables.B.solver = 'own'\ntables.C.solver = './a/internal/x.deep'",
	})
	runWith(t, dir, wrapGo(t, `echo "$1" >> calls; exec "$REAL_GO" "$@"`), "answertable")
	if calls := run(t, dir, "cat", "calls"); calls != "env\nlist\nrun\n" {
		t.Errorf("the go command was called for:\n%s", calls)
	}
}

// A toolchain from the future is played by a script that spoils the export data.
func TestToolchainTooNew(t *testing.T) {
	t.Parallel()
	dir := newModule(t, map[string]string{"answertable.toml": "output = 'out'\ntables.T.solver = 'math/bits.Len8'", "future.a": "!<arch>\nfuture"})
	environ := wrapGo(t, `"$REAL_GO" "$@" | sed -e 's|"Export": ".*"|"Export": "future.a"|' -e 's|"GOVERSION": ".*"|"GOVERSION": "go1.99.0"|'`)
	output := runWith(t, dir, environ, "sh", "-c", "answertable; echo exit $?")
	for _, want := range []string{"go1.99.0", "reinstall answertable", "exit 2"} {
		if !strings.Contains(output, want) {
			t.Errorf("the output lacks %q:\n%s", want, output)
		}
	}
	if strings.Contains(output, "has no function") {
		t.Errorf("the output blames the config:\n%s", output)
	}
}
