//go:build unix

package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.com/answertable/gen/bench/measure"
)

func (b *bench) packing() {
	b.sizeOverRunes("unicode.IsLetter", "size", 2430)
	b.sizeOverRunes("./runes.Category", "size", 10000)
	b.sizeOverRunes("./runes.Script", "size", 11500)
	b.sizeOverRunes("unicode.ToUpper", "size", 1520)
	b.sizeOverRunes("unicode.ToUpper", "balanced", 16000)

	for _, t := range []struct {
		solver string
		most   float64
	}{{"./runes.Category", 2}, {"./random.Rune", 3.5}} {
		solver := t.solver
		speed := b.generator("speed", overRunes(solver, "speed"))
		size := b.generator("size", overRunes(solver, "size"))
		c := measure.Alternate(5, speed, size)
		measure.PrintTime("generating "+solver+" for size, against speed", c[1], c[0], measure.AtMost(t.most))
	}

	narrow := b.buildStruct(1000)
	wide := b.buildStruct(10000)
	measure.PrintTime("go build of 10,000 struct fields, against 1,000", wide, narrow, measure.AtMost(12))
}

// overRunes is the settings of a table with an entry for every rune.
func overRunes(solver, goal string) string {
	return fmt.Sprintf("solver = %q\ninputs.r = '0..0x10FFFF'\noptimize = %q", solver, goal)
}

func (b *bench) sizeOverRunes(solver, goal string, target float64) {
	what := solver + " over all runes, " + goal + ", against its target"
	measure.Print(what, "B", b.dataSize(overRunes(solver, goal)), target, measure.AtMost(1))
}

// dataSize measures a table's data.
func (b *bench) dataSize(settings string) float64 {
	generate := b.generator("sized", settings+"\nlayout = 'embedded'")
	generate()
	return b.embeddedSize("sized/table_gen")
}

var arrayLiteral = regexp.MustCompile(`(?s)\]uint(\d+)\{(.*?)\n\}`)

// embeddedSize counts the bytes after a data file's header, and those of the arrays in its Go file.
func (b *bench) embeddedSize(stem string) float64 {
	_, data, _ := strings.Cut(b.read(stem+".bin"), "\n\n")
	size := len(data)
	for _, array := range arrayLiteral.FindAllStringSubmatch(b.read(stem+".go"), -1) {
		bits, _ := strconv.Atoi(array[1])
		size += (strings.Count(array[2], ",") - strings.Count(array[2], "},")) * bits / 8
	}
	return float64(size)
}

// buildStruct compiles a table whose answer is a struct with a width of fields.
func (b *bench) buildStruct(fields int) measure.Cost {
	var code strings.Builder
	code.WriteString("package wide\n\nfunc Solve(n int) T { return T{F7: n} }\n\ntype T struct {\n")
	for i := range fields {
		fmt.Fprintf(&code, "\tF%d int\n", i)
	}
	b.write("wide/wide.go", code.String()+"}\n")
	generate := b.generator("fields", "solver = './wide.Solve'\ninputs.n = '0..99'")
	generate()
	return measure.Alternate(3, b.builder("fields"))[0]
}
