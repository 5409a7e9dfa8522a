package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"time"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/generate"
	"example.com/answertable/gen/internal/review/snapshot"
	"example.com/answertable/gen/internal/solve"
)

// Solving holds the arguments that generate and check share.
type Solving struct {
	Tables  []string      `arg:"" optional:"" name:"table" help:"Tables from the config, by default all; or DIR/... for every config beneath DIR."`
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

// configs returns those that the arguments select, the tables that they name, and
// the generated files there that no config claims.
func (s *Solving) configs(env *environment) (configs []*config.Config, tables, unclaimed []string, err error) {
	dirs, tables, err := env.splitPatterns(s.Tables)
	switch {
	case err != nil:
	case dirs == nil:
		configs = make([]*config.Config, 1)
		configs[0], err = env.findConfig()
	case tables != nil:
		err = errors.New("tables are named within one config, and /... covers many; give one of the two")
	default:
		if configs, unclaimed, err = search(snapshot.Disk, dirs); err == nil && len(configs)+len(unclaimed) == 0 {
			err = noConfigBeneath(dirs)
		}
	}
	return configs, tables, unclaimed, err
}

// place names a result's directory, if there may be several.
func (s *Solving) place(result *generate.Result) string {
	if !slices.ContainsFunc(s.Tables, isPattern) {
		return ""
	}
	return " in " + displayPath(result, "")
}

// solve runs the generator and hands its results to finish. A signal stops the
// first, but waits for the second, which may be renaming files.
func (s *Solving) solve(env *environment, cache solve.Options, finish func(results []*generate.Result, unclaimed []string) error) error {
	configs, tables, unclaimed, err := s.configs(env)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	bar := newProgress(env.stderr, !s.Quiet && isTerminal(env.stderr))
	cores := runtime.GOMAXPROCS(0)
	options := generate.Options{Tables: tables, Options: cache}
	options.Jobs, options.Timeout = min(cmp.Or(s.Jobs, cores), cores), s.Timeout
	options.Printed, options.Progress = env.stderr, bar.update
	options.Warn = func(message string) {
		bar.clear()
		env.printf("warning: %s", message)
	}
	results, err := generate.Run(ctx, configs, options)
	bar.clear()
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	return finish(results, unclaimed)
}
