// Package growth has sources in several sizes.
package growth

import (
	"fmt"
	"strings"
)

func NoPairs() map[int32]bool   { return pairs(0) }
func Pairs80k() map[int32]bool  { return pairs(80_000) }
func Pairs800k() map[int32]bool { return pairs(800_000) }

// pairs has its keys in runs of two, each of which is a line in a diff.
func pairs(count int32) map[int32]bool {
	m := map[int32]bool{}
	for i := range count {
		m[i/2*3+i%2] = true
	}
	return m
}

func Short63() map[string]int { return long(63, 15_000) }
func Long63() map[string]int  { return long(63, 150_000) }
func Long65() map[string]int  { return long(65, 150_000) }

// long has keys that differ only in the middle, so a hash must read them whole.
func long(count, length int) map[string]int {
	half := strings.Repeat("x", length/2)
	m := map[string]int{}
	for i := range count {
		m[fmt.Sprintf("%s%03d%[1]s", half, i)] = i
	}
	return m
}
