package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/scratch"
)

// Output is the flag that show and diff share.
type Output struct {
	Output string `short:"o" help:"Write to this file, or to standard output for -. A failure leaves the file as it was." placeholder:"FILE"`
}

// redirect runs a command with its output in the file, if there is one. A failure leaves the file alone.
func (o Output) redirect(env *environment, run func(*environment) error) error {
	existing, _ := os.Stat(o.Output) // nil for a new file
	if o.Output == "" || o.Output == "-" || os.SameFile(existing, env.stdoutFile) {
		return run(env)
	}
	if existing != nil && !existing.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; name one after -o, or leave that out", o.Output)
	}
	path, err := followLinks(o.Output)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", o.Output, err)
	}
	if isCode(path) {
		return fmt.Errorf("%s is a Go file or a table's data, which a report must not replace; "+
			"name another file after -o", o.Output)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	stage, err := scratch.New(filepath.Dir(path))
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", o.Output, err)
	}
	defer stage.Remove()

	var outcome error
	staged, err := stage.Put("output", func(file *os.File) error {
		if existing != nil {
			_ = file.Chmod(existing.Mode().Perm()) // not every file system has them
		}
		toFile := *env
		toFile.stdout = bufio.NewWriterSize(file, env.stdout.Size())
		toFile.isTerminal = false
		outcome = untilStopped(ctx, func() error { return run(&toFile) })
		if ctx.Err() != nil {
			outcome = ctx.Err()
			return outcome
		}
		return toFile.stdout.Flush()
	})
	if outcome != nil && !errors.Is(outcome, errDifferent) {
		return outcome
	}
	if err == nil {
		err = os.Rename(staged, path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", o.Output, err)
	}
	return outcome
}

// untilStopped waits for work that cannot be interrupted, but no longer than ctx lasts.
func untilStopped(ctx context.Context, work func() error) error {
	once := sync.OnceValue(work)
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		defer func() { _ = recover() }() // once panics again below, where the command reports it
		_ = once()
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-finished:
		return once()
	}
}

// followLinks returns the file that a path leads to, which need not exist.
func followLinks(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		parent, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(parent + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		target, _ := os.Readlink(path) // empty for what is no link
		switch {
		case target == "":
			return path, nil
		case filepath.IsAbs(target):
			path = target
		default:
			path = dir + string(filepath.Separator) + target
		}
	}
	return "", errors.New("its symbolic links form a loop; name another file after -o")
}

// isCode reports whether a file is Go source, or belongs to a table.
func isCode(path string) bool {
	survey, _ := outdir.Look(os.DirFS(filepath.Dir(path)), ".") // writing there reports any failure
	isPath := func(file outdir.Generated) bool { return strings.EqualFold(file.Path, filepath.Base(path)) }
	return strings.EqualFold(filepath.Ext(path), ".go") || slices.ContainsFunc(survey.Generated, isPath)
}
