// Package gotool lists and builds packages for the host, with overlays, so that
// nothing temporary is written into the user's module.
package gotool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// An Overlay maps absolute paths to the content that the go command should see
// there. Nil content hides a file.
type Overlay map[string][]byte

// A Tool is the go command, set up for one module.
type Tool struct {
	Env Env

	dir     string
	scratch string
	environ []string
}

// Env is the part of the go command's environment that can change a program.
type Env struct {
	GOVERSION, GOHOSTOS, GOHOSTARCH, GOMOD, GOFLAGS, GOEXPERIMENT string
}

// New finds the go command and the module that dir is, or would be, part of.
// Temporary files go into scratch.
func New(ctx context.Context, dir, scratch string) (*Tool, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the go command is not on PATH, and solvers are built with it; install Go from https://go.dev/dl, or add its bin directory to PATH")
	}
	t := &Tool{dir: nearestExisting(dir), scratch: scratch}
	t.environ = []string{"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "GOTMPDIR=" + scratch}
	out, err := t.run(ctx, "env", "-json", "GOVERSION", "GOHOSTOS", "GOHOSTARCH", "GOMOD", "GOFLAGS", "GOEXPERIMENT")
	if err == nil {
		err = json.Unmarshal(out, &t.Env)
	}
	if err != nil {
		return nil, fmt.Errorf("go env failed; check the Go installation and go.mod:\n%w", err)
	}
	if t.Env.GOMOD == "" || t.Env.GOMOD == os.DevNull {
		return nil, fmt.Errorf("%s is not in a Go module; run go mod init, or set output to a directory in a module", dir)
	}
	// Higher levels fuse multiply and add, which changes float answers.
	t.environ = append(t.environ, "GOOS="+t.Env.GOHOSTOS, "GOARCH="+t.Env.GOHOSTARCH, "GOAMD64=v1")
	return t, nil
}

// Mismatch explains, where it applies, that the toolchain is newer than the Go
// that built this program, whose parser and type checker may not follow it.
func (t *Tool) Mismatch() string {
	language := func(v string) string {
		v, _, _ = strings.Cut(strings.TrimPrefix(v, "devel "), " ")
		return version.Lang(v)
	}
	if version.Compare(language(t.Env.GOVERSION), language(runtime.Version())) <= 0 {
		return ""
	}
	return fmt.Sprintf("answertable was built with %s, and the toolchain here is %s; %s", runtime.Version(), t.Env.GOVERSION, Reinstall)
}

// Reinstall is the remedy for a toolchain that is too new.
const Reinstall = "reinstall answertable with this toolchain (go install), or run it as go tool answertable"

// Build compiles the main package in dir and returns the executable's path.
func (t *Tool) Build(ctx context.Context, overlay Overlay, dir string) (string, error) {
	flags, work, err := t.flags(overlay)
	if err != nil {
		return "", err
	}
	executable := filepath.Join(work, "driver.exe") // Windows needs the suffix and others ignore it
	command, target := []string{"build", "-o", executable}, []string{dir}
	// go run keeps what it links in the build cache, which go build does not. With
	// cp to "run" the program, an unchanged one is handed over without linking.
	if _, err := exec.LookPath("cp"); err == nil && runtime.GOOS != "windows" {
		command, target = []string{"run", "-exec", "cp"}, []string{dir, executable}
	}
	_, err = t.run(ctx, slices.Concat(command, flags, []string{"-ldflags=-s -w"}, target)...)
	return executable, err
}

// flags writes out an overlay and returns what list and build share, so that
// each finds the other's work in the build cache.
func (t *Tool) flags(overlay Overlay) (flags []string, work string, err error) {
	if work, err = os.MkdirTemp(t.scratch, "go"); err != nil {
		return nil, "", err
	}
	replace := map[string]string{}
	for path, content := range overlay {
		replace[path] = ""
		if content == nil {
			continue
		}
		replace[path] = filepath.Join(work, strconv.Itoa(len(replace))+"_"+filepath.Base(path))
		if err := os.WriteFile(replace[path], content, 0o600); err != nil {
			return nil, "", err
		}
	}
	index, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return nil, "", err
	}
	indexPath := filepath.Join(work, "overlay.json")
	return []string{"-overlay", indexPath, "-buildvcs=false", "-pgo=off"}, work, os.WriteFile(indexPath, index, 0o600)
}

func (t *Tool) run(ctx context.Context, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = t.dir
	cmd.Env = append(cmd.Environ(), t.environ...)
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

func nearestExisting(dir string) string {
	for {
		if info, err := os.Stat(dir); err == nil && info.IsDir() || dir == filepath.Dir(dir) {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}
