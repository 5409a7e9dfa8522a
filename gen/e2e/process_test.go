//go:build unix

package e2e

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func names(t *testing.T, dir string) []string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

const stallingSolver = `package m

import (
	"os"
	"time"
)

func stall(when string) {
	if os.Getenv("STALL") == when {
		println("stalled")
		time.Sleep(time.Hour)
	}
}

func init() { stall("init") }

func solve(n int) int {
	if n == 7 {
		stall("solver")
	}
	println("called")
	return n
}
`

func TestSignals(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, stall string
		signal      syscall.Signal
		group       bool // as a terminal sends it
		exit        int
		callsAfter  int
	}{
		{"Ctrl-C", "solver", syscall.SIGINT, true, 2, 3},
		{"SIGTERM", "solver", syscall.SIGTERM, false, 2, 3},
		{"SIGKILL", "solver", syscall.SIGKILL, false, -1, 10},
		{"SIGTERM in init", "init", syscall.SIGTERM, false, 2, 10},
		{"SIGKILL in init", "init", syscall.SIGKILL, false, -1, 10},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if c.name == "SIGKILL in init" && runtime.GOOS != "linux" {
				t.Skip("only Linux can tie a process to its parent")
			}
			dir := newModule(t, map[string]string{
				"m.go":             stallingSolver,
				"answertable.toml": `tables.t = { solver = "solve", inputs.n = "0..9", cache = true }`,
			})
			temp := t.TempDir()
			environ := []string{"TMPDIR=" + temp, "GOTMPDIR=", "ANSWERTABLE_CACHE=" + t.TempDir()}
			before := names(t, dir)

			cmd := exec.Command("answertable")
			cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Setpgid: true}
			cmd.Env = slices.Concat(cmd.Environ(), environ, []string{"STALL=" + c.stall})
			stderr := start(t, cmd, cmd.StderrPipe)
			for line := ""; line != "stalled\n"; {
				var err error
				if line, err = stderr.ReadString('\n'); err != nil {
					t.Fatalf("the solver never stalled: %v", err)
				}
			}
			target := cmd.Process.Pid
			if c.group {
				target = -target
			}
			if err := syscall.Kill(target, c.signal); err != nil {
				t.Fatal(err)
			}
			// The solver shares this pipe, so its end proves that no solver is left.
			rest, _ := io.ReadAll(stderr)
			if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != c.exit || c.exit == 2 && !bytes.Contains(rest, []byte("interrupted")) {
				t.Errorf("got %v and %q, want exit code %d", cmd.ProcessState, rest, c.exit)
			}
			if now := names(t, dir); !slices.Equal(now, before) {
				t.Errorf("the module now holds %v", now)
			}

			if calls := strings.Count(runWith(t, dir, environ, "answertable"), "called"); calls != c.callsAfter {
				t.Errorf("the next run made %d calls, want %d", calls, c.callsAfter)
			}
			if litter := names(t, temp); litter != nil {
				t.Errorf("litter: %v", litter)
			}
		})
	}
}

func start(t *testing.T, cmd *exec.Cmd, pipe func() (io.ReadCloser, error)) *bufio.Reader {
	t.Helper()
	reader, err := pipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	return bufio.NewReader(reader)
}

func TestRunsAtOnce(t *testing.T) {
	t.Parallel()
	dir := newModule(t, map[string]string{
		"answertable.toml": "output = 'out'\ntables.A.solver = 'math/bits.Reverse16'\ntables.B.solver = 'math/bits.Len16'",
	})
	var runs []*exec.Cmd
	for range 4 {
		cmd := exec.Command("answertable")
		cmd.Dir, cmd.Stderr = dir, new(bytes.Buffer)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		runs = append(runs, cmd)
	}
	for _, cmd := range runs {
		if err := cmd.Wait(); err != nil {
			t.Errorf("%v: %s", err, cmd.Stderr)
		}
	}
	run(t, dir, "answertable", "check")
	if got := names(t, filepath.Join(dir, "out")); !slices.Equal(got, []string{"a_gen.go", "b_gen.go"}) {
		t.Errorf("the output holds %v", got)
	}
}

func TestLargeTableInReview(t *testing.T) {
	t.Parallel()
	dir := newModule(t, map[string]string{
		"lib/lib.go": `package lib
			type T struct{ Low, High uint8 }
			func Old(n int) T { return T{uint8(n * n >> 5), uint8(n % 3)} }
			func New(n int) T { t := Old(n); if n == 654321 { t.High = 9 }; return t }`,
		"old.toml": "output = 'old'\ntables.T = { solver = './lib.Old', inputs.n = '1..1000000' }",
		"new.toml": "output = 'new'\ntables.T = { solver = './lib.New', inputs.n = '1..1000000' }",
	})
	run(t, dir, "answertable", "--config", "old.toml")
	run(t, dir, "answertable", "--config", "new.toml")
	if err := os.WriteFile(filepath.Join(dir, "new/broken.go"), []byte("not Go"), 0o666); err != nil {
		t.Fatal(err)
	}
	withoutGo := func(args ...string) *exec.Cmd {
		cmd := exec.Command("answertable", args...)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), "PATH=")
		return cmd
	}

	diff := withoutGo("diff", "old", "new")
	output, _ := diff.CombinedOutput()
	if want := "T: 1 changed, 0 added, 0 removed\n  T(n=654321).High: 0 -> 9\n"; string(output) != want || diff.ProcessState.ExitCode() != 1 {
		t.Errorf("diff printed %q with %v, want %q", output, diff.ProcessState, want)
	}

	generate := withoutGo("--config", "old.toml")
	output, _ = generate.CombinedOutput()
	if !bytes.Contains(output, []byte("install Go")) || generate.ProcessState.ExitCode() != 2 {
		t.Errorf("generate printed %q with %v", output, generate.ProcessState)
	}

	// As with head, the reader leaves after one line.
	show, stderr := withoutGo("show", "new/t_gen.go"), new(bytes.Buffer)
	show.Stderr = stderr
	var pipe io.ReadCloser
	first, _ := start(t, show, func() (_ io.ReadCloser, err error) { pipe, err = show.StdoutPipe(); return pipe, err }).ReadString('\n')
	_ = pipe.Close()
	if err := show.Wait(); err != nil || stderr.Len() > 0 || first != "T(n=1) = {Low: 0, High: 1}\n" {
		t.Errorf("show printed %q and %q with %v", first, stderr, err)
	}
}

func TestCtrlCLeavesNoOutputBehind(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	pipe := filepath.Join(dir, "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	write(t, dir, "report.txt", "old")
	cmd := exec.Command("answertable", "show", "--textconv", "pipe", "-o", "report.txt")
	cmd.Dir = dir
	stderr := start(t, cmd, cmd.StderrPipe)
	held, err := os.OpenFile(pipe, os.O_WRONLY, 0) // which waits until the command reads it
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}

	said, _ := io.ReadAll(stderr)
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 2 || !bytes.Contains(said, []byte("interrupted")) {
		t.Errorf("got %v and %q", cmd.ProcessState, said)
	}
	if left := names(t, dir); !slices.Equal(left, []string{"pipe", "report.txt"}) || contents(t, dir, nil)["report.txt"] != "old" {
		t.Errorf("the directory holds %v", left)
	}
}
