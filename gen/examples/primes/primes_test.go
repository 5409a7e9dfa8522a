package primes

import (
	"math/big"
	"testing"
)

func TestAgainstStandardLibrary(t *testing.T) {
	for n := IsPrimeMinN; n <= IsPrimeMaxN; n++ {
		want := big.NewInt(int64(n)).ProbablyPrime(0) // exact below 2⁶⁴
		if IsPrime(n) != want || sieved(n) != want {
			t.Errorf("%d: the table has %t and the sieve %t, want %t", n, IsPrime(n), sieved(n), want)
		}
	}
}
