//go:build unix

package main

import (
	"fmt"

	"example.com/answertable/gen/bench/measure"
)

// growth runs jobs that could grow faster than their size, and each again at ten times that.
func (b *bench) growth() {
	tenfold := func(what string, large, small measure.Cost) {
		measure.PrintTime(what+": time", large, small, measure.AtMost(12))
		measure.PrintMemory("  memory", large, small, measure.AtMost(12))
	}
	c := measure.Alternate(5, b.diffOfKeys("Pairs800k"), b.diffOfKeys("Pairs80k"))
	tenfold("diff --limit 0 of 800,000 keys, against 80,000", c[0], c[1])

	longKeys := func(source string) measure.Contender {
		return b.generator(source, fmt.Sprintf("from = './growth.%s'\nlayout = 'rows'", source))
	}
	c = measure.Alternate(5, longKeys("Long63"), longKeys("Short63"), longKeys("Long65"))
	tenfold("63 keys of 150 KB as rows, against keys of 15 KB", c[0], c[1])
	measure.PrintTime("  against 65 such keys, which get another hash", c[0], c[2], measure.Target{})

	c = measure.Alternate(5, b.recursive("itself", 4e6), b.recursive("itself", 4e5), b.recursive("plain", 4e6))
	tenfold("4,000,000 bytes that look themselves up, against a tenth", c[0], c[1])
	measure.PrintTime("  against plain recursion: time", c[0], c[2], measure.AtMost(3))
	measure.PrintMemory("  memory", c[0], c[2], measure.AtMost(3))
}

// diffOfKeys returns a contender that lists every key of a source as added.
func (b *bench) diffOfKeys(source string) measure.Contender {
	b.generator("nokeys", "from = './growth.NoPairs'")()
	b.generator(source, fmt.Sprintf("from = './growth.%s'", source))()
	return b.diff("nokeys", source, "--limit", "0")
}

// recursive returns a contender that generates a table in package circle, after an edit.
func (b *bench) recursive(solver string, entries int) measure.Contender {
	return func() measure.Cost {
		b.edit("circle")
		settings := fmt.Sprintf("[tables.ones]\nsolver = %q\ninputs.n = '0..%d'", solver, entries-1)
		b.write("circle/answertable.toml", settings)
		return b.run(b.module, 0, b.command, "--config", "circle/answertable.toml")
	}
}
