//go:build unix

package main

import (
	"fmt"
	"strings"

	"example.com/answertable/gen/bench/measure"
)

func (b *bench) regenerate() {
	script := b.contender(".", "go", "run", "./gen/bench/testdata/games")
	command := b.contender(".", b.command)
	measure.Alternate(1, script, command) // warms the build cache
	c := measure.Alternate(11, script, command)
	measure.PrintTime("shipped tables, against a go run script", c[1], c[0], measure.AtMost(3))

	sums := func(tables ...string) measure.Contender {
		return func() measure.Cost {
			b.edit("sums")
			command := append([]string{b.command, "generate", "--config", "sums/answertable.toml"}, tables...)
			return b.run(b.module, 0, command...)
		}
	}
	c = measure.Alternate(5, sums("first"), sums())
	measure.PrintTime("a chain of four running sums, against the first alone", c[1], c[0], measure.AtMost(8))
	b.manyPackages()
}

const million, tenMillion = 1 << 20, 10 << 20

// random generates a table from a solver in package random.
func (b *bench) random(output, solver string, entries int) measure.Contender {
	return b.generator(output, fmt.Sprintf("solver = './random.%s'\ninputs.n = '0..%d'", solver, entries-1))
}

// diff compares two directories that differ.
func (b *bench) diff(args ...string) measure.Contender { return b.diffWith(b.command, args...) }

// diffWith is diff for some build of the command.
func (b *bench) diffWith(command string, args ...string) measure.Contender {
	return func() measure.Cost { return b.run(b.module, 1, append([]string{command, "diff"}, args...)...) }
}

func (b *bench) large() {
	script := b.contender(b.module, "go", "run", "./script")
	one := b.random("million", "Value", million)
	ten := b.random("huge", "Value", tenMillion)
	embedded := b.generator("embedded", "solver = './random.Value'\ninputs.n = '0..1<<20-1'\nlayout = 'embedded'")
	measure.Alternate(1, script, one, embedded)

	made := measure.Alternate(5, script, one, ten)
	measure.PrintTime("generate 1,048,576 uint16, against a go/format script", made[1], made[0], measure.AtMost(0.6))
	measure.PrintTime("generate ten times as many: time", made[2], made[1], measure.AtMost(12))
	measure.PrintMemory("  memory", made[2], made[1], measure.AtMost(12))
	measure.PrintMemory("  memory, against 1.5 GiB", made[2], measure.Cost{Mebibytes: 1536}, measure.AtMost(1))

	built := measure.Alternate(3, b.builder("literal"), b.builder("million"), b.builder("huge"), b.builder("embedded"))
	measure.PrintTime("go build of it, against the script's array: time", built[1], built[0], measure.AtMost(0.25))
	measure.PrintMemory("  memory", built[1], built[0], measure.AtMost(0.35))
	measure.PrintTime("go build of it embedded, against the script's array", built[3], built[0], measure.AtMost(0.05))
	measure.PrintTime("go build of ten times as many: time", built[2], built[1], measure.AtMost(12))
	measure.PrintMemory("  memory", built[2], built[1], measure.AtMost(12))

	b.largeDiffs()
	b.hugeInUse()
}

func (b *bench) largeDiffs() {
	c := measure.Alternate(5, b.random("changed", "OneChanged", million), b.diff("million", "changed"))
	b.expect("1 changed, 0 added, 0 removed")
	measure.PrintTime("diff of one changed answer in a million, against generating", c[1], c[0], measure.AtMost(1))

	zeros := b.random("zeros", "Zero", tenMillion)
	ones := b.random("ones", "One", tenMillion)
	c = measure.Alternate(3, zeros, ones, b.diff("zeros", "ones"))
	measure.PrintTime("diff of ten million that all changed alike, against generating", c[2], c[1], measure.AtMost(1))
}

// hugeInUse runs Go's tools on the table of ten million, and looks entries up in it.
func (b *bench) hugeInUse() {
	vet := b.run(b.module, 0, "go", "vet", "./huge")
	gofmt := b.run(b.module, 0, "gofmt", "-l", "huge")
	if b.err == nil && b.output != "" {
		b.err = fmt.Errorf("gofmt would change %s", b.output)
	}
	b.run(b.module, 0, "go", "run", "./far")
	if b.err != nil {
		return
	}
	fmt.Printf("gofmt accepts it in %.1f s, and go vet in %.1f s\n", gofmt.Seconds, vet.Seconds)
	var looked, computed float64
	_, b.err = fmt.Sscan(b.output, &looked, &computed)
	measure.Print("lookup in its 20 MiB, against computing a cheap answer", "ns", looked, computed, measure.Target{})
}

func (b *bench) parallel() {
	for _, solver := range []struct{ name, inputs string }{{"Even", "1..3000"}, {"Doubling", "1..31"}} {
		settings := fmt.Sprintf("solver = './busy.%s'\ninputs.n = '%s'\nparallel = ", solver.name, solver.inputs)
		c := measure.Alternate(3, b.generator("serial", settings+"false"), b.generator("parallel", settings+"true"))
		what := "whole command against a serial run, " + strings.ToLower(solver.name) + " cost"
		measure.PrintTime(what, c[1], c[0], measure.Faster(1.7))
	}
}
