//go:build unix

// Bench measures answertable against baselines in the same run, and prints each
// ratio beside its target. Run it from the module's root, or with make bench.
//
// Arguments choose among the groups: startup, regenerate, large, manykeys, growth,
// summaries, searches, arrays, maps, fresh, parallel, shapes, curves, keys, texts,
// shared, lookup, release, packing and games.
// It reads peak memory from the kernel, so it needs a Unix system.
package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"

	"example.com/answertable/gen/bench/measure"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(chosen []string) error {
	work, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	b := newBench(work)
	fmt.Printf("%s %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	// Child processes come first: they inherit this one's peak memory.
	for _, group := range []struct {
		name    string
		measure func()
	}{
		{"startup", b.startUp},
		{"regenerate", b.regenerate},
		{"large", b.large},
		{"manykeys", b.manyKeys},
		{"growth", b.growth},
		{"summaries", b.summaries},
		{"searches", b.searches},
		{"arrays", b.arrays},
		{"maps", b.maps},
		{"fresh", b.fresh},
		{"parallel", b.parallel},
		{"shapes", b.shapes},
		{"curves", b.curves},
		{"keys", b.keys},
		{"texts", b.texts},
		{"shared", b.shared},
		{"lookup", b.lookup},
		{"release", b.release},
		{"packing", b.packing},
		{"games", games},
	} {
		if b.err == nil && (len(chosen) == 0 || slices.Contains(chosen, group.name)) {
			measure.Heading(group.name)
			group.measure()
		}
	}
	return b.err
}
