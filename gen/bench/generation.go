//go:build unix

package main

import (
	"fmt"
	"strings"
	"time"
)

func (b *bench) regenerate() {
	contenders := []func() cost{
		b.contender(".", "go", "run", "./gen/bench/testdata/games"),
		b.contender(".", b.command),
	}
	alternate(1, contenders...) // warms the build cache
	c := alternate(11, contenders...)
	printResult("shipped tables, against a go run script", "s", c[1].seconds, c[0].seconds, target{atMost: 3})

	// An edit before each run keeps Go's build cache from serving the drivers.
	sums := func(tables ...string) func() cost {
		return func() cost {
			b.write("sums/edit.go", fmt.Sprintf("package sums\n\nvar edit = %d\n", time.Now().UnixNano()%1e6))
			return b.run(b.module, 0, append([]string{b.command, "generate", "--config", "sums/answertable.toml"}, tables...)...)
		}
	}
	c = alternate(5, sums("first"), sums())
	printResult("a chain of four running sums, against the first alone", "s", c[1].seconds, c[0].seconds, target{atMost: 8})
}

func (b *bench) large() {
	random := func(output, solver string, entries int) func() cost {
		return b.generator(output, fmt.Sprintf("solver = './random.%s'\ninputs.n = '0..%d'", solver, entries-1))
	}
	script, million, huge := b.contender(b.module, "go", "run", "./script"), random("million", "Value", 1<<20), random("huge", "Value", 10<<20)
	alternate(1, script, million, random("changed", "OneChanged", 1<<20))

	diff := func() cost { return b.run(b.module, 1, b.command, "diff", "million", "changed") }
	made := alternate(5, script, million, huge, diff)
	if b.err == nil && !strings.Contains(b.output, "1 changed, 0 added, 0 removed") {
		b.err = fmt.Errorf("diff printed %s", b.output)
	}
	built := alternate(3, b.builder("literal"), b.builder("million"), b.builder("huge"))
	printResult("generate 1,048,576 uint16, against a go/format script", "s", made[1].seconds, made[0].seconds, target{atMost: 0.6})
	printResult("go build of it, against the script's array: time", "s", built[1].seconds, built[0].seconds, target{atMost: 0.25})
	printResult("  memory", "MiB", built[1].mebibytes, built[0].mebibytes, target{atMost: 0.35})
	printResult("diff of one changed answer in it, against generating it", "s", made[3].seconds, made[1].seconds, target{atMost: 1})
	printResult("generate ten times as many: time", "s", made[2].seconds, made[1].seconds, target{atMost: 12})
	printResult("  memory", "MiB", made[2].mebibytes, made[1].mebibytes, target{atMost: 12})
	printResult("  memory, against 1.5 GiB", "MiB", made[2].mebibytes, 1536, target{atMost: 1})
	printResult("go build of ten times as many: time", "s", built[2].seconds, built[1].seconds, target{atMost: 12})
	printResult("  memory", "MiB", built[2].mebibytes, built[1].mebibytes, target{atMost: 12})

	vet, gofmt := b.run(b.module, 0, "go", "vet", "./huge"), b.run(b.module, 0, "gofmt", "-l", "huge")
	if b.err == nil && b.output != "" {
		b.err = fmt.Errorf("gofmt would change %s", b.output)
	}
	if b.run(b.module, 0, "go", "run", "./lookup"); b.err != nil {
		return
	}
	fmt.Printf("gofmt accepts it in %.1f s, and go vet in %.1f s\n", gofmt.seconds, vet.seconds)
	var looked, computed float64
	_, b.err = fmt.Sscan(b.output, &looked, &computed)
	printResult("lookup in its 20 MiB, against computing a cheap answer", "ns", looked, computed, target{})
}

func (b *bench) parallel() {
	for _, solver := range []struct{ name, inputs string }{{"Even", "1..3000"}, {"Doubling", "1..31"}} {
		settings := fmt.Sprintf("solver = './busy.%s'\ninputs.n = '%s'\nparallel = ", solver.name, solver.inputs)
		c := alternate(3, b.generator("serial", settings+"false"), b.generator("parallel", settings+"true"))
		printResult("whole command against a serial run, "+strings.ToLower(solver.name)+" cost", "s", c[1].seconds, c[0].seconds, target{atLeast: 1.7})
	}
}
