// Games is the baseline for regenerating the shipped tables: it calls the same
// solvers and verifiers, and only prints their answers.
package main

import (
	"fmt"

	"example.com/answertable/solver/newspaper"
	"example.com/answertable/solver/nim"
)

func main() {
	for n := 2; n <= 18; n++ {
		answer, err := newspaper.Solve(n)
		fmt.Println(answer, err, newspaper.Verify(n, answer))
	}
	for n := 1; n <= 37; n++ {
		piles, err := nim.Solve(n)
		fmt.Println(piles, err, nim.Verify(n, piles))
	}
}
