// Package gotool lists and builds packages for the host, with overlays, so that
// nothing temporary is written into the user's module.
package gotool

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/scratch"
)

// A Tool is the go command, set up for one module.
type Tool struct {
	Root    string // the module's directory
	Scratch *scratch.Dir
	Host    Platform // on which solvers run

	version   string
	workFile  string // empty outside a workspace
	dir       string
	environ   []string
	user      userFlags
	spellings []spelling
	goflags   string
	read      sync.Map // the fs.FileInfo of each path that was read, as it then was
}

// ModuleDir returns the nearest directory at or above dir that has a go.mod, or "".
// It needs no go command, so it can tell whether a Tool for that module exists already.
func ModuleDir(dir string) string {
	for !config.Exists(filepath.Join(dir, "go.mod")) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// New finds the go command and the module that dir is, or would be, part of.
// The caller removes Scratch.
func New(ctx context.Context, dir string) (*Tool, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the go command is not on PATH, and solvers are built with it; " +
			"install Go from https://go.dev/dl, or add its bin directory to PATH")
	}
	t := &Tool{
		dir:     startDir(NearestExisting(dir)),
		environ: []string{"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH},
	}
	env, err := t.goEnv(ctx)
	if err != nil {
		return nil, fmt.Errorf("go env failed; check the Go installation and go.mod:\n%w", err)
	}
	if env.GOMOD == "" || env.GOMOD == os.DevNull {
		return nil, fmt.Errorf("%s is not in a Go module; "+
			"run go mod init, or set output to a directory in a module", dir)
	}
	t.Root = resolve(filepath.Dir(env.GOMOD))
	t.version = env.GOVERSION
	t.goflags = env.GOFLAGS
	t.Host = Platform{OS: env.GOHOSTOS, Arch: env.GOHOSTARCH}
	if t.user, err = parseFlags(env.GOFLAGS); err != nil {
		return nil, fmt.Errorf("cannot follow GOFLAGS: %w", err)
	}
	// A user who sets GOTMPDIR may be unable to run programs from TMPDIR.
	if t.Scratch, err = newScratch(cmp.Or(env.GOTMPDIR, os.TempDir())); err != nil {
		return nil, fmt.Errorf("cannot make a temporary directory: %w; set GOTMPDIR to a writable one", err)
	}
	t.environ = append(t.environ,
		"GOOS="+env.GOHOSTOS,
		"GOARCH="+env.GOHOSTARCH,
		"GOTMPDIR="+t.Scratch.Path,
		"GOFLAGS="+t.user.rest,
		"GOAMD64=v1", // higher levels fuse multiply and add, which changes float answers
	)
	if env.GOMODCACHE == "" { // the go command would take every overlay to be inside it
		t.environ = append(t.environ, "GOMODCACHE="+filepath.Join(t.Scratch.Path, "modules"))
	}
	if env.GOWORK != "off" {
		t.workFile = env.GOWORK
	}
	t.learnSpellings(ctx, filepath.Dir(env.GOMOD))
	return t, nil
}

// An environment holds the variables that are asked of go env.
type environment struct {
	GOVERSION, GOHOSTOS, GOHOSTARCH, GOMOD, GOFLAGS, GOTMPDIR, GOWORK, GOMODCACHE string
}

// goEnv asks the go command, and not the process's environment, which covers go env -w.
func (t *Tool) goEnv(ctx context.Context) (environment, error) {
	var env environment
	out, err := t.run(ctx, append([]string{"env", "-json"}, fieldNames[environment]()...)...)
	if err != nil {
		return env, err
	}
	return env, json.Unmarshal(out, &env)
}

// fieldNames lists the fields of a struct, to ask the go command for just those.
func fieldNames[T any]() []string {
	var names []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		names = append(names, field.Name)
	}
	return names
}

func newScratch(parent string) (*scratch.Dir, error) {
	absolute, err := filepath.Abs(parent)
	if err != nil {
		return nil, err
	}
	return scratch.New(absolute)
}

// Explain blames a full disk where that is the cause, since what fails is whichever
// step next needs some room.
func (t *Tool) Explain(err error) error {
	text := err.Error()
	saysFull := strings.Contains(strings.ToLower(text), "no space left on device")
	namesScratch := strings.Contains(text, t.Scratch.Path) || strings.Contains(text, "$WORK")
	if saysFull && namesScratch || t.Scratch.IsFull() {
		return fmt.Errorf("the temporary directory %s is full; free some space there, or set GOTMPDIR to another",
			filepath.Dir(t.Scratch.Path))
	}
	return err
}

// Mismatch explains, where it applies, that the toolchain is newer than the Go
// that built this program, whose parser and type checker may not follow it.
func (t *Tool) Mismatch() string {
	language := func(v string) string {
		v, _, _ = strings.Cut(strings.TrimPrefix(v, "devel "), " ")
		return version.Lang(v)
	}
	if version.Compare(language(t.version), language(runtime.Version())) <= 0 {
		return ""
	}
	return fmt.Sprintf("answertable was built with %s, and the toolchain here is %s; %s",
		runtime.Version(), t.version, t.Reinstall())
}

// Reinstall is the remedy for a toolchain that is too new. A plain go install would
// pick the old one again, which is enough for answertable's own go.mod.
func (t *Tool) Reinstall() string {
	toolchain, _, _ := strings.Cut(t.version, " ")
	return "reinstall answertable with GOTOOLCHAIN=" + toolchain +
		" set for go install or make install, or run it as go tool answertable"
}

// WorkFile is the path of the go.work that is in effect, or "".
func (t *Tool) WorkFile() string { return t.workFile }

// Build tells how the tool builds, as far as that may change what a program computes.
func (t *Tool) Build() string { return fmt.Sprintln(t.version, t.Host, t.goflags) }

// Compile builds the main package in dir to the executable's path, for an architecture.
func (t *Tool) Compile(ctx context.Context, overlay Overlay, dir, executable, arch string) error {
	dir = t.argument(dir)
	command := []string{"build", "-o", executable}
	target := []string{dir}
	// go run keeps what it links in the build cache, which go build does not. With
	// cp to "run" the program, an unchanged one is handed over without linking.
	if _, err := exec.LookPath("cp"); err == nil && runtime.GOOS != "windows" {
		command = []string{"run", "-exec", "cp"}
		target = []string{dir, executable}
	}
	_, err := t.runWith(ctx, overlay, arch, slices.Concat(command, t.user.linker("-s -w")), target)
	return err
}

// runWith runs a command under an overlay. list and build get the same flags, so that
// each finds the other's work in the build cache.
func (t *Tool) runWith(ctx context.Context, overlay Overlay, arch string, command, args []string) ([]byte, error) {
	work, err := os.MkdirTemp(t.Scratch.Path, "overlay")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	index, err := t.writeOverlay(overlay, work)
	if err != nil {
		return nil, err
	}
	flags := []string{"-overlay", index, "-tags", t.user.tags, "-pgo=off"}
	return t.runIn(ctx, []string{"GOARCH=" + arch}, slices.Concat(command, flags, args))
}

func (t *Tool) run(ctx context.Context, args ...string) ([]byte, error) {
	return t.runIn(ctx, nil, args)
}

// runIn takes some more variables for the environment.
func (t *Tool) runIn(ctx context.Context, environ, args []string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = t.dir
	cmd.Env = slices.Concat(cmd.Environ(), t.environ, environ)
	cmd.WaitDelay = time.Second
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && stderr.Len() > 0:
		return nil, errors.New(strings.TrimSpace(t.relocate(stderr.String())))
	}
	return out, err
}

// NearestExisting returns dir, or the nearest directory above it that exists.
func NearestExisting(dir string) string {
	for {
		if info, err := os.Stat(dir); err == nil && info.IsDir() || dir == filepath.Dir(dir) {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}
