//go:build unix

package main

import (
	"fmt"

	"example.com/answertable/gen/bench/measure"
)

// maps measures the tables of searches that end in maps, beside the release's.
func (b *bench) maps() {
	b.copyForRelease("boards")
	b.write("search/main.go", "package main\n\nimport \"bench/puzzle\"\n\nfunc main() { puzzle.ConnectFour() }\n")
	b.run(b.module, 0, "go", "build", "-o", "search/search", "./search")
	c := measure.Alternate(3, append(b.generateIn("boards", "connect"), b.contender(b.module, "search/search"))...)
	searches := 2 * c[2].Seconds
	measure.Print("generating Connect Four, beyond its two searches", "s",
		c[0].Seconds-searches, c[1].Seconds-searches, measure.AtMost(1.2))
	b.readsOf("boards", "connect", "from = 'bench/puzzle.ConnectFourInTime'\nlayout = 'embedded'", measure.AtMost(1.5))

	others := []string{"eight", "pegs", "smallEight", "smallConnect", "smallPegs", "fastEight"}
	measure.Alternate(1, b.generateIn("boards", others...)...)
	b.sizeIn("boards", "eight", "the 8-puzzle", 165_000)
	b.sizeIn("boards", "small_eight", "the 8-puzzle, size", 130_000)
	b.sizeIn("boards", "connect", "Connect Four", 1_200_000)
	b.sizeIn("boards", "small_connect", "Connect Four, size", 850_000)
	b.sizeIn("boards", "pegs", "peg solitaire", 600_000)
	b.sizeIn("boards", "small_pegs", "peg solitaire, size", b.embeddedSize("boards/pegs_gen")-1)
	b.check("boards")
	b.race(fmt.Sprintf(releaseMain, "boards"))
	b.race("package main\n\nimport (\n\"bench/boards\"\n\"bench/measure\"\n)\n\n" +
		"func main() { measure.Run(boards.AgainstMaps()) }\n")

	for _, t := range []struct{ what, source string }{
		{"Connect Four by a hash", "puzzle.Hashed"},
		{"Connect Four as two bitboards", "puzzle.Bitboards"},
		{"a million random integers", "source.Million"},
	} {
		settings := fmt.Sprintf("from = './%s'\nlayout = 'embedded'", t.source)
		c := measure.Alternate(1, b.generator("now", settings), b.generatorWith(b.released(), "then", settings))
		measure.PrintTime("generating "+t.what, c[0], c[1], measure.AtMost(1.2))
		measure.PrintMemory("  memory", c[0], c[1], measure.AtMost(1.2))
		now, then := b.embeddedSize("now/table_gen"), b.embeddedSize("then/table_gen")
		measure.Print("  data", "B", now, then, measure.AtMost(1))
	}
}
