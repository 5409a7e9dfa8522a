package format

import (
	"bytes"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// curveKinds has each width and sign, and both floats.
var curveKinds = []table.Kind{
	table.Int8, table.Uint8, table.Int16, table.Uint16, table.Int32, table.Uint32, table.Int64, table.Uint64,
	table.Int, table.Float32, table.Float64,
}

// randomCurve gives value n of count, which sweep over some of a kind or all of it: up, down, or to and fro.
func randomCurve(random *rand.Rand, kind table.Kind, count int) func(n uint64) uint64 {
	least, greatest := kind.Stored().Limits()
	switch kind {
	case table.Int: // so that it builds as 386
		least, greatest = table.Int32.Limits()
	case table.Float32:
		least, greatest = uint64(math.Float32bits(0.5)), uint64(math.Float32bits(900))
	case table.Float64:
		least, greatest = math.Float64bits(0.5), math.Float64bits(900)
	}
	reach := (greatest - least) >> (random.IntN(2) * random.IntN(kind.Bits()/2))
	power, falls, turns := 1+random.IntN(3), random.IntN(2) == 0, random.IntN(3) == 0
	jitter := uint64(random.IntN(2) * min(kind.Bits()/8-1, 3))
	return func(n uint64) uint64 {
		share := math.MaxUint64 / uint64(count) * n // of 1<<64
		if turns {
			share = min(share, ^share) * 2
		}
		distance := reach - jitter
		for range power {
			distance, _ = bits.Mul64(distance, share)
		}
		distance += noise(n) % (jitter + 1)
		if falls {
			return greatest - distance
		}
		return least + distance
	}
}

func TestRandomCurves(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(43, 1))
	var shapes []shape
	met := map[string]int{}
	forms := regexp.MustCompile(`curve=\d+ slope=\d( curve)?`)
	for round := range cases(1, 2, 8) * len(curveKinds) {
		kind := curveKinds[round%len(curveKinds)]
		count := []int{64, 65, 257, 1000, 2049}[random.IntN(5)]
		original := sequence(kind, count, randomCurve(random, kind, count))
		layout := []table.Layout{table.Packed, table.Embedded}[random.IntN(2)]
		written := bytesUnder(t, original, layout, table.Smallest)
		if form := forms.FindString(string(written.Files[0].Content)); form != "" {
			_, form, _ = strings.Cut(form, " ")
			met[form]++
			if !kind.IsFloat() { // which the test's program prints otherwise
				shapes = append(shapes, shape{original, layout, table.Smallest, `curve=`})
			}
		}
	}
	if met["slope=1"] == 0 || !testing.Short() && met["slope=1 curve"] == 0 {
		t.Errorf("some forms go untested: %v", met)
	}
	checkLookups(t, shapes, architectures()...)
}

// counting rises by 0 or 1, as a count of primes does.
func counting(count int) *table.Table {
	var sum uint64
	return sequence(table.Uint32, count, func(n uint64) uint64 {
		if n%2 == 1 && table.Mix(0, n)%7 == 0 {
			sum++
		}
		return sum
	})
}

// steep has 64-bit values whose rise times an offset overflows.
func steep() *table.Table {
	return sequence(table.Uint64, 256, func(n uint64) uint64 { return n<<56 + n*n<<20 })
}

func TestCurvesWhereverColumnsAre(t *testing.T) {
	t.Parallel()
	octet := typeOf(table.Uint8)
	entries := table.Range{Kind: table.Int, Max: 1999}
	texts, lists := overRanges(typeOf(table.String), entries), overRanges(listOf(-1, octet), entries)
	distinct, some := table.NewBuilder(texts.Answer), table.NewBuilder(lists.Answer)
	for n := range uint64(entries.Count()) {
		distinct.AppendText(fmt.Append(nil, noise(n)>>(n%32)))
		appendMadeUp(some, n)
	}
	texts.Answers, lists.Answers = distinct.Values(), some.Values()

	pairs := overRanges(structOf(typeOf(table.Uint32), typeOf(table.Uint64)), table.Range{Kind: table.Int, Max: 255})
	pairs.Answers.Fields[1] = steep().Answers

	starts := table.NewSpanList(typeOf(table.Int64), overRanges(octet, entries).Answers)
	for n := range uint64(entries.Count()) {
		starts.Add(1<<63+1000*n+n%3, 1<<63+1000*(n+1)+(n+1)%3-1, int(n))
	}
	steps := madeUp(table.Box{entries}, octet, typeOf(table.Int64))
	steps.Domain, steps.Answers, _ = starts.Finish()

	checkLookups(t, []shape{
		{counting(5000), table.Packed, table.Smallest, `answer count=5000 curve=\d+ slope=0`},
		{pairs, table.Packed, table.Smallest, `answer.F1 count=256 curve=`},
		{texts, table.Embedded, table.Smallest, `answer/start count=2000 curve=`},
		{lists, table.Packed, table.Smallest, `answer/start count=2000 curve=`},
		{steps, table.Packed, table.Smallest, `head count=\d+ curve=`},
		{lists, table.Embedded, table.Balanced, `_starts\[`},
	}, architectures()...)
}

func TestBalancedTakesACurveOnlyForMegabytes(t *testing.T) {
	t.Parallel()
	for count, want := range map[int]bool{1 << 17: false, 1 << 20: true} {
		if want && cases(0, 0, 1) == 0 {
			continue
		}
		written := bytesUnder(t, counting(count), table.Embedded, table.Balanced)
		if isCurve := bytes.Contains(written.Files[0].Content, []byte("curve=")); isCurve != want || want && written.Bytes > count/2 {
			t.Errorf("%d counts take %d bytes:\n%s", count, written.Bytes, header.Of(written.Files[0].Content))
		}
	}
}

func TestDamagedCurvesAreErrors(t *testing.T) {
	source := string(bytesUnder(t, counting(5000), table.Packed, table.Smallest).Files[0].Content)
	for _, c := range []struct{ old, new, want string }{
		{`curve=\d+`, "curve=0", "curve is malformed"},
		{`curve=\d+`, "curve=48", "curve is malformed"},
		{`slope=0`, "slope=2", "curve is malformed"},
		{`(count=5000) `, "$1 curve=2 slope=0 curve=2 slope=0 ", "curve is malformed"},
		{`curve=\d+`, "curve=2", "anchors"},
		{`answer: uint32`, "answer: bool", "curve is malformed"},
		{`_data0a`, "_other", "data0a"},
	} {
		damaged := regexp.MustCompile(c.old).ReplaceAllString(source, c.new)
		if _, err := Decode([]byte(damaged), nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: got %v, want %q", c.new, c.old, err, c.want)
		}
	}
}
