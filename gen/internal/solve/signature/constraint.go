package signature

import (
	"go/ast"
	"go/build/constraint"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/solve/gotool"
)

// The values of GOOS and GOARCH that the go command knows in a file's name.
var (
	unixSystems   = strings.Fields("aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris")
	systems       = slices.Concat(unixSystems, strings.Fields("js nacl plan9 wasip1 windows zos"))
	impliedSystem = map[string]string{"android": "linux", "illumos": "solaris", "ios": "darwin"}
	architectures = strings.Fields(`386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le
		mips64p32 mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm`)
)

// A condition tells which builds include a file. The zero value is all of them.
type condition struct {
	expr  constraint.Expr
	never bool
}

// conditionOf joins all that constrains a file: its lines, its name, and importing "C".
func conditionOf(name string, file *ast.File) condition {
	c := conditionOfLines(file)
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	for _, known := range [][]string{architectures, systems} {
		if last := len(words) - 1; last >= 0 && slices.Contains(known, words[last]) {
			c = tagged(words[last]).and(c)
			words = words[:last]
		}
	}
	if slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` }) {
		c = c.and(tagged("cgo"))
	}
	return c
}

// conditionOfLines reads a file's //go:build line, or else its // +build lines. Those do not
// count in the package's doc comment.
func conditionOfLines(file *ast.File) condition {
	var old condition
	for _, group := range file.Comments {
		if group.Pos() > file.Package {
			break
		}
		for _, comment := range group.List {
			expr, err := constraint.Parse(comment.Text)
			switch {
			case err != nil: // an ordinary comment, or one that the go command reports
			case constraint.IsGoBuild(comment.Text):
				return condition{expr: expr}
			case group != file.Doc:
				old = old.and(condition{expr: expr})
			}
		}
	}
	return old
}

// with is c in the builds that have a tag.
func (c condition) with(tag string) condition { return c.given(tag, condition{}) }

// tagged is the condition that a build has a tag.
func tagged(tag string) condition { return condition{expr: &constraint.TagExpr{Tag: tag}} }

func (c condition) always() bool { return c == condition{} }

func (c condition) and(other condition) condition {
	switch {
	case c.never || other.always():
		return c
	case other.never || c.always():
		return other
	}
	return condition{expr: &constraint.AndExpr{X: c.expr, Y: other.expr}}
}

func (c condition) or(other condition) condition {
	switch {
	case c.always() || other.never:
		return c
	case other.always() || c.never:
		return other
	}
	return condition{expr: &constraint.OrExpr{X: c.expr, Y: other.expr}}
}

func (c condition) not() condition {
	switch expr := c.expr.(type) {
	case nil:
		return condition{never: !c.never}
	case *constraint.NotExpr:
		return condition{expr: expr.X}
	}
	return condition{expr: &constraint.NotExpr{X: c.expr}}
}

// without is c in the builds that lack a tag.
func (c condition) without(tag string) condition { return c.given(tag, condition{never: true}) }

// given is c with a value in place of a tag.
func (c condition) given(tag string, value condition) condition {
	inner := func(expr constraint.Expr) condition { return condition{expr: expr}.given(tag, value) }
	switch expr := c.expr.(type) {
	case *constraint.AndExpr:
		return inner(expr.X).and(inner(expr.Y))
	case *constraint.OrExpr:
		return inner(expr.X).or(inner(expr.Y))
	case *constraint.NotExpr:
		return inner(expr.X).not()
	case *constraint.TagExpr:
		if expr.Tag == tag {
			return value
		}
	}
	return c
}

// shipped is c in the user's own builds.
func (c condition) shipped() condition { return c.without(gotool.Tag).without("ignore") }

// mostFreeTags keeps the search for a build quick. A condition with more counts as possible.
const mostFreeTags = 10

// possible reports whether any build meets c.
func (c condition) possible() bool {
	if c.expr == nil {
		return !c.never
	}
	free := freeTags(c.expr)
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
				if c.expr.Eval(hasTag) {
					return true
				}
			}
		}
	}
	return false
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
