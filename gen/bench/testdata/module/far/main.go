// Far prints the nanoseconds for one dependent lookup in a table that is too
// large for the CPU's nearer caches, then for computing the same answer.
package main

import (
	"fmt"
	"time"

	"bench/huge"
	"bench/random"
)

const steps = 4_000_000

func next(step int, answer uint16) int { return (step*7919 + int(answer)*160) % (huge.TableMaxN + 1) }

func main() {
	var looked, computed uint16
	start := time.Now()
	for step := range steps {
		looked = huge.Table(next(step, looked))
	}
	middle := time.Now()
	for step := range steps {
		computed = random.Value(next(step, computed))
	}
	if looked != computed {
		panic("the table is wrong")
	}
	fmt.Println(float64(middle.Sub(start))/steps, float64(time.Since(middle))/steps)
}
