// Package source makes the maps that are frozen, and queries for them.
package source

import (
	"go/token"
	"math/rand/v2"
	"strings"
)

// Keywords holds Go's 25.
func Keywords() map[string]uint32 {
	m := map[string]uint32{}
	for t := token.BREAK; t <= token.VAR; t++ {
		m[t.String()] = uint32(t)
	}
	return m
}

func Names() map[string]uint32       { return makeMap(2_000, Name) }
func Identifiers() map[string]uint32 { return makeMap(100_000, Identifier) }
func Sparse() map[uint32]uint32      { return makeMap(5_000, (*rand.Rand).Uint32) }
func Tenth() map[uint64]uint32       { return makeMap(100_000, (*rand.Rand).Uint64) }
func Million() map[uint64]uint32     { return makeMap(1_000_000, (*rand.Rand).Uint64) }

func makeMap[K comparable](size int, key func(*rand.Rand) K) map[K]uint32 {
	r, m := rand.New(rand.NewPCG(1, 2)), make(map[K]uint32, size)
	for len(m) < size {
		m[key(r)] = r.Uint32()
	}
	return m
}

// Name has the lengths of HTML's entities: mostly 4 to 8, some shorter and a few
// much longer.
func Name(r *rand.Rand) string {
	return letters(r, []int{2, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 8, 10, 13, 18}[r.IntN(20)])
}

// Identifier is one to three words in camel case.
func Identifier(r *rand.Rand) string {
	name := letters(r, 3+r.IntN(5))
	for range r.IntN(3) {
		name += strings.ToUpper(letters(r, 1)) + letters(r, 2+r.IntN(5))
	}
	return name
}

func letters(r *rand.Rand, n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = byte('a' + r.IntN(26))
	}
	return string(text)
}

// A Pair is a key of several strings.
type Pair struct{ First, Second string }

func Pairs() map[Pair]uint32 {
	return makeMap(2_000, func(r *rand.Rand) Pair { return Pair{Name(r), Identifier(r)} })
}
