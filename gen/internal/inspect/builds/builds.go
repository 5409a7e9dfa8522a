// Package builds reasons about build constraints: which builds include a file.
package builds

import (
	"go/ast"
	"go/build/constraint"
	"go/version"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/gotool"
)

// The values of GOOS and GOARCH that the go command knows in a file's name.
var (
	unixSystems   = strings.Fields("aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris")
	systems       = slices.Concat(unixSystems, strings.Fields("js nacl plan9 wasip1 windows zos"))
	impliedSystem = map[string]string{"android": "linux", "illumos": "solaris", "ios": "darwin"}
	architectures = strings.Fields(`386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le
		mips64p32 mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm`)
)

// A Condition tells which builds include a file. The zero value is all of them.
type Condition struct {
	Expr  constraint.Expr // nil for all builds, and for none
	never bool
}

// Never is the condition that no build meets.
func Never() Condition { return Condition{never: true} }

// OfFile joins all that constrains a file: its lines, its name, and importing "C".
func OfFile(name string, file *ast.File) Condition {
	c := conditionOfLines(file)
	stem, _, _ := strings.Cut(name, ".")
	tags := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	for _, known := range [][]string{architectures, systems} {
		if last := len(tags) - 1; last >= 0 && slices.Contains(known, tags[last]) {
			c = Tagged(tags[last]).And(c)
			tags = tags[:last]
		}
	}
	if slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` }) {
		c = c.And(Tagged("cgo"))
	}
	return c
}

// conditionOfLines reads a file's //go:build line, or else its // +build lines. Those do not
// count in the package's doc comment.
func conditionOfLines(file *ast.File) Condition {
	var old Condition
	for _, group := range file.Comments {
		if group.Pos() > file.Package {
			break
		}
		for _, comment := range group.List {
			expr, err := constraint.Parse(comment.Text)
			switch {
			case err != nil: // an ordinary comment, or one that the go command reports
			case constraint.IsGoBuild(comment.Text):
				return Condition{Expr: expr}
			case group != file.Doc:
				old = old.And(Condition{Expr: expr})
			}
		}
	}
	return old
}

// With is c in the builds that have a tag.
func (c Condition) With(tag string) Condition { return c.given(tag, Condition{}) }

// Tagged is the condition that a build has a tag.
func Tagged(tag string) Condition { return Condition{Expr: &constraint.TagExpr{Tag: tag}} }

// Always reports whether c is no constraint.
func (c Condition) Always() bool { return c == Condition{} }

// And is the builds that meet both.
func (c Condition) And(other Condition) Condition {
	switch {
	case c.never || other.Always():
		return c
	case other.never || c.Always():
		return other
	}
	return Condition{Expr: &constraint.AndExpr{X: c.Expr, Y: other.Expr}}
}

// AndOnce is And, unless c has other as one of its operands already.
func (c Condition) AndOnce(other Condition) Condition {
	if _, isAnd := c.Expr.(*constraint.AndExpr); other.Expr == nil || c.Expr == nil || !isAnd {
		return c.And(other)
	}
	isOther := func(part Condition) bool { return part.Expr.String() == other.Expr.String() }
	if slices.ContainsFunc(c.operands(), isOther) {
		return c
	}
	return c.And(other)
}

// Or is the builds that meet either.
func (c Condition) Or(other Condition) Condition {
	switch {
	case c.Always() || other.never:
		return c
	case other.Always() || c.never:
		return other
	}
	return Condition{Expr: &constraint.OrExpr{X: c.Expr, Y: other.Expr}}
}

// Not is the builds that do not meet c.
func (c Condition) Not() Condition {
	switch expr := c.Expr.(type) {
	case nil:
		return Condition{never: !c.never}
	case *constraint.NotExpr:
		return Condition{Expr: expr.X}
	}
	return Condition{Expr: &constraint.NotExpr{X: c.Expr}}
}

// Without is c in the builds that lack a tag.
func (c Condition) Without(tag string) Condition { return c.given(tag, Condition{never: true}) }

// given is c with a value in place of a tag.
func (c Condition) given(tag string, value Condition) Condition {
	inner := func(expr constraint.Expr) Condition { return Condition{Expr: expr}.given(tag, value) }
	switch expr := c.Expr.(type) {
	case *constraint.AndExpr:
		return inner(expr.X).And(inner(expr.Y))
	case *constraint.OrExpr:
		return inner(expr.X).Or(inner(expr.Y))
	case *constraint.NotExpr:
		return inner(expr.X).Not()
	case *constraint.TagExpr:
		if expr.Tag == tag {
			return value
		}
	}
	return c
}

// Shipped is c in the user's own builds.
func (c Condition) Shipped() Condition { return c.Without(gotool.Tag).Without("ignore") }

// mostFreeTags keeps the search for a build quick. A condition with more counts as possible.
const mostFreeTags = 10

// Possible reports whether any build meets c.
func (c Condition) Possible() bool {
	if c.Expr == nil {
		return !c.never
	}
	free := freeTags(c.Expr)
	if len(free) > mostFreeTags {
		return true
	}
	for _, system := range systems {
		for _, architecture := range architectures {
			for set := range 1 << len(free) { // with a bit for each free tag
				hasTag := func(tag string) bool {
					if i := slices.Index(free, tag); i >= 0 {
						return set>>i&1 == 1
					}
					return platformHas(system, architecture, tag)
				}
				if c.Expr.Eval(hasTag) {
					return true
				}
			}
		}
	}
	return false
}

// AllowsNarrowWords reports whether any build with 32-bit words meets c.
func (c Condition) AllowsNarrowWords() bool {
	narrow := Tagged("386").Or(Tagged("arm")).Or(Tagged("mips")).Or(Tagged("mipsle"))
	return c.And(narrow).Possible()
}

// NamesArchitecture reports whether any of c's tags is one.
func (c Condition) NamesArchitecture() (found bool) {
	if c.Expr != nil {
		c.Expr.Eval(func(tag string) bool { // visits every tag
			found = found || slices.Contains(architectures, tag)
			return false
		})
	}
	return found
}

// freeTags lists those in expr that a build may set as it likes, whatever its platform.
func freeTags(expr constraint.Expr) []string {
	var free []string
	expr.Eval(func(tag string) bool { // visits every tag
		if tag != "unix" && !slices.Contains(slices.Concat(systems, architectures, free), tag) {
			free = append(free, tag)
		}
		return false
	})
	return free
}

func platformHas(system, architecture, tag string) bool {
	if tag == "unix" {
		return slices.Contains(unixSystems, system)
	}
	return tag == architecture || tag == system || tag == impliedSystem[system]
}

// Since is c in a module whose go line names a version. Every build of that has the tags of the
// releases up to it. A constraint that then holds in all builds is none.
func (c Condition) Since(language string) Condition {
	if c.Expr == nil {
		return c
	}
	for _, tag := range freeTags(c.Expr) {
		if version.IsValid(tag) && version.Compare(tag, language) <= 0 {
			c = c.With(tag)
		}
	}
	if !c.Not().Possible() {
		return Condition{}
	}
	return c
}
