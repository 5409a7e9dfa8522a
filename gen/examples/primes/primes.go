// Package primes shows a table that is best built all at once: the solver reads
// a sieve behind sync.OnceValue, which only the generator ever fills.
package primes

import "sync"

//go:generate go tool answertable

func sieved(n int) bool { return n >= 2 && !composite()[n] }

var composite = sync.OnceValue(func() []bool {
	crossedOut := make([]bool, IsPrimeMaxN+1)
	for p := 2; p*p <= IsPrimeMaxN; p++ {
		for multiple := p * p; !crossedOut[p] && multiple <= IsPrimeMaxN; multiple += p {
			crossedOut[multiple] = true
		}
	}
	return crossedOut
})
