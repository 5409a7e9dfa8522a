//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/answertable/gen/bench/measure"
)

func (b *bench) keys() { b.program("keys") }

func (b *bench) manyKeys() {
	tenth, million := b.generator("tenth", "from = './keys/source.Tenth'"), b.generator("frozen", "from = './keys/source.Million'")
	measure.Alternate(1, tenth, million, b.contender(b.module, "go", "run", "./mapscript"))
	made, built := measure.Alternate(3, tenth, million), measure.Alternate(1, b.builder("mapliteral"), b.builder("frozen"))
	measure.Print("go build of a million integer keys, against a map literal", "s", built[1].Seconds, built[0].Seconds, measure.Target{AtLeast: 8})
	measure.Print("generating them, against a tenth as many: time", "s", made[1].Seconds, made[0].Seconds, measure.Target{AtMost: 12})
	measure.Print("  memory", "MiB", made[1].Mebibytes, made[0].Mebibytes, measure.Target{AtMost: 12})
}

func (b *bench) lookup() {
	b.program("lookup")
	b.run(b.module, 0, "go", "build", "-gcflags=-m", "-o", os.DevNull, "./lookup")
	for _, name := range strings.Fields("rows16 packed16 packed32 packed64 smallRef largeRef rookAt fastRookAt letter upper") {
		if b.err == nil && !strings.Contains(b.output, "can inline "+name+"\n") {
			fmt.Println(name, "does not inline: MISSED")
		}
	}
}

func (b *bench) packing() {
	for _, c := range []struct {
		solver, goal string
		bytes        float64
	}{
		{"unicode.IsLetter", "size", 2600}, {"./runes.Category", "size", 15400}, {"./runes.Script", "size", 14800},
		{"unicode.ToUpper", "size", 2500}, {"unicode.ToUpper", "balanced", 16000},
	} {
		b.generator("sized", fmt.Sprintf("solver = %q\ninputs.r = '0..0x10FFFF'\nlayout = 'embedded'\noptimize = %q", c.solver, c.goal))()
		content, _ := os.ReadFile(filepath.Join(b.module, "sized/table_gen.bin"))
		_, data, _ := strings.Cut(string(content), "\n\n")
		measure.Print(c.solver+" over all runes, "+c.goal+", against its target", "B", float64(len(data)), c.bytes, measure.Target{AtMost: 1})
	}
	for _, solver := range []string{"./runes.Category", "./random.Rune"} {
		goal := func(goal string) func() measure.Cost {
			return b.generator(goal, fmt.Sprintf("solver = %q\ninputs.r = '0..0x10FFFF'\noptimize = %q", solver, goal))
		}
		c := measure.Alternate(5, goal("speed"), goal("size"))
		measure.Print("generating "+solver+" for size, against no search", "s", c[1].Seconds, c[0].Seconds, measure.Target{AtMost: 2})
	}
	var built []measure.Cost
	for _, fields := range []int{1000, 10000} {
		var code strings.Builder
		for i := range fields {
			fmt.Fprintf(&code, "\tF%d int\n", i)
		}
		b.write("wide/wide.go", "package wide\n\ntype T struct {\n"+code.String()+"}\n\nfunc Solve(n int) (t T) { t.F7 = n; return t }\n")
		b.generator("fields", "solver = './wide.Solve'\ninputs.n = '0..99'")()
		built = append(built, measure.Alternate(3, b.builder("fields"))...)
	}
	measure.Print("go build of 10,000 struct fields, against 1,000", "s", built[1].Seconds, built[0].Seconds, measure.Target{AtMost: 12})
}
