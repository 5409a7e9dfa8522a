package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// TestSearchesAgainstSources freezes maps with random whole keys, and lists with random
// dimensions, under every layout, goal and outside. It compares the compiled tables with them.
func TestSearchesAgainstSources(t *testing.T) {
	if !isFull {
		t.Skip("it solves whole searches")
	}
	t.Parallel()
	random := rand.New(rand.NewPCG(26, 4))
	var config, sources, checks strings.Builder
	pairs := cases(9, 36)
	for i := range pairs {
		settings := fmt.Sprintf("layout = %q, optimize = %q, outside = %q",
			[]string{"rows", "packed", "embedded"}[i%3],
			[]string{"balanced", "speed", "size"}[i/3%3],
			[]string{"ok", "zero", "error", "panic"}[i%4])

		size := []int{0, 1, 40, 40, 300}[random.IntN(5)]
		fmt.Fprintf(&sources, "type key%d %s\n", i, drawWholeKey(random, 2))
		fmt.Fprintf(&sources, "func map%d() map[key%[1]d]uint16 { return makeMap[key%[1]d](%[1]d, %d) }\n", i, size)
		fmt.Fprintf(&config, "tables.byKey%d = { from = 'map%[1]d', params = 'k key%[1]d', %s }\n", i, settings)
		fmt.Fprintf(&checks, "\tcompareKeys(\"byKey%d\", map%[1]d(), byKey%[1]d, byKey%[1]dAll)\n", i)

		list, params, lengths := drawDimensions(random)
		fmt.Fprintf(&sources, "func list%d() %s { return makeList[%[2]s](%s) }\n", i, list, lengths)
		fmt.Fprintf(&config, "tables.byIndex%d = { from = 'list%[1]d', params = %q, %s }\n", i, params, settings)
		fmt.Fprintf(&checks, "\tcompareList(\"byIndex%d\", list%[1]d(), byIndex%[1]d, byIndex%[1]dAll)\n", i)
	}
	support, err := os.ReadFile("testdata/searches/support.go")
	if err != nil {
		t.Fatal(err)
	}
	dir := newModule(t, map[string]string{
		"answertable.toml": config.String(),
		"support.go":       string(support),
		"main.go": fmt.Sprintf("package main\n\ntype cell int8\ntype flag bool\n\n%s\nfunc main() {\n%s\tprintln(compared)\n}\n",
			&sources, &checks),
	})
	run(t, dir, "answertable")
	run(t, dir, "answertable", "check")
	run(t, dir, "answertable", "diff", ".", ".")
	run(t, dir, "go", "vet", ".")
	if unformatted := run(t, dir, "gofmt", "-l", "."); strings.Contains(unformatted, "_gen.go") {
		t.Errorf("gofmt would change %s", unformatted)
	}
	for _, target := range architectures() {
		if got := runWith(t, dir, []string{"GOARCH=" + target}, "go", "run", "."); got != fmt.Sprintln(2*pairs) {
			t.Errorf("on %s the program printed %s, want the count of tables, %d", target, got, 2*pairs)
		}
	}
}

var discreteTypes = strings.Fields("bool flag cell uint8 int16 uint16 int32 uint32 int64 uint64 int")

// drawWholeKey returns an array or a struct of up to some depth.
func drawWholeKey(random *rand.Rand, depth int) string {
	part := func() string {
		if depth > 0 && random.IntN(3) == 0 {
			return drawWholeKey(random, depth-1)
		}
		return discreteTypes[random.IntN(len(discreteTypes))]
	}
	if random.IntN(2) == 0 {
		return fmt.Sprintf("[%d]%s", 1+random.IntN(3+3*depth), part())
	}
	fields := []string{"a " + part(), "B " + part(), "c " + part()}[:1+random.IntN(3)]
	if depth == 2 && random.IntN(3) == 0 { // only a named struct may have a blank field
		fields = append(fields, "_ int16")
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}

// drawDimensions returns a type of nested lists, with its params and its lengths.
func drawDimensions(random *rand.Rand) (list, params, lengths string) {
	for i := range 1 + random.IntN(4) {
		typ := discreteTypes[random.IntN(len(discreteTypes))]
		length := 1 + random.IntN(7)
		if typ == "bool" || typ == "flag" {
			length = 2
		}
		list += []string{"[]", fmt.Sprintf("[%d]", length)}[random.IntN(2)]
		params += fmt.Sprintf("p%d %s, ", i, typ)
		lengths += fmt.Sprint(length, ", ")
	}
	return list + "uint16", params, lengths
}
