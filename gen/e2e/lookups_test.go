package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// TestTablesThatLookEachOtherUp makes up modules whose tables need each other.
// Either the finished program finds every table equal to its solver, or the
// command exits 2 and changes no file.
func TestTablesThatLookEachOtherUp(t *testing.T) {
	t.Parallel()
	modules := int32(3)
	if isFull {
		modules = 10
	}
	var refused atomic.Int32
	t.Cleanup(func() {
		if refused.Load() > modules/4 {
			t.Errorf("%d of %d modules were refused", refused.Load(), modules)
		}
	})
	for seed := range uint64(modules) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 9))
			files, configs, tables := makeWeb(random)
			dir, cache := newModule(t, files), "ANSWERTABLE_CACHE="+t.TempDir()
			// The second round meets stale files and a full cache.
			for round := range 1 + int(seed%3/2) {
				write(t, dir, "base/base.go", fmt.Sprintf("package base\n\nvar Factor int\n\nfunc init() { Factor = %d }\n", 3+round))
				for _, i := range random.Perm(len(configs)) {
					before := contents(t, dir, nil)
					cmd := exec.Command("answertable", "--config", configs[i])
					cmd.Dir, cmd.Env = dir, append(os.Environ(), cache)
					if output, err := cmd.CombinedOutput(); err != nil {
						if cmd.ProcessState.ExitCode() != 2 || !maps.Equal(contents(t, dir, nil), before) || !strings.Contains(string(output), "circular lookup") {
							t.Errorf("%v, with:\n%s", err, output)
						}
						refused.Add(1)
						return
					}
				}
				if got, want := run(t, dir, "go", "run", "."), fmt.Sprintln(tables*webEntries); got != want {
					t.Fatalf("the program printed %s, want the count of entries, %s", got, want)
				}
			}
		})
	}
}

const webEntries = 12

// makeWeb spreads tables over the packages p0 and p1, which imports p0. A solver
// is in its table's package, or in top, which imports both.
func makeWeb(random *rand.Rand) (files map[string]string, configs []string, count int) {
	const prelude = "package %s\n\nimport (\n\t\"errors\"\n\t\"m/base\"\n%s)\n\nvar _ = errors.New\nvar _ = &base.Factor\nvar scratch []int\n"
	files = map[string]string{
		"p0/code.go":  fmt.Sprintf(prelude, "p0", "") + "const Used = 0\n",
		"p1/code.go":  fmt.Sprintf(prelude, "p1", "\t\"m/p0\"\n") + "const Used = p0.Used\n",
		"top/code.go": fmt.Sprintf(prelude, "top", "\t\"m/p0\"\n\t\"m/p1\"\n") + "const Used = p0.Used + p1.Used\n",
	}
	packages := []string{"p0", "p1", "top"}
	homes := make([]int, 3+random.IntN(2)) // of the tables
	for i := range homes {
		homes[i] = i % 2
	}
	// lookup mostly picks an earlier table, which makes chains more than circles.
	lookup := func(from, table int, input string) string {
		for {
			other := random.IntN(len(homes))
			switch {
			case other >= table && random.IntN(3) > 0, homes[other] > from:
			case homes[other] == from:
				return fmt.Sprintf("T%d(%s)", other, input)
			default:
				return fmt.Sprintf("%s.T%d(%s)", packages[homes[other]], other, input)
			}
		}
	}
	var checks strings.Builder
	for i, home := range homes {
		from, parallel := []int{home, home, 2}[random.IntN(3)], random.IntN(4) == 0
		code, buffer, term := "", "scratch = append(scratch[:0], n, n*base.Factor); held := scratch", "n"
		if parallel {
			buffer = "held := []int{n, n * base.Factor}"
		}
		if i > 0 || random.IntN(3) == 0 {
			term = lookup(from, i, "n-1")
		}
		if random.IntN(5) == 0 {
			code += fmt.Sprintf("var start%d = %s\n", i, lookup(from, i, "0"))
			term += fmt.Sprintf(" + start%d", i)
		}
		code += fmt.Sprintf("func Solve%d(n int) int {\n\tif n == 0 { return %[1]d + base.Factor }\n\t%s\n\tx := %s\n\treturn (x*7 + held[0] + held[1]) %% 1009\n}\n", i, buffer, term)
		settings := fmt.Sprintf("solver = '../%s.Solve%d', inputs.n = '0..%d', parallel = %t, cache = %t", packages[from], i, webEntries-1, parallel, random.IntN(3) == 0)
		if random.IntN(4) == 0 {
			code += fmt.Sprintf("func Verify%d(n, _ int) error {\n\tif %s < base.Factor { return errors.New(\"provisional\") }\n\treturn nil\n}\n", i, lookup(from, i, "0"))
			settings += fmt.Sprintf(", verify = '../%s.Verify%d'", packages[from], i)
		}
		files[packages[from]+"/code.go"] += code
		config := packages[home] + []string{"/answertable.toml", "/config.toml"}[random.IntN(4)/3]
		files[config] += fmt.Sprintf("tables.T%d = { %s }\n", i, settings)
		if !slices.Contains(configs, config) {
			configs = append(configs, config)
		}
		fmt.Fprintf(&checks, "\t\tif %s.T%d(n) == %s.Solve%[2]d(n) { equal++ }\n", packages[home], i, packages[from])
	}
	files["main.go"] = fmt.Sprintf("package main\n\nimport (\n\t\"m/p0\"\n\t\"m/p1\"\n\t\"m/top\"\n)\n\n"+
		"func main() {\n\tequal := top.Used\n\tfor n := 0; n < %d; n++ {\n%s\t}\n\tprintln(equal)\n}\n", webEntries, &checks)
	return files, configs, len(homes)
}
