package signature

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"example.com/answertable/gen/internal/solve/gotool"
)

// portability tells in which builds a constant or a variable is what the solver saw.
type portability int

const (
	portable   portability = iota
	solverOnly             // it needs the answertable tag, so no other build can disagree
	varying
)

func (f *goFile) portability() portability {
	switch {
	case !f.condition.With(gotool.Tag).Always():
		return varying
	case !f.condition.Shipped().Always():
		return solverOnly
	}
	return portable
}

// portabilityOf judges a variable by its file, and a constant by all that it is computed from.
func (l *loader) portabilityOf(d *declaration) portability {
	if d.kind != token.CONST {
		return d.file.portability()
	}
	if known, ok := l.portabilities[d]; ok {
		return known
	}
	l.portabilities[d] = portable // for a constant that names itself, which does not compile
	worst := d.file.portability()
	for _, name := range l.namesIn(d) {
		if name.in.ImportPath == "unsafe" { // Sizeof, Alignof or Offsetof
			worst = varying
		}
		for _, other := range l.indexOf(name.in).byName[name.name] {
			if other.kind == token.CONST {
				worst = max(worst, l.portabilityOf(other))
			}
		}
	}
	l.portabilities[d] = max(worst, l.portabilityOfMeasures(d))
	return l.portabilities[d]
}

// portabilityOfMeasures judges the parts of a constant whose value depends on a type: len
// and cap measure an array, and ^ fills the width of an integer.
func (l *loader) portabilityOfMeasures(d *declaration) portability {
	complements := d.complements()
	measures := slices.ContainsFunc(l.namesIn(d), func(n reference) bool { return n.name == "len" || n.name == "cap" })
	if !complements && !measures {
		return portable
	}
	worst := portable
	found := []*declaration{d}
	for i := 0; i < len(found); i++ {
		for _, name := range l.namesIn(found[i]) {
			if complements && (name.name == "uint" || name.name == "uintptr") {
				return varying
			}
			for _, other := range l.indexOf(name.in).byName[name.name] {
				if other.kind != token.FUNC && !slices.Contains(found, other) {
					found = append(found, other)
					worst = max(worst, l.portabilityOf(other))
				}
			}
		}
	}
	return worst
}

// complements reports whether a declaration has a unary ^.
func (d *declaration) complements() bool {
	return d.has(func(node ast.Node) bool {
		unary, ok := node.(*ast.UnaryExpr)
		return ok && unary.Op == token.XOR
	})
}

// varyingIn names what a table reaches that can differ between builds, as in
// "m.settings (settings_linux.go:3)".
func (l *loader) varyingIn(r reach) []string {
	var names []string
	for _, d := range r.values() {
		if l.portabilityOf(d) != varying {
			continue
		}
		name := d.in.Name + "." + d.name
		if d.in.IsLocal() {
			name += fmt.Sprintf(" (%s)", l.where(d.at))
		}
		names = append(names, name)
	}
	return names
}
