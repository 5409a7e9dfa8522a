//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/answertable/gen/bench/measure"
)

func (b *bench) lookup() {
	b.racesOf("lookup")
	for _, file := range []string{"properties_gen.go", "fast_properties_gen.go"} {
		measure.Print(file+", against 1 MiB", "B", b.fileSize("lookup/"+file), 1<<20, measure.AtMost(1))
	}
	b.mustInline("lookup", "rows16 packed16 packed32 packed64 smallRef largeRef rookAt fastRookAt embeddedRookAt "+
		"letter upper properties fastProperties width queenAttacks")
}

func (b *bench) keys() {
	b.racesOf("keys")
	b.mustInline("keys", "keyword")
}

func (b *bench) texts() { b.racesOf("texts") }

func (b *bench) shared() { b.racesOf("shared") }

func (b *bench) manyKeys() {
	tenth := b.generator("tenth", "from = './source.Tenth'")
	all := b.generator("frozen", "from = './source.Million'")
	measure.Alternate(1, tenth, all, b.contender(b.module, "go", "run", "./mapscript"))
	built := measure.Alternate(1, b.builder("mapliteral"), b.builder("frozen"))
	measure.PrintTime("go build of a million keys, against a map literal", built[1], built[0], measure.Faster(8))
	made := measure.Alternate(3, tenth, all)
	measure.PrintTime("generating them, against a tenth as many: time", made[1], made[0], measure.AtMost(12))
	measure.PrintMemory("  memory", made[1], made[0], measure.AtMost(12))

	const keyAndAnswerBytes = 8 + 4
	extra := b.dataSize("from = './source.Million'")/1e6 - keyAndAnswerBytes
	measure.Print("bytes a key beyond keys and answers, against 1", "B", extra, 1, measure.AtMost(1))
}

const racesMain = `package main

import (
	"bench/measure"
	%q
)

func main() { measure.Run(%s.Races()) }
`

// racesOf generates a package's tables, and runs its races.
func (b *bench) racesOf(pkg string) {
	b.run(b.module, 0, b.command, "--config", pkg+"/answertable.toml")
	b.race(fmt.Sprintf(racesMain, "bench/"+pkg, pkg))
}

// race runs a program of races in several processes, each linked in another order: a map's
// speed goes with its seed, and a short loop's with its address. It prints the result of
// each race whose ratio is the median.
func (b *bench) race(program string) {
	const processes = 7
	b.write("race/main.go", program)
	var runs [processes][]measure.Result
	for i := range runs {
		b.run(b.module, 0, "go", "run", fmt.Sprint("-ldflags=-randlayout=", i+1), "./race")
		if b.err == nil {
			b.err = json.Unmarshal([]byte(b.output), &runs[i])
		}
	}
	if b.err != nil {
		return
	}
	for race := range runs[0] {
		slices.SortFunc(runs[:], func(x, y []measure.Result) int {
			return cmp.Compare(x[race].Table/x[race].Baseline, y[race].Table/y[race].Baseline)
		})
		r := runs[processes/2][race]
		measure.Print(r.What, "ns", r.Table, r.Baseline, r.Target)
	}
}

// mustInline reports those of a package's functions that the compiler would not inline.
func (b *bench) mustInline(pkg, names string) {
	b.run(b.module, 0, "go", "build", "-gcflags=-m", "-o", os.DevNull, "./"+pkg)
	for name := range strings.FieldsSeq(names) {
		if b.err == nil && !strings.Contains(b.output, "can inline "+name+"\n") {
			fmt.Println(name, "does not inline: MISSED")
		}
	}
}
