//go:build unix

package main

import (
	"fmt"
	"os"

	"example.com/answertable/gen/bench/measure"
)

// fresh measures what saves a search from running again.
func (b *bench) fresh() {
	tablesOf := func(fields ...string) measure.Contender {
		config := fmt.Sprintf("output = 'views%d'\n", len(fields))
		for _, field := range fields {
			config += fmt.Sprintf("tables.%s = { from = './busy.Collatz(8_000_000).%[1]s' }\n", field)
		}
		name := fmt.Sprintf("views%d.toml", len(fields))
		b.write(name, config)
		return b.contender(b.module, b.command, "--config", name)
	}
	c := measure.Alternate(3, tablesOf("Steps", "Peak", "Odd", "Drops", "Records"), tablesOf("Steps"))
	measure.PrintTime("five tables from one search, against one of them", c[0], c[1], measure.AtMost(1.3))

	b.stamps()
	b.fullHit()
}

// stamps has no cache of answers to go by, as in a fresh clone.
func (b *bench) stamps() {
	b.generator("stamped", fromEndings("BishopAndKnight")+"\ncache = true")()
	command := func(args ...string) measure.Contender {
		return func() measure.Cost {
			_ = os.RemoveAll(b.cache)
			return b.run(b.module, 0, append([]string{b.command, "--config", "stamped.toml"}, args...)...)
		}
	}
	full := command("check")()
	c := measure.Alternate(3, command("check", "--quick"), command("generate"))
	measure.PrintTime("check --quick of king, bishop and knight, against check", c[0], full, measure.AtMost(0.1))
	measure.PrintTime("  generate", c[1], full, measure.AtMost(0.1))
}

// fullHit has a solver that takes next to no time, so that nothing hides what the cache costs.
func (b *bench) fullHit() {
	const settings = "solver = './busy.Lowest'\nkeys = './busy.Hands'\nlayout = 'embedded'"
	solved := b.generator("solved", settings)
	fromCache := b.generator("cached", settings+"\ncache = true")
	fromFiles := b.contender(b.module, b.command, "--config", "cached.toml")
	measure.Alternate(1, solved, fromCache)
	c := measure.Alternate(9, solved, fromCache, fromFiles)
	measure.PrintTime("646,646 listed keys from the local cache, against solving", c[1], c[0], measure.AtMost(1))
	measure.PrintTime("  from their own files", c[2], c[0], measure.AtMost(1))
}
