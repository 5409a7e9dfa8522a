package signature

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/builds"
	"example.com/answertable/gen/internal/solve/reach"
	"example.com/answertable/gen/internal/solve/usercode"
)

// A LeftAlone is a table that only another build can solve.
type LeftAlone struct {
	Config   *config.Config
	Settings *config.Table
	Why      string // and how to cover it
}

// leaveAlone returns nil unless a table's build rules out the solver's, and its answers could be
// others there. isSound tells whether this build has all that the table needs.
func (c *checker) leaveAlone(settings *config.Table, isSound bool) *LeftAlone {
	wanted := builds.Condition{Expr: settings.Build}
	if wanted.HoldsIn(c.build) {
		return nil
	}
	reached := c.finder.Of(c.reaching[settings])
	v := c.judge.Of(c.reaching[settings])
	var cause string
	if lacking := c.lacking(settings, reached, wanted); lacking != nil && !isSound {
		cause = "which lacks " + c.Describe(lacking)
	} else if uses := slices.Concat(v.Constrained, v.Width); uses != nil {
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
	return &LeftAlone{Config: c.cfg, Settings: settings, Why: why}
}

// lacking returns a function, a variable or a type that a table needs, and that this build lacks
// while the wanted ones have it. It is nil if there is none.
func (c *checker) lacking(settings *config.Table, r *reach.Reach, wanted builds.Condition) *usercode.Declaration {
	needed := c.finder.Named(c.cfg, settings.Solver, settings.Source, settings.Verify)
	for _, d := range r.Declarations {
		if d.Kind == token.TYPE {
			needed = append(needed, d.Name)
		}
	}
	for _, name := range needed {
		if c.InSolversBuild(name) != nil {
			continue
		}
		for _, file := range c.Declaring(name.In.Dir, name.Ident) {
			if !file.IsTest && file.Condition.And(wanted).Possible() {
				return &usercode.Declaration{Name: name, At: file.Declared[name.Ident]}
			}
		}
	}
	return nil
}
