package main

import (
	"fmt"
	"math/rand"
	"slices"
	"testing"
)

type named int16

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// A span is read in three forms. Under "From..", its To is part of its answer.
type span[T integer] struct {
	From, To T
	Answer   uint32
}

func extremes[T integer]() (least, greatest T) {
	for greatest<<1|1 > greatest {
		greatest = greatest<<1 | 1
	}
	return ^greatest, greatest
}

// randomPoints gives ascending values that are the same on every target, with the extremes at times.
func randomPoints[T integer](r *rand.Rand, count int, form string) []T {
	var points []T
	mayHaveExtremes := count > 1
	for i := 0; i < count; i++ {
		word := r.Uint64() >> r.Intn(64) << (4 * r.Intn(3))
		switch any(T(0)).(type) {
		case int:
			word = uint64(int32(word) / 2)
			mayHaveExtremes = form != "From.." // where they would be in the answer
		case uint, uintptr:
			word = uint64(uint32(word) / 2)
			mayHaveExtremes = form != "From.."
		}
		points = append(points, T(word))
	}
	if least, greatest := extremes[T](); mayHaveExtremes && r.Intn(6) > 0 {
		points = append(points, least, greatest)
	}
	slices.Sort(points)
	return slices.Compact(points)
}

// makeSpans has gaps, neighbours, and repeats, in no order. Its answers are few or many.
func makeSpans[T integer](seed, size int, form string) []span[T] {
	r := rand.New(rand.NewSource(int64(seed)))
	answers := []int32{3, 1 << 30}[seed/2%2]
	points := randomPoints[T](r, 2*size, form)
	var spans []span[T]
	for i := 1; i < len(points); i++ {
		s := span[T]{From: points[i-1], To: points[i], Answer: uint32(r.Int31n(answers))}
		isLast := i == len(points)-1
		switch {
		case form == "From..":
			s.To = 0
		case form == "From..To" && !isLast:
			s.To--
		}
		// An end beside an extreme would differ between targets.
		if least, greatest := extremes[T](); form == "From..<To" && s.To == greatest {
			continue
		} else if s.From == least || isLast || r.Intn(3) > 0 {
			spans = append(spans, s)
		}
		if len(spans) > 0 && r.Intn(20) == 0 {
			spans = append(spans, spans[len(spans)-1])
		}
	}
	r.Shuffle(len(spans), func(i, j int) { spans[i], spans[j] = spans[j], spans[i] })
	return spans
}

// scan goes through all the spans.
func scan[T integer](spans []span[T], form string, input T) (answer uint32, found bool) {
	var start T
	for _, s := range spans {
		switch {
		case input < s.From, form == "From.." && found && s.From < start:
		case form == "From..", input < s.To, form == "From..To" && input == s.To:
			start, answer, found = s.From, s.Answer, true
		}
	}
	return answer, found
}

var compared int

func compare[T integer, A any](table, form string, spans []span[T], lookUp func(T) (A, bool), all func(func(T, T, A) bool), count int) {
	numberOf := func(answer A) uint32 {
		if element, ok := any(answer).(span[T]); ok {
			return element.Answer
		}
		return any(answer).(uint32)
	}
	check := func(input T) {
		want, isThere := scan(spans, form, input)
		if got, found := lookUp(input); numberOf(got) != want || found != isThere {
			panic(fmt.Sprintf("%s(%d) = %v, %t; want %d, %t", table, input, got, found, want, isThere))
		}
	}
	least, greatest := extremes[T]()
	check(least)
	check(greatest)
	for _, s := range spans[:min(len(spans), 1500)] {
		for _, input := range []T{s.From - 1, s.From, s.From + 1, s.To - 1, s.To, s.To + 1} {
			check(input)
		}
	}

	listed := 0
	var before T
	all(func(first, last T, answer A) bool {
		atFirst, hasFirst := lookUp(first)
		atLast, hasLast := lookUp(last)
		after, hasAfter := lookUp(last + 1)
		isWhole := last == greatest || !hasAfter || any(after) != any(answer)
		isInOrder := first <= last && (listed == 0 || before < first)
		if !hasFirst || !hasLast || any(atFirst) != any(answer) || any(atLast) != any(answer) || !isWhole || !isInOrder {
			panic(fmt.Sprintf("%s lists %d..%d: %v after %d", table, first, last, answer, before))
		}
		before = last
		listed++
		return true
	})
	if listed != count || (count == 0) != (len(spans) == 0) {
		panic(fmt.Sprintf("%s lists %d and counts %d spans", table, listed, count))
	}
	if testing.AllocsPerRun(1, func() { lookUp(before) }) != 0 {
		panic(table + " allocates")
	}
	compared++
}
