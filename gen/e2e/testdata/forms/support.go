package main

import "fmt"

// Each shape gives values of about the width that its parameter bits says.

func noisy(n uint64, bits int) uint64 {
	x := (n + 1) * 0x9E3779B97F4A7C15
	x = (x ^ x>>32) * 0xD6E8FEB86659FD93
	return (x ^ x>>32) * 0xD6E8FEB86659FD93 >> (64 - bits)
}

func few(n uint64, bits int) uint64 { return noisy(noisy(n, 64)%11, bits) }

func patchy(n uint64, bits int) uint64 {
	if noisy(n/256, 4) > 0 {
		return 0
	}
	return few(noisy(n/64, 64)%9*64+n%64, bits)
}

func following(n uint64, bits int) uint64 { return n + noisy(n, 1+bits/4) }

func stopping(n uint64, bits int) uint64 { return noisy(min(n, 300), bits) }

var compared int

func compare[T comparable](name string, table, solver func(int) T, first, last int) {
	for n := first; n <= last; n++ {
		if table(n) != solver(n) {
			panic(fmt.Sprintf("%s(%d) = %v, want %v", name, n, table(n), solver(n)))
		}
	}
	compared++
}
