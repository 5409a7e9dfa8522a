//go:build unix

package main

import (
	"fmt"
	"strings"
	"time"

	"example.com/answertable/gen/bench/measure"
)

func (b *bench) regenerate() {
	contenders := []func() measure.Cost{
		b.contender(".", "go", "run", "./gen/bench/testdata/games"),
		b.contender(".", b.command),
	}
	measure.Alternate(1, contenders...) // warms the build cache
	c := measure.Alternate(11, contenders...)
	measure.Print("shipped tables, against a go run script", "s", c[1].Seconds, c[0].Seconds, measure.Target{AtMost: 3})

	// An edit before each run keeps Go's build cache from serving the drivers.
	sums := func(tables ...string) func() measure.Cost {
		return func() measure.Cost {
			b.write("sums/edit.go", fmt.Sprintf("package sums\n\nvar edit = %d\n", time.Now().UnixNano()%1e6))
			return b.run(b.module, 0, append([]string{b.command, "generate", "--config", "sums/answertable.toml"}, tables...)...)
		}
	}
	c = measure.Alternate(5, sums("first"), sums())
	measure.Print("a chain of four running sums, against the first alone", "s", c[1].Seconds, c[0].Seconds, measure.Target{AtMost: 8})
}

func (b *bench) large() {
	random := func(output, solver string, entries int) func() measure.Cost {
		return b.generator(output, fmt.Sprintf("solver = './random.%s'\ninputs.n = '0..%d'", solver, entries-1))
	}
	script, million, huge := b.contender(b.module, "go", "run", "./script"), random("million", "Value", 1<<20), random("huge", "Value", 10<<20)
	measure.Alternate(1, script, million, random("changed", "OneChanged", 1<<20))

	diff := func() measure.Cost { return b.run(b.module, 1, b.command, "diff", "million", "changed") }
	made := measure.Alternate(5, script, million, huge, diff)
	if b.err == nil && !strings.Contains(b.output, "1 changed, 0 added, 0 removed") {
		b.err = fmt.Errorf("diff printed %s", b.output)
	}
	built := measure.Alternate(3, b.builder("literal"), b.builder("million"), b.builder("huge"))
	measure.Print("generate 1,048,576 uint16, against a go/format script", "s", made[1].Seconds, made[0].Seconds, measure.Target{AtMost: 0.6})
	measure.Print("go build of it, against the script's array: time", "s", built[1].Seconds, built[0].Seconds, measure.Target{AtMost: 0.25})
	measure.Print("  memory", "MiB", built[1].Mebibytes, built[0].Mebibytes, measure.Target{AtMost: 0.35})
	alike := []func() measure.Cost{random("zeros", "Zero", 10<<20), random("ones", "One", 10<<20), func() measure.Cost { return b.run(b.module, 1, b.command, "diff", "zeros", "ones") }}
	merged := measure.Alternate(3, alike...)
	measure.Print("diff of ten million that all changed alike, against generating", "s", merged[2].Seconds, merged[1].Seconds, measure.Target{AtMost: 1})
	embedded := b.generator("embedded", "solver = './random.Value'\ninputs.n = '0..1<<20-1'\nlayout = 'embedded'")
	embedded()
	measure.Print("go build of it embedded, against the script's array", "s", measure.Alternate(3, b.builder("embedded"))[0].Seconds, built[0].Seconds, measure.Target{AtMost: 0.05})
	measure.Print("diff of one changed answer in it, against generating it", "s", made[3].Seconds, made[1].Seconds, measure.Target{AtMost: 1})
	measure.Print("generate ten times as many: time", "s", made[2].Seconds, made[1].Seconds, measure.Target{AtMost: 12})
	measure.Print("  memory", "MiB", made[2].Mebibytes, made[1].Mebibytes, measure.Target{AtMost: 12})
	measure.Print("  memory, against 1.5 GiB", "MiB", made[2].Mebibytes, 1536, measure.Target{AtMost: 1})
	measure.Print("go build of ten times as many: time", "s", built[2].Seconds, built[1].Seconds, measure.Target{AtMost: 12})
	measure.Print("  memory", "MiB", built[2].Mebibytes, built[1].Mebibytes, measure.Target{AtMost: 12})

	vet, gofmt := b.run(b.module, 0, "go", "vet", "./huge"), b.run(b.module, 0, "gofmt", "-l", "huge")
	if b.err == nil && b.output != "" {
		b.err = fmt.Errorf("gofmt would change %s", b.output)
	}
	if b.run(b.module, 0, "go", "run", "./far"); b.err != nil {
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
		measure.Print("whole command against a serial run, "+strings.ToLower(solver.name)+" cost", "s", c[1].Seconds, c[0].Seconds, measure.Target{AtLeast: 1.7})
	}
}
