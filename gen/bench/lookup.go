//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"unicode"

	"example.com/answertable/gen/bench/chain"
	"example.com/answertable/gen/bench/measure"
	"example.com/answertable/gen/examples/letters"
)

const steps = 1 << 22

var (
	array16 [chain.Mask + 1]uint16
	array32 [chain.Mask + 1]uint32
	array64 [chain.Mask + 1]uint64
	byMap   = map[int]uint16{}
	once    = sync.OnceValue(func() *[chain.Mask + 1]uint16 { return &array16 })
)

// Each loop is written out, so that its lookup is inlined as in a real program.
var chases = []struct {
	name     string
	baseline int    // index of the raw array of the same type
	accessor string // empty for what is not generated
	chase    func(n int) int
}{
	{chase: func(n int) int {
		for range steps {
			n = int(array16[n])
		}
		return n
	}},
	{chase: func(n int) int {
		for range steps {
			n = int(array32[n] & chain.Mask)
		}
		return n
	}},
	{chase: func(n int) int {
		for range steps {
			n = int(array64[n] & chain.Mask)
		}
		return n
	}},
	{"rows, uint16", 0, "Rows16", func(n int) int {
		for range steps {
			n = int(chain.Rows16(n))
		}
		return n
	}},
	{"packed, uint16", 0, "Packed16", func(n int) int {
		for range steps {
			n = int(chain.Packed16(n))
		}
		return n
	}},
	{"packed, uint32", 1, "Packed32", func(n int) int {
		for range steps {
			n = int(chain.Packed32(n) & chain.Mask)
		}
		return n
	}},
	{"packed, uint64", 2, "Packed64", func(n int) int {
		for range steps {
			n = int(chain.Packed64(n) & chain.Mask)
		}
		return n
	}},
	{"sync.OnceValue table", 0, "", func(n int) int {
		for range steps {
			n = int(once()[n])
		}
		return n
	}},
	{"map", 0, "", func(n int) int {
		for range steps {
			n = int(byMap[n])
		}
		return n
	}},
}

func nanosPerStep(c measure.Cost) float64 { return c.Seconds * 1e9 / steps }

func (b *bench) lookup() {
	for n := range chain.Mask + 1 {
		array16[n], array32[n], array64[n], byMap[n] = chain.Next16(n), chain.Next32(n), chain.Next64(n), chain.Next16(n)
	}
	b.run(".", 0, "go", "build", "-gcflags=-m", "./gen/bench/chain")
	contenders := make([]func() measure.Cost, len(chases))
	for i, c := range chases {
		contenders[i] = measure.Timed(func() { c.chase(0) })
	}
	costs := measure.Alternate(41, contenders...)
	for i, c := range chases {
		if c.name == "" {
			continue
		}
		what, goal := c.name+", against a raw array", measure.Target{}
		if c.accessor != "" {
			goal.AtMost = 1.2
			what += fmt.Sprintf(" (inline %t, %g allocs)", strings.Contains(b.output, "can inline "+c.accessor+"\n"),
				testing.AllocsPerRun(1, func() { c.chase(0) }))
		}
		measure.Print(what, "ns", nanosPerStep(costs[i]), nanosPerStep(costs[c.baseline]), goal)
	}
	b.letters()
}

func (b *bench) letters() {
	compareLetters("letter table, against unicode.IsLetter: random runes", unicode.MaxRune, measure.Target{AtLeast: 5})
	compareLetters("  ASCII", unicode.MaxASCII, measure.Target{})
}

func compareLetters(what string, maxRune rune, goal measure.Target) {
	random := rand.New(rand.NewPCG(1, 2))
	runes := make([]rune, steps)
	for i := range runes {
		runes[i] = random.Int32N(maxRune + 1)
	}
	answers := make([]bool, steps) // stored, so that neither side pays for a branch
	c := measure.Alternate(11,
		measure.Timed(func() {
			for i, r := range runes {
				answers[i] = letters.IsLetter(r)
			}
		}),
		measure.Timed(func() {
			for i, r := range runes {
				answers[i] = unicode.IsLetter(r)
			}
		}))
	measure.Print(what, "ns", nanosPerStep(c[0]), nanosPerStep(c[1]), goal)
}
