package e2e

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"
)

// TestKeysAgainstMaps freezes random maps, and compares the compiled tables with
// them on every key and on near misses.
func TestKeysAgainstMaps(t *testing.T) {
	t.Parallel()
	support, err := os.ReadFile("testdata/keys/support.go")
	if err != nil {
		t.Fatal(err)
	}
	var config, sources, checks strings.Builder
	tables := 0
	for family, sizes := range map[string][]int{
		"short": {0, 1, 25, 70, 4200}, "mixedLength": {40, 4200}, "sharedEnds": {300}, "caseless": {30, 4200},
		"fewBytesDiffer": {10, 40, 600}, "caselessFewBytes": {12}, "caselessShort": {500}, "differInside": {8, 50},
		"sparse": {0, 2, 60, 5000}, "multiplesOf2To32": {1000}, "powersOfTwo": {64}, "runs": {700}, "mixed": {20, 800},
		"nested": {0, 20, 600}, "holes": {0, 1, 30, 600},
	} {
		keyType := cmp.Or(keyTypes[family], "string")
		for _, size := range sizes {
			if size > cases(700, 5000) {
				continue
			}
			for _, layout := range keyLayouts {
				tables++
				name := fmt.Sprint(family, size, layout.name)
				ignoreCase := strings.HasPrefix(family, "caseless")
				origin := fmt.Sprintf("from = 'from_%s'", name)
				switch family {
				case "nested":
					origin = fmt.Sprintf("from = 'nest(from_%s())'", name)
				case "holes":
					origin = fmt.Sprintf("solver = 'solve_%s', inputs.n = '-500..499'", name)
					fmt.Fprintf(&sources, "var map_%s = from_%[1]s()\n", name)
					fmt.Fprintf(&sources, "func solve_%s(n int16) (uint32, bool) { a, ok := map_%[1]s[n]; return a, ok }\n", name)
				}
				fmt.Fprintf(&config, "tables.%s = { %s, ignore_case = %t, %s }\n", name, origin, ignoreCase, layout.settings)
				fmt.Fprintf(&sources, "func from_%s() map[%s]uint32 { return makeMap(%d, %s) }\n", name, keyType, size, family)
				switch keyType {
				case "composite":
					fmt.Fprintf(&checks, "\tcompareMixed(%q, from_%[1]s(), %[1]s, %[1]sAll, %[1]sCount())\n", name)
				case "string":
					fmt.Fprintf(&checks, "\tcompareText(%q, from_%[1]s(), %[1]s, %[1]sBytes, %[1]sAll, %[1]sCount())\n", name)
				default:
					fmt.Fprintf(&checks, "\tcompareWords(%q, from_%[1]s(), %[1]s, %[1]sAll, %[1]sCount())\n", name)
				}
			}
		}
	}
	dir := newModule(t, map[string]string{
		"answertable.toml": config.String(), "support.go": string(support),
		"main.go": fmt.Sprintf("package main\n\n%s\nfunc main() {\n%s\tprintln(compared)\n}\n", &sources, &checks),
	})
	run(t, dir, "answertable")
	run(t, dir, "answertable", "check") // the same bytes, whatever order the maps gave
	run(t, dir, "go", "vet", ".")
	files := contents(t, dir, nil)
	for file, want := range map[string]string{
		"few_bytes_differ10rows_gen.go":    "few bytes",
		"few_bytes_differ600packed_gen.go": "few bytes",
		"caseless_few_bytes12rows_gen.go":  "few bytes",
		"differ_inside8rows_gen.go":        "_find(key)",
		"short70speed_gen.go":              "_words",
		"caseless_short500speed_gen.go":    "_words",
	} {
		if !strings.Contains(files[file], want) {
			t.Errorf("%s lacks %q, so that code went untested", file, want)
		}
	}
	for _, target := range architectures() {
		if got := runWith(t, dir, []string{"GOARCH=" + target}, "go", "run", "."); got != fmt.Sprintln(tables) {
			t.Errorf("on %s the program printed %s, want the count of tables, %d", target, got, tables)
		}
	}
}

// keyTypes has those of the families whose keys are not strings.
var keyTypes = map[string]string{
	"sparse": "int64", "multiplesOf2To32": "int64", "powersOfTwo": "uint64", "runs": "int", "mixed": "composite",
	"nested": "composite", "holes": "int16",
}

var keyLayouts = []struct{ name, settings string }{
	{"rows", "layout = 'rows'"},
	{"packed", "layout = 'packed'"},
	{"speed", "optimize = 'speed'"},
	{"embedded", "layout = 'embedded', optimize = 'size'"},
}
