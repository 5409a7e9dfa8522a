package e2e

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

// constantKinds are declarations of constant C#, in which @ is 1 or 2, and an expression
// that makes an int of it.
var constantKinds = []struct{ declaration, asInt string }{
	{"const C# = 10 * @", "C#"},
	{"type enum# uint8\nconst C# enum# = @", "int(C#)"},
	{"type flags# uint16\nconst (\n_ flags# = 1 << (iota + @)\nC#\n)", "int(C#)"},
	{`const C# = "text@"`, "int(C#[4])"},
	{"type name# string\nconst C# name# = \"@\"", "int(C#[0])"},
	{"const C# = @.0 / 8", "int(C# * 64)"},
	{"const C# = @ == 1", "map[bool]int{true: 5}[C#]"},
	{"const C# = \"" + strings.Repeat("long ", 20) + "\" + string(rune(1<<(8*@-2)))", "len(C#)"},
	{"const inner# = @\nconst C# = inner# + 3", "C#"},
}

// routes are ways for a table to come to the expression X: declarations, and a term.
var routes = []struct{ declarations, term string }{
	{"", "X"},
	{"func f#() int { return g#() }\nfunc g#() int { return X }", "f#()"},
	{"type t# struct{}\nfunc (*t#) get() int { return X }", "new(t#).get()"},
	{"type t# int\ntype a# = t#\nfunc (a#) get() int { return X }\nvar i# interface{ get() int } = t#(0)", "i#.get()"},
	{"var v# = []int{X}", "v#[0]"},
	{"var v# int\nfunc init() { v# = X }", "v#"},
	{"var v# int\nfunc set#(n int) bool { v# = n; return true }\nfunc init() { set#(X) }", "v#"},
	{"var v# int\nfunc set#(n int) bool { v# = n; return true }\nvar _ = set#(X)", "v#"},
	{"var v# int\nfunc set#(n int) bool { v# = n; return true }\nvar Named# = set#(X)", "v#"},
}

// TestEditedConstants changes one constant at a time without regenerating. One that a table
// reaches must stop the build, and any other must leave the tables right.
func TestEditedConstants(t *testing.T) {
	t.Parallel()
	for seed := range uint64(cases(1, 2)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := makeConstantsModule(rand.New(rand.NewPCG(seed, 18)))
			dir := newModule(t, map[string]string{
				"answertable.toml": "tables.solved.solver = 'solve'\ntables.frozen.from = 'source'",
				"main.go":          m.source(-1),
			})
			if output := run(t, dir, "answertable", "--quiet") + run(t, dir, "go", "run", "."); output != "true\n" {
				t.Fatalf("generating and running printed %s", output)
			}
			for i, isReached := range m.isReached {
				write(t, dir, "main.go", m.source(i))
				cmd := exec.Command("go", "run", ".")
				cmd.Dir = dir
				output, _ := cmd.CombinedOutput()
				isStopped := strings.Contains(string(output), "_gen.go:")
				if isStopped != isReached || !isStopped && string(output) != "true\n" {
					t.Fatalf("with C%d edited, the program printed\n%s\n%s", i, output, m.source(i))
				}
			}
			for i := range m.isReached {
				write(t, dir, "main.go", m.source(i))
				run(t, dir, "go", "generate", ".")
				if output := run(t, dir, "go", "run", "."); output != "true\n" {
					t.Fatalf("with C%d edited and the tables regenerated, the program printed %s", i, output)
				}
			}
		})
	}
}

// A constantsModule has a solver and a source, which each add up some terms.
type constantsModule struct {
	declarations []string // for each constant
	isReached    []bool
	terms        [2][]string // of the solver and of the source
}

// makeConstantsModule uses each kind of constant and each route once, and leaves two more
// constants with routes that nothing takes.
func makeConstantsModule(random *rand.Rand) constantsModule {
	m := constantsModule{terms: [2][]string{{"0"}, {"0"}}}
	routeOrder := random.Perm(len(routes))
	for i := range len(constantKinds) + 2 {
		kind := constantKinds[i%len(constantKinds)]
		route := routes[routeOrder[i%len(routes)]]
		fill := func(text string) string {
			return strings.ReplaceAll(strings.ReplaceAll(text, "X", kind.asInt), "#", fmt.Sprint(i))
		}
		isReached := i < len(constantKinds)
		m.declarations = append(m.declarations, fill(kind.declaration+"\n"+route.declarations))
		m.isReached = append(m.isReached, isReached)
		if isReached {
			table := random.IntN(len(m.terms))
			m.terms[table] = append(m.terms[table], fill(route.term))
		}
	}
	return m
}

// The directive is quoted, or go generate would run it in this directory too.
const constantsMain = "package main\n\n//go:generate answertable\n" + `
func solve(b bool) int { return %s }

func source() map[string]int { return map[string]int{"sum": %s} }

func main() {
	sum, _ := frozen("sum")
	println(solved(true) == solve(true) && sum == source()["sum"])
}
`

// source gives one constant another value, or none for -1.
func (m constantsModule) source(edited int) string {
	source := fmt.Sprintf(constantsMain, strings.Join(m.terms[0], " + "), strings.Join(m.terms[1], " + "))
	for i, declaration := range m.declarations {
		value := "1"
		if i == edited {
			value = "2"
		}
		source += "\n" + strings.ReplaceAll(declaration, "@", value) + "\n"
	}
	return source
}
