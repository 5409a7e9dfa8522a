package planning

import (
	"fmt"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/stamp"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// A LeftAlone is a table that only another build can solve.
type LeftAlone struct {
	Config   *config.Config
	Settings *config.Table
	Why      string // and how to cover it
	Stamp    stamp.Code
}

// leaveAlone returns nil unless a table's build rules out the solver's, and its answers could be
// others there.
func (c *planner) leaveAlone(t *reach.Subject) *LeftAlone {
	settings := t.Settings
	wanted := builds.Condition{Expr: settings.Build}
	if wanted.HoldsIn(c.build) {
		return nil
	}
	isLacking := func(d *usercode.Declaration) bool {
		return c.InSolversBuild(d.Name) == nil && d.Receiver == "" && !d.IsInit() &&
			d.File.Condition.And(wanted).Possible()
	}
	needed := c.constrainedCode(settings)
	var cause string
	if i := slices.IndexFunc(needed, isLacking); i >= 0 {
		cause = "which lacks " + c.Describe(needed[i])
	} else if uses := c.differences(settings); uses != nil {
		cause = "and it uses " + uses[0] + ", which can differ between builds"
	} else {
		return nil
	}
	remedy := "on a platform and with the GOFLAGS=-tags=... that it is for"
	if tags := wanted.TagsToAdd(c.build); tags != nil {
		remedy = "with GOFLAGS=-tags=" + strings.Join(tags, ",")
	}
	why := fmt.Sprintf("build = %q rules out this build for %s/%s, %s; to cover it, run answertable %s",
		settings.Build, c.build.OS, c.build.Arch, cause, remedy)
	return &LeftAlone{Config: t.Config, Settings: settings, Why: why}
}

// mayBeLeftAlone reports whether a run for some other build would leave a table alone.
func (c *planner) mayBeLeftAlone(settings *config.Table) bool {
	return settings.Build != nil && (c.differences(settings) != nil || len(c.constrainedCode(settings)) > 0)
}

// differences lists what may give a table other answers where its build holds, and where it does not.
func (c *planner) differences(settings *config.Table) []string {
	v := c.judge.Of(c.reaching[settings])
	if (builds.Condition{Expr: settings.Build}).NamesArchitecture() {
		return slices.Concat(v.Constrained, v.Width)
	}
	return v.Constrained
}

// constrainedCode lists what a table and its verifier need that only some builds have. What the config
// names comes first.
func (c *planner) constrainedCode(settings *config.Table) []*usercode.Declaration {
	t := c.reaching[settings]
	var found []*usercode.Declaration
	for _, name := range c.finder.Named(t.Config, settings.Solver, settings.Source, settings.Setup, settings.Verify) {
		for _, f := range c.Declaring(name.In.Dir, name.Ident) { // in other modules too
			if !f.IsTest {
				found = append(found, &usercode.Declaration{Name: name, File: f, At: f.Declares(name.Ident)})
			}
		}
	}
	found = append(found, c.finder.From(slices.Concat(t.Roots, t.Verifier), nil, nil).Declarations...)
	return slices.DeleteFunc(found, func(d *usercode.Declaration) bool { return !c.IsConstrained(d.File) })
}
