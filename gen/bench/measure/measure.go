// Package measure times contenders in turn and prints their ratios. The benchmark
// also copies it into the programs that it generates tables for.
package measure

import (
	"fmt"
	"slices"
	"time"
)

// A Target is a bound on a ratio. The zero value is none.
type Target struct{ AtMost, AtLeast float64 }

// AtMost is the target of costing no more than ratio times the baseline.
func AtMost(ratio float64) Target { return Target{AtMost: ratio} }

// Faster is the target of beating the baseline by a factor of times.
func Faster(times float64) Target { return Target{AtLeast: times} }

const resultFormat = "%-66s %12s %12s %8s  %s\n"

// Heading starts a group of results.
func Heading(group string) {
	fmt.Printf("\n"+resultFormat, "== "+group, "measured", "baseline", "ratio", "target")
}

// Print prints measured over baseline, or the speed-up, its inverse, where the
// target is a least one.
func Print(what, unit string, measured, baseline float64, t Target) {
	ratio := measured / baseline
	verdict := ""
	outcome := map[bool]string{true: "met", false: "MISSED"}
	if t.AtMost > 0 {
		verdict = fmt.Sprintf("at most %gx: %s", t.AtMost, outcome[ratio <= t.AtMost])
	}
	if t.AtLeast > 0 {
		ratio = 1 / ratio
		verdict = fmt.Sprintf("at least %gx faster: %s", t.AtLeast, outcome[ratio >= t.AtLeast])
	}
	amount := func(x float64) string { return fmt.Sprintf("%.5g %s", x, unit) }
	fmt.Printf(resultFormat, what, amount(measured), amount(baseline), fmt.Sprintf("%.3gx", ratio), verdict)
}

// A Cost is what one run took.
type Cost struct{ Seconds, Mebibytes float64 }

// PrintTime compares the times of two runs.
func PrintTime(what string, measured, baseline Cost, t Target) {
	Print(what, "s", measured.Seconds, baseline.Seconds, t)
}

// PrintMemory compares their peak memory.
func PrintMemory(what string, measured, baseline Cost, t Target) {
	Print(what, "MiB", measured.Mebibytes, baseline.Mebibytes, t)
}

// A Contender does the work once.
type Contender = func() Cost

// Timed makes a contender of work in this process.
func Timed(work func()) func() Cost {
	return func() Cost {
		start := time.Now()
		work()
		return Cost{Seconds: time.Since(start).Seconds()}
	}
}

// Alternate runs the contenders in turn, so that a noisy moment falls on all of
// them, and returns the median cost of each.
func Alternate(rounds int, contenders ...Contender) []Cost {
	seconds := make([][]float64, len(contenders))
	mebibytes := make([][]float64, len(contenders))
	for range rounds {
		for i, contender := range contenders {
			c := contender()
			seconds[i] = append(seconds[i], c.Seconds)
			mebibytes[i] = append(mebibytes[i], c.Mebibytes)
		}
	}
	medians := make([]Cost, len(contenders))
	for i := range medians {
		medians[i] = Cost{Seconds: Median(seconds[i]), Mebibytes: Median(mebibytes[i])}
	}
	return medians
}

// Median returns the middle one of some values.
func Median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
