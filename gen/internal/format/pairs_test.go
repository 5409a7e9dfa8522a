package format

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/table"
)

// kindsOfAnswer has each kind, and each way to have no size.
func kindsOfAnswer() []*table.Type {
	octet, text, empty := typeOf(table.Uint8), typeOf(table.String), structOf()
	return []*table.Type{
		typeOf(table.Bool), typeOf(table.Int32), typeOf(table.Float64), text, listOf(4, octet), listOf(2, text),
		listOf(-1, octet), structOf(octet, text),
		empty, listOf(0, octet), listOf(3, empty), listOf(-1, empty), structOf(empty, listOf(0, text)),
	}
}

// A keySet is some keys that go into one store, if their answers are as many as it says.
type keySet struct {
	store    string
	inputs   []*table.Type
	keys     [][]uint64
	distinct int
	layouts  []table.Layout
}

func keySets() []keySet {
	octet, wide := typeOf(table.Uint8), typeOf(table.Uint64)
	var scattered, dense, apart [][]uint64
	for n := range uint64(600) {
		if n < 40 {
			scattered = append(scattered, []uint64{noise(n), noise(n + 99)})
		}
		if noise(n)%64 > 0 {
			dense = append(dense, []uint64{n / 25, n % 25})
		}
		apart = append(apart, []uint64{n / 100 << 5, n / 10 % 10 << 4, n % 10 << 4})
	}
	packed := []table.Layout{table.Packed, table.Embedded}
	return []keySet{
		{"hash", []*table.Type{wide, wide}, scattered, 40, append(packed, table.Rows)},
		{"hash", []*table.Type{wide}, nil, 1, append(packed, table.Rows)},
		{"direct: numbered", []*table.Type{octet, octet}, dense, 3, packed},
		{"direct: marked", []*table.Type{octet, octet}, dense, 600, packed},
		{"ends", []*table.Type{listOf(3, octet)}, apart, 2, packed},
		{"ranks", []*table.Type{listOf(3, octet)}, apart, 600, packed},
	}
}

// TestEveryStoreWithEveryAnswer compiles and runs each pair of those, under random layouts and outsides. In full,
// each pair gets every layout and every outside.
func TestEveryStoreWithEveryAnswer(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(39, 1))
	all := []table.Outside{table.OutsidePanic, table.OutsideZero, table.OutsideOK, table.OutsideError, table.OutsideSolver}
	statuses := map[table.Outside]table.Status{table.OutsideOK: table.BoolStatus, table.OutsideError: table.ErrorStatus}
	rounds := cases(1, 1, len(all))

	var shapes []shape
	var outsides []table.Outside
	for _, answer := range kindsOfAnswer() {
		add := func(original *table.Table, layouts []table.Layout, has string) {
			first := random.IntN(len(all) * len(layouts))
			for turn := first; turn < first+rounds; turn++ {
				copied := *original
				copied.Status = statuses[all[turn%len(all)]]
				shapes = append(shapes, shape{&copied, layouts[turn%len(layouts)], table.Smallest, has})
				outsides = append(outsides, all[turn%len(all)])
			}
		}
		for _, set := range keySets() {
			seed := func(entry int) uint64 { return uint64(entry % set.distinct) }
			original := overLeaves(set.inputs, set.keys, answer, seed)
			add(original, set.layouts, storePattern(set.store, answer))
		}
		for _, count := range []int{0, 300}[cases(1, 1, 0):] {
			add(overSpans(count, answer), []table.Layout{table.Rows, table.Packed, table.Embedded}, `spans: in0 int64`)
		}
		words := madeUp(overKeys(30, "%[2]s%[1]d", typeOf(table.String)).Domain, answer, typeOf(table.String))
		add(words, []table.Layout{table.Rows, table.Packed, table.Embedded}, `key: in0 string`)
	}
	checkLookupsWith(t, shapes, outsides, architectures()[0])
}

// overSpans has count spans of all lengths, with a gap after some.
func overSpans(count int, answer *table.Type) *table.Table {
	t := madeUp(table.Box{{Kind: table.Int, Max: 49}}, answer, typeOf(table.Int64))
	list := table.NewSpanList(t.Inputs[0].Type, t.Answers)
	first := -uint64(count) << 20
	for n := range uint64(count) {
		last := first + noise(n)>>(40+n%24)
		list.Add(first, last, int(n%50))
		first = last + 1 + n%3
	}
	t.Domain, t.Answers, _ = list.Finish()
	return t
}

func TestDamagedSpansAreErrors(t *testing.T) {
	rows := string(bytesUnder(t, overSpans(300, typeOf(table.Int8)), table.Rows, table.Balanced).Files[0].Content)
	framed := string(bytesUnder(t, overSpans(300, typeOf(table.Int8)), table.Packed, table.Smallest).Files[0].Content)
	for _, c := range []struct{ source, old, new, want string }{
		{rows, `\{-\d+, -`, "{0, -", "out of order"},
		{rows, `spans: in0 int64`, "spans: in0 string", "spans line"},
		{framed, `spans: in0 int64`, "spans: in0 int8", "out of their type"},
		{framed, `steps: \d+`, "steps: 99999999", "steps line"},
		{framed, `(steps: \d+) 32`, "$1 0", "steps line"},
		{framed, `(column: form count=\d+ .*?width=\d+)( base=\d+)?`, "$1 base=99999999", "out of order"},
		{framed, `(column: mark count=\d+ .*?width=\d+)`, "$1 base=900", "no answer"},
		{framed, `_distances = `, "_other = ", "distances"},
	} {
		damaged := regexp.MustCompile(c.old).ReplaceAllString(c.source, c.new)
		if _, err := Decode([]byte(damaged), nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: got %v, want %q", c.new, c.old, err, c.want)
		}
	}
}

// storePattern matches the header of a store. Only answers that can be of many values tell its variants apart.
func storePattern(store string, answer *table.Type) string {
	hasMany := answer.Kind == table.Int32
	switch {
	case store == "hash":
		return `key: in0 uint64`
	case store == "ends" && hasMany:
		return `layer: \d+ \d+ 2\n// answer`
	case store == "ranks" && hasMany:
		return `layer: \d+ \d+ 1\n// answer`
	case store == "ends" || store == "ranks":
		return `layer: `
	case hasMany:
		return fmt.Sprint(store, `\n`)
	}
	return `direct: |layer: `
}
