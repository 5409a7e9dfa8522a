package main

import (
	"cmp"
	"fmt"
	"math/rand"
	"strings"
	"testing"
)

func makeMap[K comparable](size int, key func(r *rand.Rand, n int) K) map[K]uint32 {
	r, m := rand.New(rand.NewSource(int64(size))), map[K]uint32{}
	for n := 0; len(m) < size; n++ {
		m[key(r, n)] = r.Uint32()
	}
	return m
}

func text(r *rand.Rand, length int, alphabet string) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[r.Intn(len(alphabet))]
	}
	return string(text)
}

const long = "a/long/stretch/that/every/key/shares/"

func short(r *rand.Rand, _ int) string       { return text(r, r.Intn(7), "ab\x00\xffz") }
func mixedLength(r *rand.Rand, _ int) string { return text(r, r.Intn(41), "aaaaaab") }
func sharedEnds(r *rand.Rand, n int) string {
	return long[:r.Intn(3)*18] + fmt.Sprint(n) + long[r.Intn(2)*30:]
}

// caseless has the neighbours of the letters too, and bytes that are letters but
// for their top bit.
func caseless(r *rand.Rand, n int) string {
	return fmt.Sprint(n) + "." + text(r, r.Intn(24), "AZazMm@[`{\xc1\xe1")
}

func caselessShort(r *rand.Rand, n int) string {
	return fmt.Sprint(n) + text(r, r.Intn(16), "AZaz@[`{")
}

// A cheap hash tells these apart, and skips the bytes that most near misses differ in.
func fewBytesDiffer(r *rand.Rand, n int) string {
	return string([]byte{byte(n), byte(n >> 8)}) + text(r, 2+r.Intn(9), "ab")
}

func caselessFewBytes(r *rand.Rand, n int) string {
	return string(rune('O'+n)) + text(r, 1+r.Intn(9), "AZaz@[`{\xc1\xe1")
}

// No cheap hash tells these apart: they have one length, and the same middle and ends.
func differInside(_ *rand.Rand, n int) string { return fmt.Sprintf("%.8s%03d%s", long, n, long) }

func sparse(r *rand.Rand, _ int) int64           { return int64(r.Uint64()) >> r.Intn(64) }
func multiplesOf2To32(_ *rand.Rand, n int) int64 { return int64(n-500) << 32 }
func powersOfTwo(_ *rand.Rand, n int) uint64     { return 1 << n }
func runs(_ *rand.Rand, n int) int               { return n/100*1_000_000 + n%100 - 50 }

type name string

type composite struct {
	on    bool
	first name
	n     int8
	last  string
}

func mixed(r *rand.Rand, n int) composite {
	return composite{r.Intn(2) == 0, name(text(r, r.Intn(3), "ab")), int8(r.Intn(7) - 3), mixedLength(r, n)}
}

func holes(r *rand.Rand, _ int) int16 { return int16(r.Intn(1000) - 500) }

var nested = mixed

type middle struct {
	first name
	n     int8
}

// nest has the same inputs as its argument, in three levels.
func nest(flat map[composite]uint32) map[bool]map[middle]map[string]uint32 {
	all := map[bool]map[middle]map[string]uint32{false: {}, true: {}}
	for key, answer := range flat {
		inner := middle{key.first, key.n}
		if all[key.on][inner] == nil {
			all[key.on][inner] = map[string]uint32{}
		}
		all[key.on][inner][key.last] = answer
	}
	return all
}

var compared int

func compare[K comparable](table string, want map[K]uint32, lookUp func(K) (uint32, bool), all func(func(K, uint32) bool), count int,
	same func(K) K, near func(K) []K, less func(a, b K) bool) {
	expected := map[K]uint32{}
	var zero, last K
	probes := near(zero)
	for key, answer := range want {
		expected[same(key)], probes = answer, append(append(probes, key), near(key)...)
	}
	for _, key := range probes {
		answer, ok := expected[same(key)]
		if got, found := lookUp(key); got != answer || found != ok {
			panic(fmt.Sprintf("%s(%#v) = %d, %t; want %d, %t", table, key, got, found, answer, ok))
		}
	}
	listed := 0
	all(func(key K, answer uint32) bool {
		if wanted, ok := want[key]; !ok || answer != wanted || listed > 0 && !less(last, key) {
			panic(fmt.Sprintf("%s lists %#v: %d after %#v", table, key, answer, last))
		}
		last, listed = key, listed+1
		return true
	})
	calls := 0
	all(func(K, uint32) bool { calls++; return false })
	if listed != len(want) || count != len(want) || calls > 1 {
		panic(fmt.Sprintf("%s lists %d and counts %d of %d, and stops after %d", table, listed, count, len(want), calls))
	}
	if testing.AllocsPerRun(1, func() { lookUp(last) }) != 0 {
		panic(table + " allocates")
	}
	compared++
}

// nearTexts changes, adds and drops a byte at every place.
func nearTexts(key string) []string {
	near := []string{key, key + "\x00", key + "a"}
	for i := 0; i < len(key); i++ {
		near = append(near, key[:i]+key[i+1:], key[:i+1]+key[i:])
		for _, bit := range []byte{1, 0x20, 0x80} {
			near = append(near, key[:i]+string([]byte{key[i] ^ bit})+key[i+1:])
		}
	}
	return near
}

func compareText(table string, want map[string]uint32, lookUp func(string) (uint32, bool), bytes func([]byte) (uint32, bool), all func(func(string, uint32) bool), count int) {
	same := func(key string) string {
		folded := []byte(key)
		for i, c := range folded {
			if 'A' <= c && c <= 'Z' && strings.HasPrefix(table, "caseless") {
				folded[i] = c - 'A' + 'a'
			}
		}
		return string(folded)
	}
	compare(table, want, lookUp, all, count, same, nearTexts, cmp.Less[string])
	buffer := make([]byte, 0, 200)
	compare(table, want, func(key string) (uint32, bool) { return bytes(append(buffer, key...)) }, all, count, same, nearTexts, cmp.Less[string])
	compared--
}

func itself[K any](key K) K { return key }

func compareWords[K int | int16 | int64 | uint64](table string, want map[K]uint32, lookUp func(K) (uint32, bool), all func(func(K, uint32) bool), count int) {
	compare(table, want, lookUp, all, count, itself[K], func(key K) []K {
		near := []K{key, key + 1, key - 1, -key}
		for bit := K(1); bit != 0; bit <<= 1 {
			near = append(near, key^bit)
		}
		return near
	}, cmp.Less[K])
}

func compareMixed(table string, want map[composite]uint32, lookUp func(bool, name, int8, string) (uint32, bool), all func(func(bool, name, int8, string, uint32) bool), count int) {
	order := func(k composite) string { return fmt.Sprintf("%t %-3s %d %s", k.on, k.first, k.n+4, k.last) }
	compare(table, want, func(k composite) (uint32, bool) { return lookUp(k.on, k.first, k.n, k.last) },
		func(yield func(composite, uint32) bool) {
			all(func(on bool, first name, n int8, last string, answer uint32) bool {
				return yield(composite{on, first, n, last}, answer)
			})
		}, count, itself[composite], func(k composite) []composite {
			near := []composite{{!k.on, k.first, k.n, k.last}, {k.on, k.first, k.n + 1, k.last}, {k.on, name(k.last), k.n, string(k.first)}}
			for _, last := range nearTexts(k.last) {
				near = append(near, composite{k.on, k.first, k.n, last})
			}
			return near
		}, func(a, b composite) bool { return order(a) < order(b) })
}
