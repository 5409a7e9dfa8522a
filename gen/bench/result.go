//go:build unix

package main

import (
	"fmt"
	"slices"
)

// A target is a bound on a ratio. The zero value is none.
type target struct{ atMost, atLeast float64 }

const resultFormat = "%-62s %12s %12s %8s  %s\n"

func printHeading(group string) {
	fmt.Printf("\n"+resultFormat, "== "+group, "measured", "baseline", "ratio", "target")
}

// printResult prints measured over baseline, or the speed-up, its inverse, where
// the target is a least one.
func printResult(what, unit string, measured, baseline float64, t target) {
	ratio, verdict := measured/baseline, ""
	outcome := map[bool]string{true: "met", false: "MISSED"}
	if t.atMost > 0 {
		verdict = fmt.Sprintf("at most %gx: %s", t.atMost, outcome[ratio <= t.atMost])
	}
	if t.atLeast > 0 {
		ratio = 1 / ratio
		verdict = fmt.Sprintf("at least %gx faster: %s", t.atLeast, outcome[ratio >= t.atLeast])
	}
	amount := func(x float64) string { return fmt.Sprintf("%.4g %s", x, unit) }
	fmt.Printf(resultFormat, what, amount(measured), amount(baseline), fmt.Sprintf("%.2fx", ratio), verdict)
}

// A cost is what one run took.
type cost struct{ seconds, mebibytes float64 }

// alternate runs the contenders in turn, so that a noisy moment falls on all of
// them, and returns the median cost of each.
func alternate(rounds int, contenders ...func() cost) []cost {
	seconds, mebibytes := make([][]float64, len(contenders)), make([][]float64, len(contenders))
	for range rounds {
		for i, contender := range contenders {
			c := contender()
			seconds[i], mebibytes[i] = append(seconds[i], c.seconds), append(mebibytes[i], c.mebibytes)
		}
	}
	medians := make([]cost, len(contenders))
	for i := range medians {
		slices.Sort(seconds[i])
		slices.Sort(mebibytes[i])
		medians[i] = cost{seconds[i][rounds/2], mebibytes[i][rounds/2]}
	}
	return medians
}
