//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"runtime"

	"example.com/answertable/gen/bench/measure"
)

// startUp compares programs that build a table before main with their frozen forms. Each
// does one lookup and exits.
func (b *bench) startUp() {
	if runtime.GOOS != "linux" {
		fmt.Println("these programs read their memory from /proc, which needs Linux")
		return
	}
	b.run(b.module, 0, "go", "run", "./startup/wordscript")
	for _, p := range []struct{ dir, what string }{
		{"startup/widths", "a table of every rune's width, against filling it in init"},
		{"startup/words", "100,000 words, against parsing them into a map"},
		{"startup/keywords", "25 keywords, against a map literal"},
	} {
		b.run(b.module, 0, b.command, "--config", p.dir+"/answertable.toml")
		c := measure.Alternate(101, b.starter(p.dir, "frozen"), b.starter(p.dir, "answertable"))
		measure.PrintTime(p.what, c[0], c[1], measure.Target{})
		measure.PrintMemory("  memory", c[0], c[1], measure.Target{})
	}
}

// starter builds a program with a tag, and returns a contender that runs it. The program
// prints its own peak memory, since the kernel's figure for a child includes its parent's.
func (b *bench) starter(dir, tag string) measure.Contender {
	program := filepath.Join(b.module, dir, tag)
	b.run(b.module, 0, "go", "build", "-tags", tag, "-o", program, "./"+dir)
	return func() measure.Cost {
		cost := b.run(b.module, 0, program)
		if b.err == nil {
			_, b.err = fmt.Sscan(b.output, &cost.Mebibytes)
		}
		return cost
	}
}
