package e2e

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/answertable/gen/internal/cli"
)

// TestMain puts this test binary on PATH as answertable.
func TestMain(m *testing.M) {
	if slices.Contains(os.Args[1:], "-test.short=true") {
		return // every test here runs the compiler
	}
	if isCommand := strings.HasPrefix(filepath.Base(os.Args[0]), "answertable"); !isCommand {
		saveTime()
	}
	testscript.Main(m, map[string]func(){
		"answertable": func() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) },
	})
}

// With -trimpath, what one test's module has compiled serves every other's, and the driver is
// compiled once. Short-lived tools gain a fifth from collecting less garbage.
var quickEnviron = []string{"GOFLAGS=-buildvcs=false -trimpath", "GOGC=400"}

// usualEnviron undoes that, for a test of what users get.
var usualEnviron = []string{"GOFLAGS=-buildvcs=false", "GOGC="}

// saveTime gives every command that a test starts the quickEnviron.
func saveTime() {
	for _, setting := range quickEnviron {
		name, value, _ := strings.Cut(setting, "=")
		_ = os.Setenv(name, value) // the name is valid
	}
}

// isFull adds the slow checks: for other platforms, under the race detector, at the limits
// of memory, and with more random cases. .ci/run sets it.
var isFull = os.Getenv("FULL") != ""

// cases is the size of a random test.
func cases(usual, inFull int) int {
	if isFull {
		return inFull
	}
	return usual
}

const goMod = "module m\n\ngo 1.21\n"

// TestScripts runs each file in testdata/script in a module of its own, which is
// called m and has a go 1.21 line unless the script brings a go.mod.
func TestScripts(t *testing.T) {
	environ := goEnviron(t)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, environ...)
			// A script's temporary directory is inside its module. With -trimpath its name would
			// get into the solver's program, and empty the cache each time.
			if strings.Contains(filepath.Base(env.WorkDir), "cache") {
				env.Vars = append(env.Vars, usualEnviron...)
			}
			env.Setenv("REPO", repoRoot(t))
			env.Setenv("ANSWERTABLE_CACHE", filepath.Join(env.WorkDir, ".cache"))
			if _, err := os.Stat(filepath.Join(env.WorkDir, "go.mod")); err == nil {
				return nil
			}
			return os.WriteFile(filepath.Join(env.WorkDir, "go.mod"), []byte(goMod), 0o666)
		},
		Condition: func(name string) (bool, error) {
			if name != "full" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return isFull, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": cmdExits, "replace": cmdReplace, "remember": cmdRemember, "untouched": cmdUntouched, "clean": cmdClean,
			"copyall": cmdCopyAll, "lines": cmdLines, "narrow": cmdNarrow, "smaller": cmdSmaller,
		},
	})
}

// goEnviron shares the caches, and keeps go and git off the network and away from
// the user's settings.
func goEnviron(t *testing.T) []string {
	t.Helper()
	environ := []string{
		"GOPROXY=off", "GOTOOLCHAIN=local",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		environ = append(environ, name+"="+strings.TrimSpace(run(t, ".", "go", "env", name)))
	}
	return append(environ, quickEnviron...)
}

func repoRoot(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// run returns the output of a command that must succeed.
func run(t *testing.T, dir string, command ...string) string {
	t.Helper()
	return runWith(t, dir, nil, command...)
}

func runWith(t *testing.T, dir string, environ []string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), environ...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%.6000s", command, err, output)
	}
	return string(output)
}

// architectures lists those to run programs as.
func architectures() []string {
	if isFull && runtime.GOOS == "linux" && runtime.GOARCH == "amd64" {
		return []string{"amd64", "386"}
	}
	return []string{runtime.GOARCH}
}

// newModule writes files, and a go.mod unless it is among them, to a new directory.
func newModule(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	files["go.mod"] = cmp.Or(files["go.mod"], goMod)
	for name, content := range files {
		write(t, dir, name, content)
	}
	return dir
}

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

// contents reads the files beneath dir, apart from those that skip names, if any.
func contents(t *testing.T, dir string, skip func(name string) bool) map[string]string {
	t.Helper()
	files, root := map[string]string{}, os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		switch skipped := skip != nil && skip(entry.Name()); {
		case skipped && entry.IsDir():
			return fs.SkipDir
		case skipped || !entry.Type().IsRegular():
			return nil
		}
		content, err := fs.ReadFile(root, path)
		files[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// exits CODE COMMAND... runs a command and checks its exit code.
func cmdExits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// replace FILE OLD NEW edits a file. In OLD and NEW, \n and \r are line ends.
func cmdReplace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r").Replace
	content := ts.ReadFile(args[0])
	if !strings.Contains(content, unescape(args[1])) {
		ts.Fatalf("%s lacks %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(content, unescape(args[1]), unescape(args[2]))), 0o666))
}

// remember notes every file in the script's directory, the temporary one included.
func cmdRemember(ts *testscript.TestScript, _ bool, _ []string) { ts.Setenv("REMEMBERED", listing(ts)) }

// untouched checks that no file came, went or was written since remember.
func cmdUntouched(ts *testscript.TestScript, _ bool, _ []string) {
	if before, now := ts.Getenv("REMEMBERED"), listing(ts); before != now {
		ts.Fatalf("files changed from\n%s\nto\n%s", before, now)
	}
}

func listing(ts *testscript.TestScript) string {
	var lines []string
	ts.Check(fs.WalkDir(os.DirFS(ts.Getenv("WORK")), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil && !entry.IsDir() {
			path = fmt.Sprint(path, " ", info.Size(), " ", info.ModTime().UnixNano())
		}
		lines = append(lines, path)
		return err
	}))
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// clean checks the module in the current directory with gofmt and go vet.
func cmdClean(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("go", "vet", "./..."))
	ts.Check(ts.Exec("gofmt", "-l", "."))
	if unformatted := ts.ReadFile("stdout"); strings.Contains(unformatted, "_gen.go") {
		ts.Fatalf("gofmt would change %s", unformatted)
	}
}

// lines FILE MOST checks that a file has no more lines than that.
func cmdLines(ts *testscript.TestScript, _ bool, args []string) {
	most, err := strconv.Atoi(args[1])
	ts.Check(err)
	if lines := strings.Count(ts.ReadFile(args[0]), "\n"); lines > most {
		ts.Fatalf("%s has %d lines", args[0], lines)
	}
}

// narrow FILE checks that a bufio.Scanner can read each of a file's lines.
func cmdNarrow(ts *testscript.TestScript, _ bool, args []string) {
	for line := range strings.Lines(ts.ReadFile(args[0])) {
		if len(line) >= bufio.MaxScanTokenSize {
			ts.Fatalf("%s has a line of %d bytes", args[0], len(line))
		}
	}
}

// smaller FILE OTHER checks that a file has fewer bytes than another.
func cmdSmaller(ts *testscript.TestScript, _ bool, args []string) {
	if size, other := len(ts.ReadFile(args[0])), len(ts.ReadFile(args[1])); size >= other {
		ts.Fatalf("%s has %d bytes, and %s has %d", args[0], size, args[1], other)
	}
}

// copyall DIR copies all that is in a directory to the current one.
func cmdCopyAll(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs("."), os.DirFS(args[0])))
}
