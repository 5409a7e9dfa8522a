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
	"example.com/answertable/gen/internal/review/compare"
	"example.com/answertable/gen/internal/review/snapshot"
	"example.com/answertable/gen/internal/solve"
)

// Solving holds the arguments that generate and check share.
type Solving struct {
	Tables  []string      `arg:"" optional:"" name:"table" help:"Name tables from the config, or none for all. ./DIR stands for its config, and DIR/... for every config beneath DIR."`
	Jobs    int           `help:"Use at most N cores for a table with parallel = true." placeholder:"N"`
	Quiet   bool          `help:"Print no progress, and no line for each table."`
	Timeout time.Duration `help:"Fail if one entry takes longer than this, such as 30s." placeholder:"DURATION"`
}

// Validate is called by kong.
func (s *Solving) Validate() error {
	if s.Jobs < 0 || s.Timeout < 0 {
		return errors.New("--jobs and --timeout cannot be negative; leave one out for its default")
	}
	return nil
}

// place names a result's directory, if there may be several.
func (s *Solving) place(result *generate.Result) string {
	if !slices.ContainsFunc(s.Tables, compare.IsPattern) && !slices.ContainsFunc(s.Tables, isDirectory) {
		return ""
	}
	return " in " + displayPath(result, "")
}

// A scope is what the arguments of generate and check cover.
type scope struct {
	snapshot.Found
	tables []string // none means all
}

func (s *Solving) scope(env *environment) (scope, error) {
	beneath, rest, err := env.splitPatterns(s.Tables)
	if err != nil {
		return scope{}, err
	}
	var selected scope
	var dirs []string
	for _, arg := range rest {
		if isDirectory(arg) {
			dirs = append(dirs, arg)
		} else {
			selected.tables = append(selected.tables, arg)
		}
	}
	switch {
	case beneath == nil && dirs == nil:
		cfg, err := env.findConfig()
		selected.Configs = []*config.Config{cfg}
		return selected, err
	case env.configFlag != "":
		return scope{}, errors.New("--config names one config, and a directory another; give one of the two")
	case selected.tables != nil && (beneath != nil || len(dirs) > 1):
		return scope{}, errors.New("tables are named within one config, and /... or several directories " +
			"cover many; give one of the two")
	}
	if selected.Found, err = snapshot.Disk.Search(beneath); err != nil {
		return scope{}, err
	}
	if beneath != nil && len(selected.Configs)+len(selected.Unclaimed) == 0 {
		return scope{}, snapshot.NoConfigBeneath(beneath)
	}
	for _, dir := range dirs {
		cfg, err := configOf(dir)
		if err != nil {
			return scope{}, err
		}
		if !slices.ContainsFunc(selected.Configs, func(other *config.Config) bool { return other.Path == cfg.Path }) {
			selected.Configs = append(selected.Configs, cfg)
		}
	}
	return selected, nil
}

// A finisher takes the results of a run, and the generated files that no config claims.
type finisher func(results []*generate.Result, unclaimed []string) error

// solve runs the generator and hands its results to finish. A signal stops the
// first, but waits for the second, which may be renaming files.
func (s *Solving) solve(env *environment, options generate.Options, finish finisher) error {
	selected, err := s.scope(env)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	bar := newProgress(env.stderr, !s.Quiet && isTerminal(env.stderr))
	cores := runtime.GOMAXPROCS(0)
	options.Jobs = min(cmp.Or(s.Jobs, cores), cores)
	options.Timeout = s.Timeout
	options.Printed = env.stderr
	options.Progress = bar.update
	options.Clock = &solve.Clock{Tick: bar.compiling}
	options.Warn = func(message string) {
		bar.clear()
		env.warn(message)
	}
	options.Tables = selected.tables
	results, err := generate.Run(ctx, selected.Configs, options)
	bar.clear()
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	return finish(results, selected.Unclaimed)
}
