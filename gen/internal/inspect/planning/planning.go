// Package planning decides what is to be done for each table, from the code that it reaches: whether it is
// refused or left alone, which packages its program links, and which guards and stamp its file gets.
package planning

import (
	"context"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/signature"
	"example.com/answertable/gen/internal/inspect/stamp"
	"example.com/answertable/gen/internal/inspect/unit"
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
	finder  *reach.Finder
	judge   *varying.Judge
	stamper *stamp.Stamper

	build gotool.Build // the solver's; unset unless some table has a constraint
}

// Make plans the tables of several configs. In graph, their generated files must be empty.
// An error means that the packages could not be read at all.
func Make(
	ctx context.Context, files *usercode.Files, configs []*config.Config, graph gotool.Graph,
) (result Result, err error) {
	module, problems := signature.NewModule(files, graph, configs)
	result.Problems = problems
	c := &planner{Module: module, finder: reach.NewFinder(unit.NewSet(module.Index, module.Types))}
	c.judge = varying.NewJudge(c.Values, c.Types, c.finder)
	c.stamper = stamp.New(c.Index, c.Types, c.finder)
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
			subjects = append(subjects, c.finder.Add(cfg, settings, output))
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
		result.Problems = append(result.Problems, c.checkFiles(subject)...)
		result.LeftAlone = append(result.LeftAlone, alone)
		alone.Stamp, err = c.stampOf(ctx, subject)
		return err
	}
	t, problems := c.plan(subject)
	result.Problems = append(result.Problems, problems...)
	if t == nil {
		return nil
	}
	result.Tables = append(result.Tables, t)
	if t.Refusal == nil && (t.Settings.Cache || c.mayBeLeftAlone(subject)) {
		t.Stamp, err = c.stampOf(ctx, subject)
	}
	return err
}

// plan returns nil for a table that has a mistake.
func (c *planner) plan(subject *reach.Subject) (*Plan, config.Problems) {
	checked, problems := c.Check(subject.Config, subject.Settings)
	if checked == nil {
		return nil, problems
	}
	t := &Plan{Checked: checked}
	t.Refusal = append(c.refuse(t, subject), c.checkFiles(subject)...)
	if err := c.addRegistrars(t, subject); err != nil {
		t.Refusal.Addf(t.Settings.At, "table %s: %v", t.Name, err)
	}
	if t.Refusal == nil {
		c.complete(t, subject)
	}
	return t, nil
}

// complete fills in the plan of a table that is not refused.
func (c *planner) complete(t *Plan, subject *reach.Subject) {
	t.Guards = c.guardsFor(t, subject)
	reached := c.finder.Of(subject)
	t.RangesOverMap = t.Source != nil && rangesOverMap(reached[len(reached)-1])
	holdsEverywhere := t.Settings.HasBuild && t.Settings.Build == nil
	if !holdsEverywhere && (builds.Condition{Expr: t.Build}).AllowsNarrowWords() {
		t.Word = c.judge.WordIn(subject)
	}
	if c.usesUnicode(subject) {
		t.Unicode = c.UnicodeVersion()
	}
	if t.Verify != nil {
		for _, lookup := range c.finder.OfVerifier(subject).LookedUp {
			if lookup.ReadsAnswers {
				id := signature.IDOf(lookup.Table.Output, lookup.Table.Settings.Name)
				t.VerifierLooksUp = append(t.VerifierLooksUp, id)
			}
		}
	}
}

// usesUnicode reports whether the code of a table, or of one that it looks up, names anything in that package.
func (c *planner) usesUnicode(subject *reach.Subject) bool {
	for _, member := range c.finder.WithLookups(subject) {
		for _, r := range c.finder.Of(member) {
			if slices.ContainsFunc(r.Uses, func(use unit.Use) bool { return use.In.ImportPath == "unicode" }) {
				return true
			}
		}
	}
	return false
}

func hasConstraint(cfg *config.Config) bool {
	return slices.ContainsFunc(cfg.Tables, func(t *config.Table) bool { return t.Build != nil })
}
