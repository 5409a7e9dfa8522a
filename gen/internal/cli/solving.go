package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"example.com/answertable/gen/internal/generate"
	"example.com/answertable/gen/internal/solve"
)

// Solving holds the arguments that generate and check share.
type Solving struct {
	Tables  []string      `arg:"" optional:"" name:"table" help:"Tables from the config. By default, all."`
	Jobs    int           `help:"Most cores for a table with parallel = true. By default, all." placeholder:"N"`
	Quiet   bool          `help:"Print no progress and no summary."`
	Timeout time.Duration `help:"Longest time for one entry, such as 30s. By default, none." placeholder:"DURATION"`
}

// Validate is called by kong.
func (s *Solving) Validate() error {
	if s.Jobs < 0 || s.Timeout < 0 {
		return errors.New("--jobs and --timeout cannot be negative")
	}
	return nil
}

// solve runs the generator and hands its result to finish. A signal stops the
// first, but waits for the second, which may be renaming files.
func (s *Solving) solve(env *environment, cache solve.Options, finish func(*generate.Result) error) error {
	cfg, err := env.findConfig()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	bar := newProgress(env.stderr, !s.Quiet && isTerminal(env.stderr))
	cores := runtime.GOMAXPROCS(0)
	options := generate.Options{Tables: s.Tables, Options: cache}
	options.Jobs, options.Timeout = min(cmp.Or(s.Jobs, cores), cores), s.Timeout
	options.Printed, options.Progress = env.stderr, bar.update
	options.Warn = func(message string) {
		bar.clear()
		env.printf("warning: %s", message)
	}
	result, err := generate.Run(ctx, cfg, options)
	bar.clear()
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	return finish(result)
}
