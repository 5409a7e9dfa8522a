// Package source has the oldest kinds of lookup table: roots, gammas, sines, primes and their counts.
package source

import (
	"math"
	"sync"
)

// Root is the square root of a fraction of 16 bits.
func Root(n uint16) uint16 { return uint16(math.Sqrt(float64(n) * 65536)) }

// Gamma is a gamma of 2.2 in 16 bits.
func Gamma(n uint16) uint16 { return uint16(math.Round(65535 * math.Pow(float64(n)/65535, 2.2))) }

// Sine has one period in 16,384 steps.
func Sine(n int) int16 { return int16(math.Round(32767 * math.Sin(2*math.Pi*float64(n)/16384))) }

// Limit bounds the primes.
const Limit = 1 << 20

// Primes lists those below Limit.
var Primes = sync.OnceValue(func() []uint32 { return FirstPrimes(Limit) })

// FirstPrimes sieves until it has count of them, or comes to Limit.
func FirstPrimes(count int) (found []uint32) {
	isComposite := make([]bool, Limit)
	for n := 2; n < Limit && len(found) < count; n++ {
		if isComposite[n] {
			continue
		}
		found = append(found, uint32(n))
		for multiple := 2 * n; multiple < Limit; multiple += n {
			isComposite[multiple] = true
		}
	}
	return found
}

// Counts tells how many primes lie below each number.
func Counts() []uint32 {
	counts := make([]uint32, Limit)
	for _, prime := range Primes() {
		counts[prime+1]++
	}
	for n := 1; n < Limit; n++ {
		counts[n] += counts[n-1]
	}
	return counts
}

// Ignoring has 5040 rows that are all the same.
func Ignoring() [][729]uint8 { return sameRows(5040) }

// IgnoringPrime has 5039, which no grid can have.
func IgnoringPrime() [][729]uint8 { return sameRows(5039) }

func sameRows(count int) [][729]uint8 {
	rows := make([][729]uint8, count)
	for i := range rows {
		for j := range rows[i] {
			rows[i][j] = uint8(uint32(j*j) * 2654435761 >> 24)
		}
	}
	return rows
}

// Noise has 3 MiB in which there is nothing to find.
func Noise() *[192][128][128]uint8 {
	all := new([192][128][128]uint8)
	state := uint64(1)
	for n := range 192 * 128 * 128 {
		state = state*6364136223846793005 + 1442695040888963407
		all[n>>14][n>>7&127][n&127] = uint8(state >> 56)
	}
	return all
}
