package format

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// overLeaves returns a table with a key for each list of leaves. seed gives an entry's answer.
func overLeaves(inputs []*table.Type, keys [][]uint64, answer *table.Type, seed func(entry int) uint64) *table.Table {
	var builders []*table.Builder
	for _, input := range inputs {
		builders = append(builders, table.NewBuilder(input))
	}
	for _, leaves := range keys {
		for _, b := range builders {
			leaves = b.AppendLeaves(leaves)
		}
	}
	var values []*table.Values
	for _, b := range builders {
		values = append(values, b.Values())
	}
	t := madeUp(table.NewKeys(values, len(keys)), answer, inputs...)
	answers := table.NewBuilder(answer)
	for entry := range t.Entries() {
		appendMadeUp(answers, seed(entry))
	}
	t.Answers = answers.Values()
	t.Status = table.BoolStatus
	return t
}

func randomInputs(random *rand.Rand) []*table.Type {
	kinds := []table.Kind{table.Bool, table.Int8, table.Uint8, table.Int16, table.Int32, table.Uint32, table.Int64, table.Uint64}
	leaf := func() *table.Type { return typeOf(kinds[random.IntN(len(kinds))]) }
	return [][]*table.Type{
		{leaf(), leaf(), leaf()},
		{listOf(5, leaf())},
		{structOf(listOf(2, structOf(leaf(), leaf())), leaf()), leaf()},
		{listOf(2, listOf(2, leaf())), leaf()},
	}[random.IntN(4)]
}

// randomKeys has percent in a hundred of the combinations of a few values for each leaf. Those are next to
// each other, anywhere in their type, or else far apart.
func randomKeys(random *rand.Rand, inputs []*table.Type, areApart bool, percent int) [][]uint64 {
	keys := [][]uint64{nil}
	for _, input := range inputs {
		for _, leaf := range input.Leaves() {
			kind := leaf.Type.Kind
			count := min(uint64(1<<min(kind.Bits(), 8)), uint64(1+random.IntN(3)), 3)
			if len(keys) < 100 && kind != table.Bool {
				count += 3
			}
			least, greatest := kind.Limits()
			first := []uint64{least, greatest - count + 1, 0}[random.IntN(3)]
			var longer [][]uint64
			for n := range count {
				value := first + n
				if areApart && kind != table.Bool {
					value = first + n<<(kind.Bits()-3)
				}
				for _, key := range keys {
					longer = append(longer, append(slices.Clip(key), kind.Wrap(value)))
				}
			}
			keys = longer
		}
	}
	return slices.DeleteFunc(keys, func([]uint64) bool { return random.IntN(100) >= percent })
}

var storeLine = regexp.MustCompile(`direct: \w+|layer: \d+ \d+ 1\n// answer|layer: \d+ \d+ \d+\n// answer`)

// storeOf names how a file has its keys.
func storeOf(written *Written) string {
	switch line := storeLine.FindString(string(written.Files[0].Content)); {
	case line == "":
		return "hash"
	case strings.HasPrefix(line, "direct"):
		return line
	case strings.Contains(line, " 1\n"):
		return "ranks"
	}
	return "ends"
}

func TestRandomKeysInEachStore(t *testing.T) {
	if cases(0, 0, 1) == 0 {
		t.Skip("it takes many sets to meet each store")
	}
	random := rand.New(rand.NewPCG(34, 1))
	answers := []*table.Type{typeOf(table.Int32), typeOf(table.String), structOf(typeOf(table.Int8), typeOf(table.String))}
	var shapes []shape
	met := map[string]int{}
	for i := range 60 {
		inputs := randomInputs(random)
		keys := randomKeys(random, inputs, i%2 == 0, []int{100, 100, 95, 60, 5}[i%5])
		if i < 4 {
			keys = keys[:i/2]
		}
		distinct := []int{1, 3, 3, 100_000}[random.IntN(4)]
		seed := func(entry int) uint64 { return uint64(entry % distinct) }
		original := overLeaves(inputs, keys, answers[random.IntN(len(answers))], seed)
		layout := []table.Layout{table.Packed, table.Embedded}[random.IntN(2)]
		least := bytesUnder(t, original, layout, table.Smallest)
		for _, goal := range []table.Optimize{table.Smallest, table.Balanced, table.Speed} {
			written := bytesUnder(t, original, layout, goal)
			if written.Bytes < least.Bytes {
				t.Errorf("set %d takes %d bytes for size, and %d for %s", i, least.Bytes, written.Bytes, goal)
			}
			kind := fmt.Sprint(storeOf(written), " for ", goal)
			met[kind]++
			if met[kind] <= 4 {
				copied := *original
				shapes = append(shapes, shape{&copied, layout, goal, ``})
			}
		}
	}
	for _, store := range []string{"hash", "direct: numbered", "direct: marked", "ranks", "ends"} {
		if met[store+" for size"] < 2 {
			t.Errorf("%s goes all but untested: %v", store, met)
		}
	}
	checkLookups(t, shapes, architectures()...)
}

// orders has each order of eight cells, which is enough for balanced to leave the hash.
func orders(answer func(entry int) uint64) *table.Table {
	keys := [][]uint64{nil}
	for cell := range uint64(8) {
		var longer [][]uint64
		for _, key := range keys {
			for at := range len(key) + 1 {
				longer = append(longer, slices.Insert(slices.Clone(key), at, cell))
			}
		}
		keys = longer
	}
	t := overLeaves([]*table.Type{listOf(8, typeOf(table.Uint8))}, keys, typeOf(table.Uint32), answer)
	answers := table.NewBuilder(t.Answer)
	for entry := range t.Entries() {
		answers.Words.Append(answer(entry))
	}
	t.Answers = answers.Values()
	return t
}

func TestDiagramsUnderTheOtherGoals(t *testing.T) {
	checkLookups(t, []shape{
		{orders(func(n int) uint64 { return noise(uint64(n)) % 600 }), table.Packed, table.Balanced, `answer count=40320 width=10\n`},
		{orders(func(n int) uint64 { return noise(uint64(n%4096)) % (1 << 19) }), table.Packed, table.Balanced, `width=19 block=`},
		{orders(func(n int) uint64 { return uint64(n % 2) }), table.Embedded, table.Speed, `layer: `},
	}, architectures()...)
}

// pairsOnBoard has two of 36 squares, with a board's symmetries, unless they touch.
func pairsOnBoard(distinct uint64) *table.Table {
	var keys [][]uint64
	var seeds []uint64
	for entry := range 36 * 36 {
		a, b := entry/36, entry%36
		if files, ranks := a%6-b%6, a/6-b/6; files*files+ranks*ranks > 2 {
			least := onGrid(6, 6, 1, 2, 3)([]int{0, a, b})
			keys = append(keys, []uint64{uint64(a), uint64(b)})
			seeds = append(seeds, noise(uint64(least[1]*36+least[2]))%distinct)
		}
	}
	octet := typeOf(table.Uint8)
	return overLeaves([]*table.Type{octet, octet}, keys, typeOf(table.Int64), func(entry int) uint64 { return seeds[entry] })
}

func TestKeysThatIndexAnArrayAreFolded(t *testing.T) {
	checkLookups(t, []shape{
		{pairsOnBoard(200), table.Packed, table.Smallest, `direct: numbered\n// mirror: `},
		{pairsOnBoard(1 << 20), table.Embedded, table.Smallest, `direct: marked\n// mirror: `},
	}, architectures()...)
}

// boardsOf has count boards, each with a length of cells and three bits in a cell.
func boardsOf(cells, count int) (keys [][]uint64) {
	for n := range uint64(count) {
		var key []uint64
		for cell := range cells {
			key = append(key, noise(n)>>(3*cell)&7)
		}
		keys = append(keys, key)
	}
	return keys
}

// Each width of a cell, in one word or in several, with eight cells read at once and some left over.
func TestCellsOfEachWidth(t *testing.T) {
	var shapes []shape
	for bits := range 7 {
		var keys [][]uint64
		for n := range uint64(200) {
			var key []uint64
			for cell := range uint64(19) {
				key = append(key, noise(n*19+cell)%(2<<bits))
			}
			keys = append(keys, key)
		}
		boards := overLeaves([]*table.Type{listOf(19, typeOf(table.Uint8))}, keys, typeOf(table.Int32), func(n int) uint64 { return uint64(n) })
		shapes = append(shapes, shape{boards, table.Packed, table.Balanced, `_gather\(`})
	}
	checkLookups(t, shapes, architectures()...)
}

func TestAStoreIsTheSameHoweverItsKeyIsSpelt(t *testing.T) {
	octet := typeOf(table.Uint8)
	zero := func(int) uint64 { return 0 }
	for _, goal := range []table.Optimize{table.Balanced, table.Speed, table.Smallest} {
		for _, count := range []int{3000, 40_000}[:cases(1, 1, 2)] {
			keys := boardsOf(8, count)
			whole := bytesUnder(t, overLeaves([]*table.Type{listOf(8, octet)}, keys, octet, zero), table.Embedded, goal)
			parts := bytesUnder(t, overLeaves(slices.Repeat([]*table.Type{octet}, 8), keys, octet, zero), table.Embedded, goal)
			if whole.Bytes != parts.Bytes {
				t.Errorf("%d boards take %d bytes whole for %s, and %d in parts", count, whole.Bytes, goal, parts.Bytes)
			}
			if most := count * (24 + 6) / 8; goal == table.Smallest && parts.Bytes > most {
				t.Errorf("%d keys of 24 bits take %d bytes, want at most %d", count, parts.Bytes, most)
			}
		}
	}
}

// everyKey is a file whose diagram has all the keys whose first cell has a width of bits.
func everyKey(bits, cells int) string {
	text := fmt.Sprintf("%s\n//\n// format: 5\n// config: \"c\"\n// table: T\n// key: k [%d]uint64\n// slots: 1\n// leaves: 0..%d%s\n",
		"// Code generated by answertable. DO NOT EDIT.", cells, uint64(1)<<bits-1, strings.Repeat(" 0..0", cells-1))
	text += strings.Repeat("// layer: 1 2 1\n", bits) + "// answer: bool\n// layout: packed\n// column: answer count=1 width=1\n"
	data := "\npackage p\n\nconst _T_data0 = \"\\x00\"\n"
	for n := range bits {
		text += fmt.Sprintf("// column: edges%d count=2 width=1\n", n)
		data += fmt.Sprintf("const _T_data%d = \"\\x03\"\n", n+1)
	}
	return text + data
}

func TestTooManyKeysAreRefusedAtOnce(t *testing.T) {
	if all, err := Decode([]byte(everyKey(10, 1)), nil); err != nil || all.Domain.Len() != 1<<10 {
		t.Fatalf("ten bits should give every key: %v", err)
	}
	for _, source := range []string{everyKey(25, 1), everyKey(63, 1), everyKey(24, 3)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode([]byte(source), nil)
		runtime.ReadMemStats(&after)
		if bytes := after.TotalAlloc - before.TotalAlloc; err == nil || bytes > 1<<20 {
			t.Errorf("got %v after allocating %d bytes for\n%s", err, bytes, header.Of([]byte(source)))
		}
	}
}

func TestDamagedStoresAreErrors(t *testing.T) {
	marks := string(bytesUnder(t, pairsOnBoard(200), table.Packed, table.Smallest).Files[0].Content)
	for _, c := range []struct{ source, old, new, want string }{
		{everyKey(4, 1), `layer: 1 2 1\n// answer`, "layer: 1 2 0\n// answer", "layer line"},
		{everyKey(4, 1), `layer: 1 2 1\n// answer`, "layer: 2 2 1\n// answer", "layer line"},
		{everyKey(4, 1), `// layer: 1 2 1\n// answer`, "// answer", "layer line"},
		{everyKey(4, 1), `layer: 1 2 1`, "layer: 1 3 1", "layer line"},
		{everyKey(4, 1), `layer: 1 2 1`, "layer: 1 2 16777216", "layer line"},
		{everyKey(4, 1), `0\.\.15`, "0..14", "outside the ranges"},
		{everyKey(4, 1), `data2 = .*`, `data2 = "\x00"`, "diagram of keys is damaged"},
		{everyKey(4, 1), `edges1 count=2 width=1`, "edges1 count=2 width=1 base=2", "no answer"},
		{everyKey(4, 1), `edges1 count=2 width=1`, "edges1 count=2 width=1 base=1", "diagram of keys is damaged"},
		{everyKey(4, 1), `layout: packed`, "layout: rows", "layout line"},
		{marks, `direct: numbered`, "direct: marked", "slots line"},
		{marks, `direct: numbered`, "direct: other", "direct line"},
		{marks, `leaves: .*`, "leaves: 0..255 0..34", "line"},
		{strings.ReplaceAll(marks, "in0 uint8", "in0 uint64"), `leaves: \S+`, "leaves: 0..99999999999", "direct line"},
		{marks, `(column: mark count=\d+ (keep=\d+ )?width=\d+)`, "$1 base=90", "no answer"},
	} {
		damaged := regexp.MustCompile(c.old).ReplaceAllString(c.source, c.new)
		if _, err := Decode([]byte(damaged), nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: got %v, want %q", c.new, c.old, err, c.want)
		}
	}
}
