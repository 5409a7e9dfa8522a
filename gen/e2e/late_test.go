package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A filling is a variable, a statement that changes it, and a term that reads it. # makes its names its own.
type filling struct{ declarations, write, read string }

var fillings = []filling{
	{"var v# int", "v# = 7", "v#"},
	{"var v# = 3", "v#++", "v#"},
	{"var v# = [3]int{-1, -1, -1}", "for i := range v# { v#[i] = i }", "v#[2]"},
	{"var v# [3]int", "copy(v#[1:], []int{5, 6})", "v#[2]"},
	{"var v# = map[int]int{1: 1}", "delete(v#, 1)", "len(v#)"},
	{"var v# = []int{3, 1, 2}", "sort.Ints(v#)", "v#[0]"},
	{"var v# []int", "v# = append(v#, 1)", "len(v#)"},
	{"var v# = [][]int{{0}, {0}}", "for _, row := range v# { row[0] = 4 }", "v#[1][0]"},
	{"var v# [2]int", "p := &v#[1]; *p = 9", "v#[1]"},
	{"var v# = make([]int, 2)\nfunc set#(s []int) { s[1] = 2 }", "set#(v#)", "v#[1]"},
	{"type s# struct{ n int }\nvar v# s#\nfunc (s *s#) set() { s.n = 2 }", "v#.set()", "v#.n"},
	{"var v# = &struct{ n int }{}\nfunc get#() *int { return &v#.n }", "*get#() = 5", "v#.n"},
	{"var v# [2]int\nvar alias# = v#[:]", "alias#[0] = 1", "v#[0]"},
	{"var v# [2]int\nvar alias# = v#[:]", "v#[0] = 1", "alias#[0]"},
	{"var v# int", "fmt.Sscan(`8`, &v#)", "v#"},
	{"", "lib.V[#] = 1", "lib.V[#]"},
}

// A moment is a time at which the statement X runs, with what main must do for that.
type moment struct {
	declarations, inMain string
	isLate               bool
}

var moments = []moment{
	{"func init() { X }", "", false},
	{"func fill#() { X }\nfunc init() { fill#() }", "", false},
	{"var _ = func() bool { X; return true }()", "", false},
	{"var fill# = func() { X }\nfunc init() { fill#() }", "", false},
	{"func init() { new(sync.Once).Do(func() { X }) }", "", false},
	{"", "{ X }", true},
	{"func fill#() { X }\nfunc run#() { fill#() }", "run#()", true},
	{"func fill#() string { X; return `` }", "print(fill#())", true},
	{"var once# = sync.OnceFunc(func() { X })", "once#()", true},
	{"var command# = struct{ run func() }{func() { X }}", "command#.run()", true},
	{"var hooks# []func()\nfunc init() { hooks# = append(hooks#, func() { X }) }", "hooks#[0]()", true},
	{"type job# struct{}\nfunc (job#) run() { X }", "interface{ run() }(job#{}).run()", true},
}

var (
	lateRefusal = regexp.MustCompile(`table (t\d+) reads .* may write after start-up`)
	setupRemedy = regexp.MustCompile(`table (t\d+) reads .*\nTo fill it first, add:\n\t(setup = .*)`)
)

// TestVariablesFilledAtAnyTime holds each table to this: it is refused, or it has what main sees. Then it follows
// each remedy that names a setup.
func TestVariablesFilledAtAnyTime(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(41, 3))
	for range cases(1, 4) {
		var code, inMain strings.Builder
		settings, isLate := map[string]string{}, map[string]bool{}
		for number := range 64 {
			f, when := fillings[number%len(fillings)], moments[random.IntN(len(moments))]
			own := strings.NewReplacer("X", f.write).Replace
			named := func(text string) string {
				text = strings.ReplaceAll(own(text), "lib.V[#]", "lib.V#")
				return strings.ReplaceAll(text, "#", fmt.Sprint(number)) + "\n"
			}
			code.WriteString(named(f.declarations + "\n" + when.declarations + "\nfunc solve#() int { return " + f.read + " }"))
			inMain.WriteString(named(when.inMain))
			name := fmt.Sprint("t", number)
			settings[name] = fmt.Sprintf("[tables.%s]\nsolver = 'solve%d'\n", name, number)
			isLate[name] = when.isLate
		}
		dir := newModule(t, map[string]string{"lib/lib.go": "package lib\nvar V15, V31, V47, V63 int"})
		generate := func() string {
			checks := ""
			for name := range settings {
				checks += fmt.Sprintf("if %s() != solve%s() { println(%[1]q) }\n", name, name[1:])
			}
			write(t, dir, "main.go", "package main\nimport (`fmt`; `m/lib`; `sort`; `sync`)\n"+code.String()+
				"func main() {\n"+inMain.String()+checks+"}\n")
			write(t, dir, "answertable.toml", strings.Join(slices.Sorted(maps.Values(settings)), ""))
			cmd := exec.Command("answertable", "--quiet")
			cmd.Dir = dir
			output, _ := cmd.CombinedOutput()
			return string(output)
		}

		refusals := generate()
		remedies := map[string]string{}
		for _, match := range setupRemedy.FindAllStringSubmatch(refusals, -1) {
			remedies[match[1]] = settings[match[1]] + match[2] + "\n"
		}
		for _, match := range lateRefusal.FindAllStringSubmatch(refusals, -1) {
			if !isLate[match[1]] {
				t.Errorf("refused without need: %s", match[0])
			}
			delete(settings, match[1])
		}
		maps.Copy(settings, remedies)
		if output := generate(); output != "" || len(remedies) < 3 {
			t.Fatalf("with %d remedies followed, it printed:\n%s", len(remedies), output)
		}
		if wrong := run(t, dir, "go", "run", "."); wrong != "" {
			t.Errorf("these tables are wrong:\n%s", wrong)
		}
	}
}

var standardImports = strings.Fields("bufio bytes embed errors fmt io math os reflect sort strconv strings sync time unicode")

// TestTheOrderOfStartUp makes modules whose packages register themselves, and import standard packages at random.
// Each package may get a table too, whose stub is then part of the solver's program.
func TestTheOrderOfStartUp(t *testing.T) {
	t.Parallel()
	for seed := range uint64(cases(2, 12)) {
		random := rand.New(rand.NewPCG(seed, 39))
		files := map[string]string{
			"answertable.toml": "tables.order.from = './reg.Names'",
			"reg/reg.go":       "package reg\nvar Names []string\nfunc Add(name string) { Names = append(Names, name) }",
		}
		var names []string
		for _, letter := range random.Perm(26)[:8] {
			name := fmt.Sprintf("%c%[1]c", 'a'+letter)
			code := "package " + name + "\nimport `m/reg`\n"
			for range random.IntN(3) {
				code += "import _ `" + standardImports[random.IntN(len(standardImports))] + "`\n"
			}
			if len(names) > 0 && random.IntN(4) == 0 {
				code += "import _ `m/" + names[random.IntN(len(names))] + "`\n"
			}
			if random.IntN(3) == 0 {
				files[name+"/answertable.toml"] = "tables.Own.solver = 'math/bits.Reverse8'"
			}
			files[name+"/p.go"] = code + "func init() { reg.Add(`" + name + "`) }"
			names = append(names, name)
		}
		files["main.go"] = "package main\nimport `m/reg`\nimport _ `m/" + strings.Join(names, "`\nimport _ `m/") + "`\n" +
			"func main() { for i, name := range reg.Names { if order(i) != name { println(i, order(i), name) } }; println(orderCount()) }"

		dir := newModule(t, files)
		run(t, dir, "answertable", "./...")
		if got := run(t, dir, "go", "run", "."); got != "8\n" {
			t.Errorf("with seed %d, the table and the program differ:\n%s", seed, got)
		}
	}
}
