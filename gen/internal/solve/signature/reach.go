package signature

import (
	"cmp"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/solve/gotool"
)

// A table's reach is the package-level declarations that its solver and its source name,
// and what those name in turn, within the user's module. It includes an init that comes
// to a reached variable, the methods of a reached type, and the constants of other
// modules that any of these name. It goes by names alone, so it may hold too much.
type reach struct {
	declarations map[*declaration]bool
	usesUnicode  bool
}

// reachOf follows the names from a table's solver and source.
func (c *checker) reachOf(t *Table) reach {
	r := reach{declarations: map[*declaration]bool{}}
	for _, f := range []*Func{&t.Solver, t.Source} {
		if f != nil {
			c.follow(&r, reference{f.Package, f.Name})
		}
	}
	// An init may bring in variables that another one sets.
	inits := c.initsOf(t)
	for {
		i := slices.IndexFunc(inits, func(init reach) bool { return init.sharesVariable(r) })
		if i < 0 {
			return r
		}
		maps.Copy(r.declarations, inits[i].declarations)
		r.usesUnicode = r.usesUnicode || inits[i].usesUnicode
		inits = slices.Delete(inits, i, i+1)
	}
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
	for _, name := range l.namesIn(d) {
		l.follow(r, name)
	}
	if d.kind == token.TYPE {
		for _, method := range l.indexOf(d.in).methodsOf(d.name) {
			l.add(r, method)
		}
	}
}

// initsOf returns the reach of each init in the user's packages that a table's program links.
func (l *loader) initsOf(t *Table) []reach {
	var paths []string
	for _, f := range t.AllFuncs() {
		paths = append(append(paths, f.Package.ImportPath), f.Package.Deps...)
	}
	slices.Sort(paths)
	var inits []reach
	for _, path := range slices.Compact(paths) {
		if p := l.graph[path]; p != nil && p.IsLocal() {
			inits = append(inits, l.initsIn(p)...)
		}
	}
	return inits
}

func (l *loader) initsIn(p *gotool.Package) []reach {
	if inits, known := l.inits[p]; known {
		return inits
	}
	var inits []reach
	for _, d := range l.indexOf(p).inits {
		r := reach{declarations: map[*declaration]bool{}}
		l.add(&r, d)
		inits = append(inits, r)
	}
	l.inits[p] = inits
	return inits
}

func (r reach) sharesVariable(other reach) bool {
	for d := range r.declarations {
		if d.kind == token.VAR && other.declarations[d] {
			return true
		}
	}
	return false
}

// values lists the constants and variables, by package and then in the order of the source.
func (r reach) values() []*declaration {
	var values []*declaration
	for d := range r.declarations {
		if (d.kind == token.CONST || d.kind == token.VAR) && d.name != "_" {
			values = append(values, d)
		}
	}
	slices.SortFunc(values, func(a, b *declaration) int {
		return cmp.Or(cmp.Compare(a.in.ImportPath, b.in.ImportPath), cmp.Compare(a.order, b.order))
	})
	return values
}

// unicodeVersion is the toolchain's.
func (c *checker) unicodeVersion() string {
	if version, ok := c.load(c.graph["unicode"]).Scope().Lookup("Version").(*types.Const); ok {
		return constant.StringVal(version.Val())
	}
	return ""
}
