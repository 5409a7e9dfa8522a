//go:build unix

package main

import (
	"fmt"
	"strings"

	"example.com/answertable/gen/bench/measure"
)

// searches measures tables from the maps and slices that exhaustive searches end in.
func (b *bench) searches() {
	b.racesOf("searches")

	sixteen := fromPuzzle("Sixteen")
	c := measure.Alternate(3, b.generator("sixteen", sixteen), b.generatorWith(b.released(), "sixteen2", sixteen))
	measure.PrintTime("16 million answers from a slice, against the release", c[0], c[1], measure.AtMost(1.3))

	c = measure.Alternate(3, b.generator("corners", fromPuzzle("Corners")), b.generator("tenth", fromPuzzle("Tenth")))
	measure.PrintTime("88,179,840 answers of four bits, against a tenth: time", c[0], c[1], measure.AtMost(12))
	measure.PrintMemory("  memory, against 600 MiB", c[0], measure.Cost{Mebibytes: 600}, measure.AtMost(1))
	size := b.fileSize("corners/table_gen.bin") / (1 << 20)
	measure.Print("  its data file, against 43 MiB", "MiB", size, 43, measure.AtMost(1))

	b.generator("changed", fromPuzzle("CornersChanged"))()
	shown := b.run(b.module, 0, b.command, "show", "changed/table_gen.go", "88179839")
	b.expect("Table(i=88179839) = 15")
	measure.PrintTime("  show of one entry, against generating", shown, c[0], measure.AtMost(1))
	compared := b.diff("corners", "changed")()
	b.expect("1 changed, 0 added, 0 removed")
	measure.PrintTime("  diff, against generating", compared, c[0], measure.Target{})
	measure.PrintMemory("  memory of diff, against 600 MiB", compared, measure.Cost{Mebibytes: 600}, measure.AtMost(1))
}

// summaries compares two tables of ten million unlike answers, and exports a larger one.
func (b *bench) summaries() {
	b.generator("ten", fromPuzzle("Ten"))()
	b.generator("tenchanged", fromPuzzle("TenChanged"))()
	listed := b.diffWith(b.released(), "ten", "tenchanged")
	c := measure.Alternate(7, listed, b.diff("ten", "tenchanged"))
	b.expect(" rose, by up to ")
	measure.PrintTime("diff of ten million with its summary, against the release's", c[1], c[0], measure.AtMost(1.5))
	measure.PrintMemory("  memory", c[1], c[0], measure.AtMost(1.2))

	b.generator("corners", fromPuzzle("Corners"))()
	show := func(args ...string) measure.Contender {
		return b.contender(b.module, append([]string{b.command, "show", "corners/table_gen.go"}, args...)...)
	}
	c = measure.Alternate(5, show("--format", "npy", "-o", "corners.npy"), show("--summary"))
	measure.PrintTime("npy of 88,179,840 answers, against their summary", c[0], c[1], measure.AtMost(2))
	measure.PrintMemory("  memory", c[0], c[1], measure.AtMost(1.2))
}

// fromPuzzle is the settings for embedding a slice of package puzzle.
func fromPuzzle(source string) string {
	return fmt.Sprintf("from = './puzzle.%s'\nlayout = 'embedded'", source)
}

// expect fails unless the last command printed some text.
func (b *bench) expect(text string) {
	if b.err == nil && !strings.Contains(b.output, text) {
		b.err = fmt.Errorf("a command should have printed %q, and printed %.1000s", text, b.output)
	}
}
