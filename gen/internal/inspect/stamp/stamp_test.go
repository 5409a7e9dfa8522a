package stamp_test

import (
	"regexp"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/inspect/inspecttest"
	"example.com/answertable/gen/internal/inspect/stamp"
	"example.com/answertable/gen/internal/table"
)

const module = `
-- go.mod --
module m

go 1.21

require other.example/dep v1.0.0

replace other.example/dep => ./dep
-- answertable.toml --
[tables]
t     = { solver = "solve", verify = "verify", inputs.n = "0..last", setup = "prepare(1)", files = ["data/*"] }
inner = { solver = "solveInner", outside = "zero", inputs.n = "0..3" }
apart = { solver = "solveApart" }
-- m.go --
package m

import (
	_ "embed"
	"math/rand"

	"m/lib"
	"other.example/dep"
)

const (
	first = iota
	last
)

//go:embed words.txt
var words string

var banner = ` + "`a\nb`" + `

var unusedValue = 7

// solve is the solver.
func solve(n int) int { return helper(n, len(words+banner)) + inner(n) + lib.F() + dep.F() + byBuild() + inAssembly() }

func helper(a, b int) int { return a + b + rand.Intn(1) }

func verify(n, answer int) error { return nil }

func prepare(depth int) {}

func solveInner(n int) int { return n * 3 }

func solveApart(b bool) int { return 5 }

func inAssembly() int

func init() { println("one") }
func init() { println("two") }

func main() { println("main") }
-- words.txt --
alpha
beta
-- data/a.txt --
listed
-- notes.txt --
unread
-- code.s --
// assembly
-- usual.go --
//go:build !tiny

package m

func byBuild() int { return 10 }
-- tiny.go --
//go:build tiny

package m

import "m/small"

func byBuild() int { return small.Size }
-- small/small.go --
package small

const Size = 20
-- lib/lib.go --
package lib

var started = len("lib")

func F() int { return 30 }

func G() int { return 40 }
-- dep/go.mod --
module other.example/dep

go 1.21
-- dep/dep.go --
package dep

func F() int { return 50 }
`

func codeOf(t *testing.T, archive string, tags ...string) stamp.Code {
	t.Helper()
	m := inspecttest.Load(t, inspecttest.Write(t, archive), tags...)
	hashed, err := stamp.New(m.Index, m.Types, m.Finder).Hash(t.Context(), m.Tables["t"])
	if err != nil {
		t.Fatal(err)
	}
	return hashed.Code
}

func TestWhatAStampCovers(t *testing.T) {
	const helper = "func helper(a, b int) int { return a + b + rand.Intn(1) }\n"
	original := codeOf(t, module)
	if codeOf(t, module, "tiny") != original {
		t.Error("another build has another stamp")
	}
	for _, edit := range []struct {
		old, new  string
		isCovered bool
	}{
		{"a + b", "a - b", true},
		{"first = iota\n", "first = iota\nsecond\n", true},
		{"a\nb", "a\nc", true},
		{"beta", "gamma", true},
		{"go:embed words.txt", "go:embed notes.txt", true},
		{"// assembly", "// other assembly", true},
		{"{ return nil }", "{ panic(0) }", true},
		{"n * 3", "n * 4", true},
		{`outside = "zero"`, `outside = "panic"`, true},
		{"0..last", "1..last", true},
		{"prepare(1)", "prepare(2)", true},
		{`"math/rand"`, `"math/rand/v2"`, true},
		{`len("lib")`, `len("library")`, true},
		{"(\"one\") }\nfunc init() { println(\"two\")", "(\"two\") }\nfunc init() { println(\"one\")", true},
		{"Size = 20", "Size = 21", true},
		{"build tiny", "build tiny && big", true},
		{"return 50", "return 51", true},
		{"go 1.21\n\nrequire", "go 1.22\n\nrequire", true},
		{"go 1.21\n\nrequire", "go 1.21\ngodebug panicnil=1\nrequire", true},
		{"// solve is", "//go:noinline\n// solve is", true},
		{"package lib\n", "package lib\nimport \"fmt\"\nfunc unused() { fmt.Println() }\n", true}, // it then starts later
		{"alpha\n", "alpha\r\n", true},
		{"listed", "still listed", true},
		{"-- data/a.txt --", "-- data/b.txt --", true},
		{"go 1.21\n-- dep/dep.go", "go 1.20\n-- dep/dep.go", true},

		{"// solve is the solver.", "// Another comment,\n//go:generate true", false},
		{"helper(n, len(words+banner)) + ", "helper(\nn, // why\nlen(words + banner),\n) +\n", false},
		{`println("main")`, `println("other")`, false},
		{"unusedValue = 7", "unusedValue = 8", false},
		{"return 40", "return 41", false},
		{"return 5 }", "return 6 }", false},
		{"unread", "still unread", false},
		{"func F() int { return 50 }", "// A comment.\nfunc F() int { return 50 }\nfunc H() {}", false},
		{`"prepare(1)"`, `"prepare( 1 )", layout = "embedded", optimize = "size", outside = "ok"`, false},
	} {
		if !strings.Contains(module, edit.old) {
			t.Fatalf("the module lacks %q", edit.old)
		}
		if changed := codeOf(t, strings.Replace(module, edit.old, edit.new, 1)) != original; changed != edit.isCovered {
			t.Errorf("with %q for %q, the stamp changed: %t", edit.new, edit.old, changed)
		}
	}
	moved := strings.NewReplacer(helper, "", "\t\"math/rand\"\n", "").Replace(module) +
		"-- a.go --\npackage m\nimport (\n\"math/rand\"\n)\nfunc unrelated() {}\n" + helper
	if codeOf(t, moved) != original {
		t.Error("moving a function changed the stamp")
	}
	withCRLF := regexp.MustCompile(`(?m)([^-]|^)\n`).ReplaceAllString(module[1:], "$1\r\n")
	withCRLF = strings.NewReplacer("alpha\r\nbeta\r", "alpha\nbeta", "listed\r", "listed").Replace(withCRLF)
	if codeOf(t, withCRLF) != original {
		t.Error("CRLF changed the stamp")
	}
}

// A stamp that changes makes every user run every search again, so it must not change by accident.
func TestTheValueOfAStamp(t *testing.T) {
	code := codeOf(t, module)
	answers := table.NewBuilder(&table.Type{Kind: table.Int})
	answers.Words.Append(7)
	const want = "sha256:0733e579a63e2e01f3afc845763dbfbd4b02dd780f375c28fc4bdb80a14db78f"
	if got := code.With(&table.Table{Domain: table.Box{}, Answers: answers.Values()}, []stamp.Digest{"b", "a"}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
