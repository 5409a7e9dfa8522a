package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestFormsAgainstSolvers tabulates numbers of random shapes under each goal, and compares
// every entry of the compiled tables with its solver.
func TestFormsAgainstSolvers(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 19))
	types := []struct {
		name string
		bits int
	}{{"uint8", 8}, {"int8", 8}, {"uint16", 16}, {"int16", 16}, {"uint32", 32}, {"int32", 32}, {"uint64", 64}, {"int64", 64}}
	var config, solvers, checks strings.Builder
	tables := 0
	for _, shape := range []string{"noisy", "few", "patchy", "following", "stopping"} {
		random.Shuffle(len(types), func(i, j int) { types[i], types[j] = types[j], types[i] })
		for _, typ := range types[:cases(3, len(types))] {
			solver := shape + typ.name
			bits := 1 + random.IntN(typ.bits)
			base := []int{0, 0, -100, 77}[random.IntN(4)]
			last := 3000 + random.IntN(3000)
			if shape == "patchy" { // too many for an array, unless they share blocks
				last += 1 << 17
			}
			fmt.Fprintf(&solvers, "func %s(n int) %s { return %[2]s(int64(%s(uint64(n+5), %d)) + %d) }\n",
				solver, typ.name, shape, bits, base)
			for _, goal := range []string{"balanced", "speed", "size"} {
				layout := []string{"packed", "packed", "embedded"}[random.IntN(3)]
				name := solver + goal
				fmt.Fprintf(&config, "tables.%s = { solver = %q, inputs.n = '-5..%d', layout = %q, optimize = %q }\n",
					name, solver, last, layout, goal)
				fmt.Fprintf(&checks, "\tcompare(%q, %[1]s, %s, %[1]sMinN, %[1]sMaxN)\n", name, solver)
				tables++
			}
		}
	}
	support, err := os.ReadFile("testdata/forms/support.go")
	if err != nil {
		t.Fatal(err)
	}
	dir := newModule(t, map[string]string{
		"answertable.toml": config.String(),
		"support.go":       string(support),
		"main.go":          fmt.Sprintf("package main\n\n%s\nfunc main() {\n%s\tprintln(compared)\n}\n", &solvers, &checks),
	})
	run(t, dir, "answertable")
	run(t, dir, "go", "vet", ".")
	for _, target := range architectures() {
		if got := runWith(t, dir, []string{"GOARCH=" + target}, "go", "run", "."); got != fmt.Sprintln(tables) {
			t.Errorf("on %s the program printed %s, want the count of tables, %d", target, got, tables)
		}
	}
	files := slices.Collect(maps.Values(contents(t, dir, nil)))
	for form, pattern := range map[string]string{
		"a flat array":            `= \[\.\.\.\]uint16\{`,
		"a signed array":          `= \[\.\.\.\](\[\d+\])?int\d+\{`,
		"an array of arrays":      `= \[\.\.\.\]\[\d+\]uint`,
		"a padded dictionary":     `= \[256\]uint`,
		"a narrow odd width":      `width=[3567]\b`,
		"an odd width over 32":    `width=(3[3-9]|[45]\d)\b`,
		"block numbers of any":    `index=[3567]\b`,
		"nested blocks":           `(block=\d+ index=\d+ ){2}`,
		"a difference from input": `minus=1`,
		"a constant tail":         `keep=`,
	} {
		if !slices.ContainsFunc(files, regexp.MustCompile(pattern).MatchString) {
			t.Errorf("no table has %s, so that code went untested", form)
		}
	}
}
