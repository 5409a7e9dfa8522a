//go:build unix

package main

import (
	"fmt"

	"example.com/answertable/gen/bench/measure"
)

// arrays measures the tables of searches that end in arrays, beside the release's.
func (b *bench) arrays() {
	b.copyForRelease("arrays")
	made := measure.Alternate(1, b.generateIn("arrays", "bishop")...)
	measure.PrintTime("generating king, bishop and knight", made[0], made[1], measure.AtMost(4))
	measure.PrintMemory("  memory, against 1 GiB", made[0], measure.Cost{Mebibytes: 1024}, measure.AtMost(1))
	b.readsOf("arrays", "bishop", fromEndings("BishopAndKnightInTime"), measure.AtMost(3))

	const size = "\noptimize = 'size'"
	made = measure.Alternate(1,
		b.generator("all", fromEndings("Spread")+size), b.generator("tenth", fromEndings("SmallSpread")+size))
	measure.PrintTime("arranging 33,554,432 entries, against a tenth as many", made[0], made[1], measure.AtMost(12))

	measure.Alternate(1, b.generateIn("arrays", "rook", "pawn", "pattern", "wide")...)
	b.sizeIn("arrays", "rook", "king and rook, size", 28_000)
	b.sizeIn("arrays", "pawn", "king and pawn, size", 5000)
	b.sizeIn("arrays", "pattern", "the 15-puzzle's five tiles, size", 160_000)
	b.sizeIn("arrays", "bishop", "king, bishop and knight", 1_800_000)
	b.sizeIn("arrays", "wide", "king and rook on 10 x 10, size", 2*100*100*100/8)
	b.check("arrays")
	b.race(fmt.Sprintf(releaseMain, "arrays"))

	for _, t := range []struct{ what, settings string }{
		{"the 2 x 2 x 2 cube", fromPuzzle("Cube") + "\nparams = 'order, twist'"},
		{"88,179,840 answers of four bits", fromPuzzle("Corners")},
	} {
		c := measure.Alternate(3, b.generator("now", t.settings), b.generatorWith(b.released(), "then", t.settings))
		measure.PrintTime("generating "+t.what, c[0], c[1], measure.AtMost(1.3))
	}
}

// fromEndings is the settings for embedding an ending of four pieces.
func fromEndings(source string) string {
	const params = "side, king, bishop, knight, enemy uint8"
	return fmt.Sprintf("from = 'bench/endings.%s'\nparams = '%s'\nlayout = 'embedded'", source, params)
}
