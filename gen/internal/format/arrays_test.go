package format

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// A planting is a way to give answers some symmetries. least takes an entry to the least of its images.
type planting struct {
	lengths    []int
	least      func(entry []int) []int
	symmetries int
}

// onGrid plants some moves of a grid, each of which mirrors files, mirrors ranks and transposes, by its bits.
func onGrid(files, ranks int, moves ...int) func([]int) []int {
	return func(entry []int) []int {
		least := entry
		for _, move := range moves {
			image := slices.Clone(entry)
			for i, square := range entry[1:] {
				x, y := square%files, square/files
				if move&1 != 0 {
					x = files - 1 - x
				}
				if move&2 != 0 {
					y = ranks - 1 - y
				}
				if move&4 != 0 {
					x, y = y, x
				}
				image[i+1] = y*files + x
			}
			if slices.Compare(image, least) < 0 {
				least = image
			}
		}
		return least
	}
}

func sortedFrom(first int) func([]int) []int {
	return func(entry []int) []int {
		return append(entry[:first:first], slices.Sorted(slices.Values(entry[first:]))...)
	}
}

// plantings leave the first dimension alone.
func plantings() []planting {
	all := []int{1, 2, 3, 4, 5, 6, 7}
	both := func(entry []int) []int {
		least := entry
		for _, swapped := range [][]int{entry, {entry[0], entry[1], entry[3], entry[2]}} {
			if image := onGrid(5, 2, 1)(swapped); slices.Compare(image, least) < 0 {
				least = image
			}
		}
		return least
	}
	return []planting{
		{[]int{1, 81, 81}, onGrid(9, 9, all...), 8},
		{[]int{1, 16, 16, 16}, onGrid(4, 4, all...), 8},
		{[]int{2, 36, 36}, onGrid(6, 6, 3, 5, 6), 4},
		{[]int{5, 24, 24}, onGrid(6, 4, 1, 2, 3), 4},
		{[]int{13, 15, 15}, onGrid(5, 3, 2), 2},
		{[]int{200, 11}, onGrid(11, 1, 1), 2},
		{[]int{1, 50, 50}, sortedFrom(1), 2},
		{[]int{2, 6, 6, 6, 6}, sortedFrom(1), 24},
		{[]int{3, 10, 10, 10}, both, 4},
	}
}

// planted returns noise with the symmetries, over ranges that start anywhere. odd is an entry without
// them, or -1.
func (p planting) planted(random *rand.Rand, answer *table.Type, odd int) *table.Table {
	var box table.Box
	fromZero := random.IntN(3) == 0
	for _, length := range p.lengths {
		kind := []table.Kind{table.Int, table.Int16, table.Uint16, table.Int64, table.Uint32}[random.IntN(5)]
		first := uint64(random.IntN(1000))
		if kind.IsSigned() {
			first -= 700
		}
		if fromZero {
			first = 0
		}
		box = append(box, table.Range{Kind: kind, Min: first, Max: first + uint64(length-1)})
	}
	t := overRanges(answer, box...)
	answers := table.NewBuilder(answer)
	for entry := range box.Len() {
		var values []int
		for i, value := range box.Key(entry, nil) {
			values = append(values, int(value.Word-box[i].Min))
		}
		seed := uint64(0)
		for _, value := range p.least(values) {
			seed = seed*1000 + uint64(value)
		}
		if entry == odd {
			seed = ^seed
		}
		appendMadeUp(answers, seed)
	}
	t.Answers = answers.Values()
	return t
}

func bytesUnder(t *testing.T, original *table.Table, layout table.Layout, goal table.Optimize) *Written {
	t.Helper()
	original.Name = "T"
	options := optionsFor(original, layout)
	options.Optimize = goal
	return roundTrip(t, original, options)
}

func TestPlantedSymmetries(t *testing.T) {
	random := rand.New(rand.NewPCG(33, 1))
	word, octet := typeOf(table.Uint32), typeOf(table.Uint8)
	answers := []*table.Type{
		word, typeOf(table.Int64), structOf(typeOf(table.Int16), typeOf(table.Bool), word), listOf(4, octet),
		listOf(2, typeOf(table.Int16)), structOf(typeOf(table.String), listOf(-1, octet), word),
	}
	layouts := []table.Layout{table.Packed, table.Embedded, table.Auto}
	var shapes []shape
	for i, p := range slices.Concat(plantings(), plantings()) {
		answer, layout := answers[random.IntN(len(answers))], layouts[i%len(layouts)]
		odd := -1
		if i >= len(plantings()) { // one whose images are all others
			odd = oddEntryOf(p)
		}
		original := p.planted(random, answer, odd)
		if i%9 == 0 {
			shapes = append(shapes, shape{p.planted(random, word, odd), table.Rows, table.Smallest, `format: 1`})
		}
		if i%cases(6, 2, 1) > 0 {
			continue
		}
		least := bytesUnder(t, original, layout, table.Smallest)
		for _, goal := range []table.Optimize{table.Balanced, table.Speed} {
			if other := bytesUnder(t, original, table.Packed, goal); other.Bytes < least.Bytes {
				t.Errorf("planting %d takes %d bytes for size, and %d for %s", i, least.Bytes, other.Bytes, goal)
			}
		}
		remarks := strings.Join(least.Remarks, "; ")
		usesAll := strings.Contains(remarks, fmt.Sprint(p.symmetries, " symmetries"))
		namesOdd := odd >= 0 && strings.Contains(remarks, original.Call(odd))
		if usesAll != (odd < 0) || namesOdd != (odd >= 0) {
			t.Errorf("planting %d, of %s, has the remarks %q", i, answer, remarks)
		}
		if answer.IsByteArray() && layout == table.Auto { // for which ref would choose rows
			layout = table.Packed
		}
		if odd < 0 || i%3 == 0 {
			shapes = append(shapes, shape{original, layout, table.Smallest, `layout: (packed|embedded)`})
		}
	}
	checkLookups(t, shapes, architectures()...)
}

// oddEntryOf has a value of its own in each dimension, and none on an axis.
func oddEntryOf(p planting) (entry int) {
	for i, length := range p.lengths {
		entry = entry*length + []int{0, 1, 3, 0, 2}[i]
	}
	return entry
}

// repeating has blocks that repeat only once the middle input varies fastest.
func repeating(answer *table.Type, lengths ...int) *table.Table {
	var box table.Box
	for _, length := range lengths {
		box = append(box, table.Range{Kind: table.Int, Max: uint64(length - 1)})
	}
	t := overRanges(answer, box...)
	answers := table.NewBuilder(answer)
	for entry := range box.Len() {
		middle := entry / lengths[2] % lengths[1]
		appendMadeUp(answers, noise(uint64(entry-middle*lengths[2]))%3*1e6+uint64(middle))
	}
	t.Answers = answers.Values()
	return t
}

// dealt has 50 distinct answers, in no order.
func dealt(answer *table.Type) *table.Table {
	t := overRanges(answer, table.Range{Kind: table.Int, Max: 1999})
	answers := table.NewBuilder(answer)
	for entry := range uint64(t.Domain.Len()) {
		appendMadeUp(answers, noise(entry)%50)
	}
	t.Answers = answers.Values()
	return t
}

func TestOrdersAndSharedRows(t *testing.T) {
	octet, text := typeOf(table.Uint8), typeOf(table.String)
	flat := sequence(table.Uint16, 3*1024, func(n uint64) uint64 { return noise(noise(n&0x555)%2<<12 | n&^0x555) })
	checkLookups(t, []shape{
		{repeating(octet, 8, 16, 16), table.Packed, table.Smallest, `order: 16:16 `},
		{repeating(typeOf(table.Int32), 7, 9, 30), table.Embedded, table.Smallest, `order: (?s:.*)block=9 `},
		{repeating(structOf(octet, text), 6, 20, 12), table.Packed, table.Smallest, `order: `},
		{flat, table.Embedded, table.Smallest, `_places\d\[i0&255\]`},
		{dealt(listOf(10, octet)), table.Packed, table.Balanced, `distinct: 50\n`},
		{dealt(listOf(10, octet)), table.Embedded, table.Smallest, `distinct: 50\n`},
		{dealt(listOf(3, listOf(-1, text))), table.Packed, table.Balanced, `distinct: `},
		{dealt(listOf(10, octet)), table.Packed, table.Speed, `format: [1-4]`},
	}, architectures()...)
}

// Under balanced, only large data is arranged, and only for a large gain.
func TestBalancedArrangesLargeData(t *testing.T) {
	if testing.Short() {
		t.Skip("it packs megabytes")
	}
	for _, c := range []struct {
		planting
		want string
	}{
		{planting{[]int{10, 64, 64, 16}, nil, 0}, ""},
		{planting{[]int{3, 64, 64, 64}, onGrid(8, 8, 1, 2, 3, 4, 5, 6, 7), 0}, "8 symmetries"},
		{planting{[]int{1, 64, 64, 64}, onGrid(8, 8, 1, 2, 3, 4, 5, 6, 7), 0}, ""},
		{planting{[]int{3, 64, 64, 64}, onGrid(8, 8, 1), 0}, ""},
	} {
		if c.least == nil {
			c.least = slices.Clone
		}
		original := c.planted(rand.New(rand.NewPCG(1, 1)), typeOf(table.Uint64), -1)
		original.Name = "T"
		written, err := Write(original, optionsFor(original, table.Embedded))
		if err != nil {
			t.Fatal(err)
		}
		decoded, err := Decode(written.Files[1].Content, nil)
		if err != nil || !diff.Compare("T", original, decoded).IsEmpty() {
			t.Fatalf("%v reads back differently: %v", c.lengths, err)
		}
		if got := strings.Join(written.Remarks[:min(1, len(written.Remarks))], ""); got != c.want {
			t.Errorf("%v has the remarks %q, want %q", c.lengths, written.Remarks, c.want)
		}
	}
}

func TestDamagedArrangementsAreErrors(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	write := func(original *table.Table) string {
		return string(bytesUnder(t, original, table.Packed, table.Smallest).Files[0].Content)
	}
	folded := write(planting{[]int{1, 10, 10, 10}, onGrid(5, 2, 1), 2}.planted(random, typeOf(table.Uint64), -1))
	traded := write(plantings()[6].planted(random, typeOf(table.Uint32), -1))
	shared := write(dealt(listOf(10, typeOf(table.Uint8))))
	ordered := write(repeating(structOf(typeOf(table.Uint8), typeOf(table.String)), 6, 20, 12))
	for _, c := range []struct{ source, old, new, want string }{
		{folded, `mirror: \d`, "mirror: 9", "mirror line"},
		{folded, `mirror: \d`, "mirror: 0", "mirror line"},
		{folded, `mirror: \d`, "mirror: 1,1", "mirror line"},
		{folded, `mirror: \d`, "mirror: 1,2,3", "mirror line"},
		{folded, `5x2`, "0x0", "mirror line"},
		{folded, `5x2`, "65536x65536", "mirror line"},
		{folded, `5x2 0 1`, "5x2 0 4", "mirror line"},
		{folded, `5x2 0 1`, "5x2 1 0", "mirror line"},
		{folded, `5x2 0 1`, "5x2 0 1 2 3", ""},
		{folded, `(// mirror.*\n)`, "$1// trade: 1 2\n", "trade line"},
		{folded, `(// mirror.*\n)`, "$1$1", "mirror line"},
		{traded, `trade: .*`, "trade: 0 2", "trade line"},
		{traded, `trade: .*`, "trade: 2 1", "trade line"},
		{traded, `trade: .*`, "trade: 1 -2", "trade line"},
		{traded, `(// trade.*\n)`, "$1$1", "trade line"},
		{traded, `(input: in0 \w+) .*`, "$1 0..30000", "over the limit for its layout"},
		{ordered, `order: .*`, "order: 1:1440 1440:1", "order line"},
		{ordered, `order: .*`, "order: 1:720 1:2", "order line"},
		{ordered, `order: .*`, "order: 1:2 2:9223372036854775807", "order line"},
		{ordered, `order: .*`, "order: 1:2 2:360", "order line"},
		{ordered, `order: .*`, "order: 1:", "order line"},
		{shared, `distinct: \d+`, "distinct: 0", "distinct line"},
		{shared, `distinct: \d+`, "distinct: 99999999", "distinct line"},
		{shared, `(column: row count=\d+ (keep=\d+ )?width=\d+)`, "$1 base=900", "an entry has answer"},
	} {
		damaged := regexp.MustCompile(c.old).ReplaceAllString(c.source, c.new)
		if _, err := Decode([]byte(damaged), nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: got %v, want %q", c.new, c.old, err, c.want)
		}
	}
}
