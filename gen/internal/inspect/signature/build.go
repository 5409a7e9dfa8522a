package signature

import (
	"go/version"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/table"
)

// buildFor returns the builds that include a table's file: as the config says, or
// else those that have all that the file refers to.
func (c *checker) buildFor(t *Checked) (build builds.Condition) {
	if t.Settings.HasBuild {
		return builds.Condition{Expr: t.Settings.Build}
	}
	var needs []string
	need := func(p *gotool.Package, name string) {
		if p == nil {
			return
		}
		has := c.ShipsIn(usercode.Name{In: p, Ident: name})
		if has.Expr != nil && has.Not().Possible() && !slices.Contains(needs, has.Expr.String()) {
			build = build.And(has)
			needs = append(needs, has.Expr.String())
		}
	}
	for _, named := range t.NamedTypes() {
		if named.Name.Path == "" {
			need(c.output, named.Name.Ident)
		} else {
			need(c.Graph[named.Name.Path], named.Name.Ident)
		}
	}
	if t.Outside == table.OutsideSolver {
		need(t.Solver.Package, t.Solver.Name)
	}
	return build.Simplified()
}

// embedVersion is the first language version that has go:embed.
const embedVersion = "go1.16"

// checkLanguage refuses a table that the module's go line cannot compile.
func (c *checker) checkLanguage(t *Checked, r *report) {
	if have := c.output.Module.Language(); t.Layout == table.Embedded && version.Compare(have, embedVersion) < 0 {
		r.addf(t.Settings.At, `layout = "embedded" needs go:embed, which go.mod's "go %s" rules out; `+
			`run go mod edit -go=1.16, or set layout = "packed"`, c.output.Module.GoVersion)
	}
}
