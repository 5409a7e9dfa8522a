// Package busy holds solvers that only burn CPU.
package busy

// Even costs the same for every input.
func Even(n int) uint64 { return spin(uint64(n), 1<<20) }

// Doubling costs twice as much for each input as for the one before.
func Doubling(n int) uint64 { return spin(uint64(n), 1<<n) }

func spin(x uint64, steps int) uint64 {
	for range steps {
		x = x*6364136223846793005 + 1
		x ^= x >> 29
	}
	return x
}
