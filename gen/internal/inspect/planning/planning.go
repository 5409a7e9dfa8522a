// Package planning decides what is to be done for each table, from the code that it reaches: whether it is
// refused or left alone, which packages its program links, and which guards and stamp its file gets.
package planning

import (
	"context"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/signature"
	"example.com/answertable/gen/internal/inspect/stamp"
	"example.com/answertable/gen/internal/inspect/unfilled"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/inspect/varying"
)

// A Result is what Make found.
type Result struct {
	Tables    []*Plan // those without a mistake
	LeftAlone []*LeftAlone
	Problems  config.Problems
	// Declared holds the top-level names of each output package, generated or not.
	Declared map[*gotool.Package]map[string]bool
}

// A planner plans the tables of one module.
type planner struct {
	*signature.Module
	finder   *reach.Finder
	judge    *varying.Judge
	unfilled *unfilled.Finder
	stamper  *stamp.Stamper

	reaching map[*config.Table]*reach.Subject
	build    gotool.Build // the solver's; unset unless some table has a constraint
}

// Make plans the tables of several configs. In graph, their generated files must be empty. fresh has the files
// that the run has generated in other modules. An error means that the packages could not be read at all.
func Make(
	ctx context.Context, files *usercode.Files, configs []*config.Config, graph gotool.Graph, fresh gotool.Overlay,
) (result Result, err error) {
	module, problems := signature.NewModule(files, graph, configs)
	result.Problems = problems
	c := &planner{Module: module, finder: reach.NewFinder(module.Index), reaching: map[*config.Table]*reach.Subject{}}
	c.judge = varying.NewJudge(c.Values, c.Types, c.finder)
	c.unfilled = unfilled.NewFinder(c.Index, c.Types)
	c.stamper = stamp.New(c.Index, c.finder, fresh)
	if slices.ContainsFunc(configs, hasConstraint) {
		c.build, err = files.Tool.SolverBuild(ctx)
		if err != nil {
			return Result{}, err
		}
	}

	var subjects []*reach.Subject
	for _, cfg := range configs {
		output := c.OutputOf(cfg)
		if output == nil {
			continue
		}
		for _, settings := range cfg.Tables {
			c.reaching[settings] = c.finder.Add(cfg, settings, output)
			subjects = append(subjects, c.reaching[settings])
		}
	}
	for _, subject := range subjects {
		if err := c.addTable(ctx, &result, subject); err != nil {
			return Result{}, err
		}
	}
	if c.Unreadable != nil {
		return Result{}, c.Unreadable // the problems follow from it
	}

	var checked []*signature.Checked
	for _, t := range result.Tables {
		checked = append(checked, t.Checked)
	}
	result.Declared, problems = c.CheckNames(checked)
	result.Problems = append(result.Problems, problems...)
	return result, nil
}

// addTable adds a table to a result, or else its problems, or that it is left alone.
func (c *planner) addTable(ctx context.Context, result *Result, subject *reach.Subject) (err error) {
	if alone := c.leaveAlone(subject); alone != nil {
		alone.Stamp, err = c.stamper.Of(ctx, subject)
		result.LeftAlone = append(result.LeftAlone, alone)
		return err
	}
	checked, problems := c.Check(subject.Config, subject.Settings)
	t := &Plan{Checked: checked}
	if checked != nil {
		c.checkReach(t, &problems)
	}
	result.Problems = append(result.Problems, problems...)
	if checked == nil || problems != nil {
		return nil
	}
	result.Tables = append(result.Tables, t)
	return c.addStamps(ctx, t)
}

// addStamps hashes the code of a table whose file has a stamp.
func (c *planner) addStamps(ctx context.Context, t *Plan) error {
	if !t.Settings.Cache && !c.mayBeLeftAlone(t.Settings) {
		return nil
	}
	code, err := c.stamper.Of(ctx, c.reaching[t.Settings])
	if t.FollowsWidth != nil {
		code = code.OnWordsOf(t.WordBits)
	}
	t.Stamp = &code
	if err == nil && t.Settings.Cache {
		t.CacheKey, err = c.stamper.OfEachAnswer(ctx, c.reaching[t.Settings])
	}
	return err
}

func hasConstraint(cfg *config.Config) bool {
	return slices.ContainsFunc(cfg.Tables, func(t *config.Table) bool { return t.Build != nil })
}
