package measure

import (
	"encoding/json"
	"log"
	"os"
	"testing"
)

// A Loop does lookups, and returns a sum of their answers. Each is written out in full, so
// that its lookups inline as in a real program.
type Loop = func() uint64

// A Race is two loops of equal length, which must return the same sum.
type Race struct {
	What            string
	Steps           int
	Target          Target
	Table, Baseline Loop
}

// A Result has the nanoseconds that each loop of a race took for a step.
type Result struct {
	What            string
	Target          Target
	Table, Baseline float64
}

// Run is the main function of a program of races. It prints their results as JSON.
func Run(races []Race) {
	const rounds = 11
	var results []Result
	for _, r := range races {
		var got, want uint64
		c := Alternate(rounds, Timed(func() { got = r.Table() }), Timed(func() { want = r.Baseline() }))
		if got != want {
			log.Fatalf("%s: the table and its baseline disagree", r.What)
		}
		perStep := 1e9 / float64(r.Steps)
		results = append(results, Result{
			What:     r.What,
			Target:   r.Target,
			Table:    c[0].Seconds * perStep,
			Baseline: c[1].Seconds * perStep,
		})
	}
	if err := json.NewEncoder(os.Stdout).Encode(results); err != nil {
		log.Fatal(err)
	}
}

// Against gives each race another's table as its baseline. One that had a baseline loses its target with it.
func Against(races, others []Race) []Race {
	for i := range races {
		if races[i].Baseline != nil {
			races[i].Target = Target{}
		}
		races[i].Baseline = others[i].Table
	}
	return races
}

// WithoutAllocating returns a loop, once it has run without an allocation.
func WithoutAllocating(loop Loop) Loop {
	if testing.AllocsPerRun(1, func() { loop() }) > 0 {
		log.Fatal("a lookup allocates")
	}
	return loop
}
