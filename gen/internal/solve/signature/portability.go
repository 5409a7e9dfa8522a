package signature

import (
	"go/ast"
	"go/token"
	"slices"

	"example.com/answertable/gen/internal/solve/gotool"
)

// portability tells in which builds a constant or a variable is what the solver saw.
type portability int

const (
	portable  portability = iota
	unguarded             // it needs the answertable tag, or follows the toolchain: no guard, and no warning
	varying
)

func (l *loader) portabilityOfFile(f *goFile) portability {
	condition := l.conditionOf(f)
	switch {
	case !condition.With(gotool.Tag).Always():
		return varying
	case !condition.Shipped().Always():
		return unguarded
	}
	return portable
}

// portabilityOf judges a variable by its file, and a constant by all that it is computed from.
func (l *loader) portabilityOf(d *declaration) portability {
	if d.kind != token.CONST {
		return l.portabilityOfFile(d.file)
	}
	if known, ok := l.portabilities[d]; ok {
		return known
	}
	l.portabilities[d] = portable // for a constant that names itself, which does not compile
	worst := l.portabilityOfFile(d.file)
	for _, name := range l.namesIn(d) {
		if name.in.ImportPath == "unsafe" { // Sizeof, Alignof or Offsetof
			worst = varying
		}
		if name.in.ImportPath == "unicode" && name.name == "Version" { // which a library's users cannot help
			worst = max(worst, unguarded)
		}
		for _, other := range l.included(name) {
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
			for _, other := range l.included(name) {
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
