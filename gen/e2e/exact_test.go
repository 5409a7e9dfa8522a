package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// TestExactValues makes up answer types, has a solver fill them with awkward
// values, and compares the compiled accessors with the solver, bit for bit.
func TestExactValues(t *testing.T) {
	t.Parallel()
	types := cases(12, 60)
	maker := typeMaker{random: rand.New(rand.NewPCG(20, 26))}
	var config, solvers, checks strings.Builder
	for i := range types {
		answer := maker.next(3, false)
		// Some tables are long enough to share blocks.
		long := fmt.Sprint("-3..", []int{12, 12, 5000}[i%3])
		for _, form := range []struct{ name, inputs, settings string }{
			{"rows", "-3..12", "layout = 'rows'"},
			{"packed", long, "layout = 'packed'"},
			{"other", long, fmt.Sprintf("layout = %q, optimize = %q", []string{"packed", "embedded"}[i%2], []string{"size", "size", "speed", "size"}[i/3%4])},
		} {
			name := fmt.Sprint(form.name, i)
			fmt.Fprintf(&config, "tables.%s = { solver = 'solve_%[1]s', inputs.n = %q, %s }\n", name, form.inputs, form.settings)
			fmt.Fprintf(&solvers, "func solve_%s(n int) (v %s) { fill(&v, n, %d, %t); return v }\n", name, answer, i, form.name != "rows")
			fmt.Fprintf(&checks, "\tcompare(%q, %[1]s, solve_%[1]s, %[1]sMinN, %[1]sMaxN)\n", name)
		}
	}
	support, err := os.ReadFile("testdata/exact/support.go")
	if err != nil {
		t.Fatal(err)
	}
	dir := newModule(t, map[string]string{
		"answertable.toml": config.String(),
		"support.go":       string(support),
		"other/other.go":   "package other\n\n" + maker.foreign.String(),
		"main.go": fmt.Sprintf("package main\n\nimport (\n\t\"m/other\"\n\t\"time\"\n)\n\n%s\n%s\nfunc main() {\n%s\tprintln(compared)\n}\n",
			&maker.local, &solvers, &checks),
	})
	run(t, dir, "answertable")
	if got, want := run(t, dir, "go", "run", "."), fmt.Sprintln(types*16+2*types/3*(16+16+5004)); got != want {
		t.Errorf("the program printed %s, want the count of entries, %s", got, want)
	}
	run(t, dir, "go", "vet", ".")
	if unformatted := run(t, dir, "gofmt", "-l", "."); strings.Contains(unformatted, "_gen.go") {
		t.Errorf("gofmt would change %s", unformatted)
	}
	if blocks := run(t, dir, "go", "doc", "-u", "-all", "-cmd"); !strings.Contains(blocks, "_index") {
		t.Error("no table shares blocks, so that code went untested")
	}
}

// A typeMaker makes up Go types, as source text.
type typeMaker struct {
	random         *rand.Rand
	local, foreign strings.Builder // declarations in package main and in package other
	declared       int
}

var leaves = strings.Fields(`bool int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr
	byte rune float32 float64 string string`)

// next returns a type for package main, or for package other if inForeign.
func (m *typeMaker) next(depth int, inForeign bool) string {
	switch choice := m.random.IntN(9); {
	case choice == 0 && !inForeign:
		return "time.Duration"
	case choice <= 1 || depth == 0:
		return leaves[m.random.IntN(len(leaves))]
	case choice <= 3:
		return "[]" + m.next(depth-1, inForeign)
	case choice == 4:
		return fmt.Sprintf("[%d]%s", m.random.IntN(4), m.next(depth-1, inForeign))
	case choice <= 6:
		fields := make([]string, m.random.IntN(5))
		for i := range fields {
			name := "F"
			if !inForeign && i%2 == 1 {
				name = "f"
			}
			fields[i] = fmt.Sprintf("%s%d %s", name, i, m.next(depth-1, inForeign))
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	default:
		return m.named(depth, inForeign, inForeign || choice == 7)
	}
}

func (m *typeMaker) named(depth int, inForeign, foreign bool) string {
	underlying := m.next(depth, foreign)
	m.declared++
	if !foreign {
		fmt.Fprintf(&m.local, "type t%d %s\n", m.declared, underlying)
		return fmt.Sprint("t", m.declared)
	}
	fmt.Fprintf(&m.foreign, "type T%d %s\n", m.declared, underlying)
	if inForeign {
		return fmt.Sprint("T", m.declared)
	}
	return fmt.Sprint("other.T", m.declared)
}
