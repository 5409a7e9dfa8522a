package planning

import (
	"fmt"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// A LeftAlone is a table that only another build can solve.
type LeftAlone struct {
	Config   *config.Config
	Settings *config.Table
	Why      string // and how to cover it
	Stamp    *Stamp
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
	needed := c.constrainedCode(t)
	var cause string
	if i := slices.IndexFunc(needed, isLacking); i >= 0 {
		cause = "which lacks " + c.Describe(needed[i])
	} else if used := c.difference(t); used != "" {
		cause = "and it uses " + used + ", which can differ between builds"
	} else {
		return nil
	}
	remedy := "on a platform, and with tags in GOFLAGS, for which that holds"
	if tags := wanted.TagsToAdd(c.build); tags != nil {
		remedy = "with GOFLAGS=-tags=" + strings.Join(tags, ",")
	}
	why := fmt.Sprintf("build = %q rules out this build for %s/%s, %s; to generate it, run answertable %s",
		settings.Build, c.build.OS, c.build.Arch, cause, remedy)
	return &LeftAlone{Config: t.Config, Settings: settings, Why: why}
}

// mayBeLeftAlone reports whether a run for some other build would leave a table alone.
func (c *planner) mayBeLeftAlone(t *reach.Subject) bool {
	return t.Settings.Build != nil && (c.difference(t) != "" || len(c.constrainedCode(t)) > 0)
}

// difference names something that may give a table other answers where its build holds, and where it does not.
// It is empty if there is nothing.
func (c *planner) difference(t *reach.Subject) string {
	if differences := c.judge.Of(t); differences != nil {
		return c.spellUse(t.Output, differences[0].Use)
	}
	if c.judge.IsForArchitectures(t) {
		return c.judge.WordIn(t)
	}
	return ""
}

// constrainedCode lists what a table and its verifier need that only some builds have. What the config
// names comes first.
func (c *planner) constrainedCode(t *reach.Subject) []*usercode.Declaration {
	var found []*usercode.Declaration
	for _, function := range t.Settings.Funcs() {
		if name, ok := c.finder.Named(t.Config, function); ok {
			found = append(found, c.InEveryBuild(name.In).Lookup(name.Ident)...) // in other modules too
		}
	}
	for _, r := range append(slices.Clip(c.finder.Of(t)), c.finder.OfVerifier(t)) {
		for _, u := range r.Units {
			found = append(found, u.Decl)
		}
	}
	return slices.DeleteFunc(found, func(d *usercode.Declaration) bool { return !c.IsConstrained(d.File) })
}
