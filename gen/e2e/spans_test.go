package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/table"
)

// TestSpansAgainstAScan freezes random lists of spans over each integer type, and compares the compiled tables with
// a scan of those lists, at each end of a span and beside it.
func TestSpansAgainstAScan(t *testing.T) {
	t.Parallel()
	support, err := os.ReadFile("testdata/spans/support.go")
	if err != nil {
		t.Fatal(err)
	}
	forms := []string{"From..To", "From..<To", "From.."}
	var config, sources, checks strings.Builder
	tables := 0
	add := func(input string, size int, layout table.Layout, goal table.Optimize) {
		tables++
		name := fmt.Sprint("spans", tables)
		form := forms[(tables+tables/len(forms))%len(forms)]
		fmt.Fprintf(&config, "tables.%s = { from = 'from_%[1]s', span = %q, layout = %q, optimize = %q }\n",
			name, form, layout, goal)
		fmt.Fprintf(&sources, "func from_%s() []span[%s] { return makeSpans[%[2]s](%d, %d, %q) }\n",
			name, input, tables, size, form)
		fmt.Fprintf(&checks, "\tcompare(%q, %q, from_%[1]s(), %[1]s, %[1]sAll, %[1]sCount())\n", name, form)
	}

	layouts := []table.Layout{table.Rows, table.Packed, table.Embedded}
	goals := []table.Optimize{table.Balanced, table.Speed, table.Smallest}
	random := rand.New(rand.NewPCG(42, 1))
	for input := range strings.FieldsSeq("int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr named") {
		for i, layout := range layouts {
			for j := range cases(1, len(goals)) {
				size := []int{0, 1, 2, 3, 40, 40, 700, 700}[random.IntN(8)]
				add(input, size, layout, goals[(i+j+tables/len(layouts)*cases(1, 0))%len(goals)])
			}
		}
	}
	for range forms {
		add("int", 5, table.Rows, table.Balanced)
		add("int", 5, table.Packed, table.Balanced)
	}
	add("uint32", 20_000, table.Packed, table.Balanced)
	add("int64", 10_000, table.Embedded, table.Speed)

	dir := newModule(t, map[string]string{
		"answertable.toml": config.String(), "support.go": string(support),
		"main.go": fmt.Sprintf("package main\n\n%s\nfunc main() {\n%s\tprintln(compared)\n}\n", &sources, &checks),
	})
	if printed := run(t, dir, "answertable"); strings.Contains(printed, "32-bit") {
		t.Errorf("the extremes of an int are no reason for a word about 32-bit targets:\n%s", printed)
	}
	run(t, dir, "answertable", "show") // which reads each file back
	run(t, dir, "go", "vet", ".")
	all := strings.Join(slices.Collect(maps.Values(contents(t, dir, nil))), "")
	for _, want := range []string{" 1 numbered ", " 1 marked ", " 32 numbered ", " 32 marked ", "math.MaxInt,", "{math.MinInt,"} {
		if !strings.Contains(all, want) {
			t.Errorf("no file has %q, so that code went untested", want)
		}
	}
	for _, target := range architectures() {
		if got := runWith(t, dir, []string{"GOARCH=" + target}, "go", "run", "."); got != fmt.Sprintln(tables) {
			t.Errorf("on %s the program printed %s, want the count of tables, %d", target, got, tables)
		}
	}
}
