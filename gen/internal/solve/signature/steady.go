package signature

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"example.com/answertable/gen/internal/solve/gotool"
)

// steadiness tells in which builds a constant or a variable is what the solver saw.
type steadiness int

const (
	everywhere steadiness = iota
	solverOnly            // it needs the answertable tag, so no other build can disagree
	varying
)

func (f *sourceFile) steadiness() steadiness {
	switch {
	case !f.condition.with(gotool.Tag).always():
		return varying
	case !f.condition.shipped().always():
		return solverOnly
	}
	return everywhere
}

// steadinessOf judges a variable by its file, and a constant by all that it is computed from.
func (l *loader) steadinessOf(d *declaration) steadiness {
	if d.kind != token.CONST {
		return d.file.steadiness()
	}
	if known, ok := l.steadiness[d]; ok {
		return known
	}
	l.steadiness[d] = everywhere // for a constant that names itself, which does not compile
	worst := d.file.steadiness()
	for _, name := range l.namesIn(d) {
		if name.in.ImportPath == "unsafe" { // Sizeof, Alignof or Offsetof
			worst = varying
		}
		for _, other := range l.indexOf(name.in).byName[name.name] {
			if other.kind == token.CONST {
				worst = max(worst, l.steadinessOf(other))
			}
		}
	}
	l.steadiness[d] = max(worst, l.steadinessOfMeasures(d))
	return l.steadiness[d]
}

// steadinessOfMeasures judges the parts of a constant whose value depends on a type: len
// and cap measure an array, and ^ fills the width of an integer.
func (l *loader) steadinessOfMeasures(d *declaration) steadiness {
	complements := d.complements()
	measures := slices.ContainsFunc(l.namesIn(d), func(n reference) bool { return n.name == "len" || n.name == "cap" })
	if !complements && !measures {
		return everywhere
	}
	worst := everywhere
	found := []*declaration{d}
	for i := 0; i < len(found); i++ {
		for _, name := range l.namesIn(found[i]) {
			if complements && (name.name == "uint" || name.name == "uintptr") {
				return varying
			}
			for _, other := range l.indexOf(name.in).byName[name.name] {
				if other.kind != token.FUNC && !slices.Contains(found, other) {
					found = append(found, other)
					worst = max(worst, l.steadinessOf(other))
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
		if l.steadinessOf(d) != varying {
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
