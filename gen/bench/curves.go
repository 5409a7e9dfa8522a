//go:build unix

package main

import (
	"fmt"

	"example.com/answertable/gen/bench/measure"
)

// curves measures smooth and rising columns, folding by default, and the searches that find nothing.
func (b *bench) curves() {
	b.copyForRelease("curves")
	measure.Alternate(1, b.generateIn("curves")...)
	for _, t := range []struct {
		name, file, what string
		target           float64
	}{
		{"root", "root", "square roots, size", 13_500},
		{"gamma", "gamma", "a gamma, size", 11_000},
		{"sine", "sine", "a sine, size", 4600},
		{"prime", "prime", "the primes below 2^20, size", 88_000},
		{"smallCount", "small_count", "their counts, size", 125_000},
	} {
		b.sizeIn("curves", t.file, t.what, t.target)
		size := b.embeddedSize("curves/" + t.file + "_gen")
		measure.Print("  against xz -9 of the array", "B", size, b.xzSize("curves", t.name), measure.Target{})
	}
	counts := b.dataSize("from = './curves/source.Counts'")
	measure.Print("their counts by default, against the target", "B", counts, 450_000, measure.AtMost(1))
	mates := b.dataSize("from = 'bench/endings.Rook'\nparams = 'side, king, rook, enemy uint8'")
	measure.Print("king and rook by default, against the target", "B", mates, 100_000, measure.AtMost(1))
	b.race(fmt.Sprintf(releaseMain, "curves"))
	b.race("package main\n\nimport (\n\"bench/curves\"\n\"bench/measure\"\n)\n\n" +
		"func main() { measure.Run(curves.AgainstOthers()) }\n")

	const rows = "params = 'i, j'\noptimize = 'size'\nfrom = './curves/source."
	c := measure.Alternate(3, b.generator("grids", rows+"Ignoring'"), b.generator("prime", rows+"IgnoringPrime'"))
	measure.PrintTime("generating 5040 equal rows, against 5039", c[0], c[1], measure.AtMost(2))
	const noise = "params = 'i, j, k'\nlayout = 'embedded'\nfrom = './curves/source.Noise'"
	c = measure.Alternate(5, b.generator("now", noise), b.generatorWith(b.released(), "then", noise))
	measure.PrintTime("generating 3 MiB of noise, against the release", c[0], c[1], measure.AtMost(1.3))
}

// xzSize compresses a table's plain array.
func (b *bench) xzSize(pkg, table string) float64 {
	config := pkg + "/answertable.toml"
	b.run(b.module, 0, b.command, "--config", config, "show", table, "--format", "npy", "-o", "plain.npy")
	b.run(b.module, 0, "xz", "-9", "--force", "plain.npy")
	return b.fileSize("plain.npy.xz")
}
