package signature

import (
	"go/constant"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/table"
)

// buildFor returns the builds that include a table's file: as the config says, or
// else those that have all that the file refers to.
func (c *checker) buildFor(t *Table) (build condition) {
	if t.Settings.Build != nil {
		return condition{expr: t.Settings.Build}
	}
	var needs []string
	need := func(p *gotool.Package, name string) {
		if p == nil {
			return
		}
		has := c.shipsIn(p, name)
		if has.expr != nil && has.not().possible() && !slices.Contains(needs, has.expr.String()) {
			build = build.and(has)
			needs = append(needs, has.expr.String())
		}
	}
	for _, named := range t.NamedTypes() {
		if named.Name.Path == "" {
			need(c.output, named.Name.Ident)
		} else {
			need(c.graph[named.Name.Path], named.Name.Ident)
		}
	}
	if t.Outside == table.OutsideSolver {
		need(t.Solver.Package, t.Solver.Name)
	}
	return build
}

// unicodeVersion is empty unless the solver's package is unicode, or imports it by
// way of the user's own code.
func (c *checker) unicodeVersion(solver *gotool.Package) string {
	uses := func(path string) bool {
		p := c.graph[path]
		counts := p != nil && (p == solver || p.Module != nil)
		return counts && (path == "unicode" || slices.Contains(p.Imports, "unicode"))
	}
	if c.graph["unicode"] == nil || !uses(solver.ImportPath) && !slices.ContainsFunc(solver.Deps, uses) {
		return ""
	}
	if version, ok := c.load(c.graph["unicode"]).Scope().Lookup("Version").(*types.Const); ok {
		return constant.StringVal(version.Val())
	}
	return ""
}
