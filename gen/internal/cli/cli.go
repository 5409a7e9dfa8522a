// Package cli is the command line: flags, streams, progress and exit codes.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/review/report"
)

// Exit codes.
const (
	exitSame      = 0
	exitDifferent = 1
	exitFailure   = 2
)

// errDifferent ends a command that has already printed a difference.
var errDifferent = errors.New("there are differences")

// An environment is what every command runs in.
type environment struct {
	stdout     *bufio.Writer
	stderr     io.Writer
	isTerminal bool        // stdout is
	stdoutFile fs.FileInfo // nil if it is no file
	configFlag string
}

// Main runs the command and returns its exit code.
func Main(args []string, stdout, stderr io.Writer) (code int) {
	env := &environment{stdout: bufio.NewWriterSize(stdout, 64<<10), stderr: stderr, isTerminal: isTerminal(stdout)}
	if file, ok := stdout.(*os.File); ok {
		env.stdoutFile, _ = file.Stat()
	}
	defer func() {
		if r := recover(); r != nil {
			env.printf("internal error: %v; please report this, with the config and the solver's signature", r)
			code = exitFailure
		}
	}()
	limitMemory()
	// Dying of SIGPIPE is not quiet under go tool, which reports the signal.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	err := env.run(args)
	if unwritten := env.stdout.Flush(); unwritten != nil && !isClosedPipe(unwritten) {
		err = fmt.Errorf("cannot write the output: %w", unwritten)
	}
	var problems config.Problems
	var unparsed *config.TextError
	switch {
	case err == nil:
		return exitSame
	case errors.Is(err, errDifferent):
		return exitDifferent
	case errors.Is(err, context.Canceled):
		env.printf("interrupted; no file was changed")
	case errors.As(err, &problems), errors.As(err, &unparsed):
		fmt.Fprintln(stderr, report.Printable(err.Error())) // starts with file:line, for editors
	default:
		env.printf("%v", err)
	}
	return exitFailure
}

func (env *environment) printf(format string, args ...any) {
	fmt.Fprintln(env.stderr, "answertable: "+report.Printable(fmt.Sprintf(format, args...)))
}

func (env *environment) warn(message string) { env.printf("warning: %s", message) }

// findConfig loads the config that the command is for. It leaves the config's Problems
// to the caller.
func (env *environment) findConfig() (*config.Config, error) {
	if env.configFlag != "" {
		return config.Load(env.configFlag)
	}
	return configOf(".")
}

// configOf loads the nearest config at or above a directory.
func configOf(dir string) (*config.Config, error) {
	path, err := config.Find(dir)
	if err != nil {
		return nil, err
	}
	return config.Load(path)
}

// validConfig is findConfig for commands that look no further than the config itself,
// and so report its Problems at once.
func (env *environment) validConfig() (*config.Config, error) {
	cfg, err := env.findConfig()
	if err != nil {
		return nil, err
	}
	return cfg, cfg.Problems.Err()
}

func isClosedPipe(err error) bool {
	if runtime.GOOS == "windows" {
		const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
		return errors.Is(err, brokenPipe) || errors.Is(err, noData)
	}
	return errors.Is(err, syscall.EPIPE)
}
