package signature

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/gotool"
)

// A table's reach is the package-level declarations that its solver, its source and its params
// name, and what those name in turn, within the user's module. It includes an init or an initialiser
// that comes to a reached variable, the methods of a reached type, and the constants of other
// modules that any of these name. It goes by names alone, so it may hold too much.
//
// A declaration that only other builds have is noted, and followed only if it is an init.
type reach struct {
	declarations   map[*declaration]bool
	variables      []*declaration        // among those
	followsLeftOut bool                  // as the reach of such an init does
	partial        map[*declaration]bool // its inits that only some builds run
	usesUnicode    bool
}

// referencesTo finds the packages of a config's functions. It passes over those that are nil,
// or have none.
func (c *checker) referencesTo(funcs ...*config.Func) []reference {
	var found []reference
	for _, f := range funcs {
		if f == nil {
			continue
		}
		if p, _ := c.graph.Find(pattern(c.cfg, *f)); p != nil && p.Dir != "" {
			found = append(found, reference{p, f.Name})
		}
	}
	return found
}

// typesInParams finds the names of the types that a table's params give, wherever
// [checker.typesOf] may look for them.
func (c *checker) typesInParams(settings *config.Table) []reference {
	packages := []*gotool.Package{c.output}
	for _, source := range c.referencesTo(settings.Code()) {
		packages = append(packages, source.in)
	}
	var found []reference
	for _, param := range settings.Params {
		switch typ := param.Type.(type) {
		case *ast.Ident:
			for _, p := range packages {
				found = append(found, reference{p, typ.Name})
			}
		case *ast.SelectorExpr:
			if p := c.qualified(types.ExprString(typ.X), packages); p != nil {
				found = append(found, reference{p, typ.Sel.Name})
			}
		}
	}
	return found
}

// reachOf follows the names from a table's solver, source and params.
func (c *checker) reachOf(settings *config.Table) reach {
	r := reach{declarations: map[*declaration]bool{}, partial: map[*declaration]bool{}}
	roots := append(c.referencesTo(settings.Solver, settings.Source), c.typesInParams(settings)...)
	for _, root := range roots {
		c.follow(&r, root)
	}
	// An init may bring in variables that another one sets.
	waiting := c.initsFor(settings)
	for before := -1; before != len(waiting); {
		before = len(waiting)
		waiting = slices.DeleteFunc(waiting, r.takeIn)
	}
	return r
}

// takeIn adds the reach of an init if the two share a variable, and reports whether they do.
func (r *reach) takeIn(init startUp) bool {
	if !slices.ContainsFunc(init.variables, func(d *declaration) bool { return r.declarations[d] }) {
		return false
	}
	r.declarations[init.declaration] = true
	r.partial[init.declaration] = init.isPartial
	if !init.isLeftOut {
		maps.Copy(r.declarations, init.declarations)
		r.usesUnicode = r.usesUnicode || init.usesUnicode
	}
	return true
}

// follow adds what a name stands for, and all that it leads to.
func (l *loader) follow(r *reach, name reference) {
	if name.in.ImportPath == "unicode" {
		r.usesUnicode = true
	}
	if name.in.IsLocal() {
		for _, d := range l.indexOf(name.in).byName[name.name] {
			l.add(r, d)
		}
		return
	}
	if name.in.Missing() != nil {
		return
	}
	if _, isConstant := l.load(name.in).Scope().Lookup(name.name).(*types.Const); isConstant {
		for _, d := range l.indexOf(name.in).byName[name.name] {
			r.declarations[d] = true
		}
	}
}

// add adds one of the user's declarations, and all that it leads to.
func (l *loader) add(r *reach, d *declaration) {
	if r.declarations[d] {
		return
	}
	r.declarations[d] = true
	if d.kind == token.VAR {
		r.variables = append(r.variables, d)
	}
	if d.isLeftOut && !r.followsLeftOut {
		return
	}
	for _, name := range l.namesIn(d) {
		l.follow(r, name)
	}
	if d.kind == token.TYPE {
		for _, method := range l.indexOf(d.in).methodsOf(d.name) {
			l.add(r, method)
		}
	}
}

// A startUp is an init function or an initialiser, with its own reach.
type startUp struct {
	*declaration
	reach
	isPartial bool // only some builds run it
}

// initsFor returns what runs at start-up in the user's packages that a table's program links,
// in any build.
func (c *checker) initsFor(settings *config.Table) []startUp {
	var roots []*gotool.Package
	for _, f := range c.referencesTo(settings.Solver, settings.Source, settings.Verify) {
		roots = append(roots, f.in)
	}
	always := c.linkedFrom(roots, func(f *goFile) bool { return c.portabilityOfFile(f) != varying })
	var inits []startUp
	for p := range c.linkedFrom(roots, func(*goFile) bool { return true }) {
		for _, d := range c.indexOf(p).inits {
			isPartial := !always[p] || c.portabilityOfFile(d.file) == varying
			inits = append(inits, startUp{declaration: d, reach: c.reachOfInit(d), isPartial: isPartial})
		}
	}
	return inits
}

func (l *loader) reachOfInit(d *declaration) reach {
	if _, known := l.inits[d]; !known {
		r := reach{declarations: map[*declaration]bool{}, followsLeftOut: d.isLeftOut}
		l.add(&r, d)
		l.inits[d] = r
	}
	return l.inits[d]
}

// sorted lists the declarations by package, and then in the order of their files.
func (r reach) sorted() []*declaration {
	return slices.SortedFunc(maps.Keys(r.declarations), func(a, b *declaration) int {
		return cmp.Or(cmp.Compare(a.in.ImportPath, b.in.ImportPath), cmp.Compare(a.order, b.order))
	})
}

// unicodeVersion is the toolchain's.
func (c *checker) unicodeVersion() string {
	if version, ok := c.load(c.graph["unicode"]).Scope().Lookup("Version").(*types.Const); ok {
		return constant.StringVal(version.Val())
	}
	return ""
}
