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

// A difference is a way for an int to go with the tag alt. It has declarations for every build, for those
// without the tag and for those with it, and a term. # makes its names its own.
type difference struct{ common, usual, alt, term string }

var differences = []difference{
	{"", "const c# = 1", "const c# = 2", "c#"},
	{"const d# = c# + 1", "const c# = 1", "const c# = 2", "d#"},
	{"", "var c# = 1", "var c# = 2", "c#"},
	{"", "func c#() int { return 1 }", "func c#() int { return 2 }", "c#()"},
	{"type c# int", "func (c#) get() int { return 1 }", "func (c#) get() int { return 2 }", "c#(0).get()"},
	{
		"type d# int\nfunc (d#) get() int { return 1 }\ntype c# struct{ d# }", "", "func (c#) get() int { return 2 }",
		"new(c#).get()",
	},
	{
		"type c# int\nfunc d#() int { if _, ok := any(c#(0)).(interface{ has() }); ok { return 2 }; return 1 }",
		"", "func (c#) has() {}", "d#()",
	},
	{"var c# = 1", "", "func init() { c# = 2 }", "c#"},
	{"var c# = 2", "func init() { c# = 1 }", "", "c#"},
	{"var c# = 1\nfunc init() { d#() }", "func d#() {}", "func d#() { c# = 2 }", "c#"},
	{"var c# = 1\nfunc d#() bool { c# = 2; return true }", "", "var _ = d#()", "c#"},
	{"var c# = 1\nvar d# = &c#", "", "func init() { *d# = 2 }", "c#"},
	{"var d# = 256", "type c# = uint8", "type c# = uint16", "int(c#(d#))"},
	{"", "type c# [1]int", "type c# [2]int", "len(new(c#))"},
	{"", "", "", "len(registry.Entries)"},
}

// sameness has ways to have the same int in both builds, though some code differs.
var sameness = []difference{
	{"const c# = 1", "const d# = 1", "const d# = 2", "c#"},
	{"func c#() int { d# := 1; return d# }", "var d# = 1", "var d# = 2", "c#()"},
	{"var c# = 1\nvar d# int", "", "func init() { d# = 2 }", "c#"},
	{"var c# = 1", "func d#() int { return c# }", "func d#() int { return c# + 1 }", "c#"},
}

// A taggedModule has tables that come to a difference, or to none, by random routes.
type taggedModule struct {
	common, usual, alt strings.Builder
	settings           map[string]string // of each table
	checks             map[string]string // true where it equals its solver
	differs            map[string]bool
}

func (m *taggedModule) add(random *rand.Rand, number int, d difference, differs bool) {
	own := func(text string, depth int) string {
		return strings.ReplaceAll(text, "#", fmt.Sprint(number, "x", depth)) + "\n"
	}
	m.common.WriteString(own(d.common, 0))
	m.usual.WriteString(own(d.usual, 0))
	m.alt.WriteString(own(d.alt, 0))
	term := strings.TrimSpace(own(d.term, 0))
	isConstant := strings.HasPrefix(d.common+d.usual, "const")
	if isConstant && random.IntN(2) == 0 {
		m.addTable(fmt.Sprint("ranged", number), "0", term, differs)
		return
	}
	for depth := range random.IntN(4) {
		route := routes[random.IntN(len(routes))]
		m.common.WriteString(own(strings.ReplaceAll(route.declarations, "X", term), depth+1))
		term = strings.TrimSpace(own(strings.ReplaceAll(route.term, "X", term), depth+1))
	}
	for depth := range random.IntN(5) / 2 {
		name := fmt.Sprint("inner", number, "x", depth)
		m.addTable(name, term, "2", differs)
		term = name + "(0)"
	}
	m.addTable(fmt.Sprint("outer", number), term, "2", differs)
}

func (m *taggedModule) addTable(name, term, last string, differs bool) {
	m.settings[name] = fmt.Sprintf("tables.%s = { solver = 'solve_%[1]s', inputs.n = '0..%s', outside = 'zero' }\n", name, last)
	m.checks[name] = fmt.Sprintf("%s(%s) == solve_%[1]s(%[2]s)", name, last)
	m.differs[name] = differs
	fmt.Fprintf(&m.common, "func solve_%s(n int) int { return n + %s }\n", name, term)
}

// files has a config and checks for the tables that are not refused. A plain function stands for each other.
func (m *taggedModule) files(refused map[string]bool) map[string]string {
	var settings, checks, standIns string
	for _, name := range slices.Sorted(maps.Keys(m.settings)) {
		if refused[name] {
			standIns += fmt.Sprintf("func %s(n int) int { return solve_%[1]s(n) }\n", name)
			continue
		}
		settings += m.settings[name]
		checks += fmt.Sprintf("if !(%s) { println(%q) }\n", m.checks[name], name)
	}
	return map[string]string{
		"answertable.toml":     settings,
		"main.go":              "package main\nfunc main() {\n" + checks + "}\n" + standIns,
		"common.go":            "package main\nimport \"m/registry\"\nvar _ registry.Entry\n" + m.common.String(),
		"usual.go":             "//go:build !alt\n\npackage main\n" + m.usual.String(),
		"alt.go":               "//go:build alt\n\npackage main\nimport _ \"m/plugin\"\n" + m.alt.String(),
		"registry/registry.go": "package registry\ntype Entry int\nvar Entries = []Entry{1}",
		"plugin/plugin.go":     "package plugin\nimport \"m/registry\"\nfunc init() { registry.Entries = append(registry.Entries, 2) }",
	}
}

var refusal = regexp.MustCompile(`table (\w+) uses .*(builds|build =)`)

// TestTablesUnderTwoTags holds each table to this: it is refused, or it equals its solver in both builds.
func TestTablesUnderTwoTags(t *testing.T) {
	t.Parallel()
	seeds := uint64(1)
	if isFull {
		seeds = 4
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 32))
			m := &taggedModule{settings: map[string]string{}, checks: map[string]string{}, differs: map[string]bool{}}
			for number, d := range slices.Concat(sameness, slices.Repeat(differences, 4)) {
				m.add(random, number, d, number >= len(sameness))
			}
			refused := map[string]bool{}
			output := "more mistakes"
			var dir string
			for strings.Contains(output, "more mistakes") || refusal.MatchString(output) {
				dir = newModule(t, m.files(refused))
				cmd := exec.Command("answertable", "--quiet")
				cmd.Dir = dir
				printed, _ := cmd.CombinedOutput()
				output = string(printed)
				for _, match := range refusal.FindAllStringSubmatch(output, -1) {
					refused[match[1]] = true
				}
			}
			output += run(t, dir, "go", "run", ".") + run(t, dir, "go", "run", "-tags", "alt", ".")
			if output != "" {
				t.Errorf("these tables failed, or are wrong in some build:\n%s", output)
			}
			for name := range refused {
				if !m.differs[name] {
					t.Errorf("%s is the same in both builds, and was refused", name)
				}
			}
		})
	}
}
