package summary

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// awkward holds the words that answers of a kind are drawn from.
func awkward(kind table.Kind) []uint64 {
	if kind.IsFloat() {
		var words []uint64
		for _, x := range []float64{0, math.Copysign(0, -1), 1.5, -2, math.Inf(1), math.Inf(-1), math.NaN()} {
			if kind == table.Float32 {
				words = append(words, uint64(math.Float32bits(float32(x))))
			} else {
				words = append(words, math.Float64bits(x))
			}
		}
		return append(words, words[len(words)-1]+1) // another NaN
	}
	least, greatest := kind.Limits()
	return []uint64{least, greatest, least + 1, greatest - 1, 0, 1}
}

func drawType(random *rand.Rand, depth int) *table.Type {
	t := &table.Type{Kind: table.Kind(random.IntN(int(table.String) + 1))}
	if depth > 0 && random.IntN(3) > 0 {
		t.Kind = []table.Kind{table.Array, table.Slice, table.Struct}[random.IntN(3)]
	}
	switch {
	case t.Kind.IsList():
		t.Elem = drawType(random, depth-1)
		if t.Kind == table.Array {
			t.Len = random.IntN(3)
		}
	case t.Kind == table.Struct:
		for i := range random.IntN(4) {
			t.Fields = append(t.Fields, table.Field{Name: fmt.Sprint("F", i), Type: drawType(random, depth-1)})
		}
	case t.Kind.IsInteger() && random.IntN(2) == 0:
		t.Name = &table.Name{Ident: "Enum", Constants: []table.Constant{{Name: "Off"}, {Name: "On", Word: 1}}}
	}
	return t
}

// appendDrawn appends a value. With isVaried, its integers may be any.
func appendDrawn(b *table.Builder, random *rand.Rand, isVaried bool) {
	length := b.Type.Len
	switch kind := b.Type.Kind; {
	case kind.IsInteger() && isVaried:
		b.Words.Append(kind.Wrap(random.Uint64()))
	case kind.IsWord():
		words := awkward(kind)
		b.Words.Append(words[random.IntN(len(words))])
	case kind == table.String:
		b.AppendText([]byte("ab"[random.IntN(3):]))
	case kind == table.Slice:
		length = random.IntN(3)
		b.AppendSlice(length, length == 0 && random.IntN(2) == 0)
	}
	for range length {
		appendDrawn(b.Elem, random, isVaried)
	}
	for _, field := range b.Fields {
		appendDrawn(field, random, isVaried)
	}
}

// drawTable gives two in three inputs the same answer in every version.
func drawTable(random *rand.Rand, answer *table.Type, size int, isVaried bool) *table.Table {
	inputs := table.Range{Kind: table.Int, Min: random.Uint64N(2), Max: uint64(size + random.IntN(2))}
	t := &table.Table{Schema: table.Schema{Name: "T", Answer: answer}, Domain: table.Box{inputs}}
	t.Inputs = []table.Input{{Name: "n", Type: &table.Type{Kind: table.Int}}}
	answers := table.NewBuilder(answer)
	for n := inputs.Min; n <= inputs.Max; n++ {
		if n%3 == 0 || size > diff.BatchSize {
			appendDrawn(answers, random, isVaried)
		} else {
			appendDrawn(answers, rand.New(rand.NewPCG(n, 0)), isVaried)
		}
	}
	t.Answers = answers.Values()
	return t
}

// A leaf is one value in an answer, or the length of a list.
type leaf struct {
	table.Value
	path, place string // without indexes, and with them
}

func leavesOf(v table.Value, path, place string) []leaf {
	var leaves []leaf
	if v.Kind() != table.Struct {
		leaves = append(leaves, leaf{v, path, place})
	}
	for i := 0; v.Kind().IsList() && i < v.Len(); i++ {
		leaves = append(leaves, leavesOf(v.Elem(i), path+"[]", fmt.Sprint(place, "[", i))...)
	}
	for i, field := range v.Type().Fields {
		leaves = append(leaves, leavesOf(v.Field(i), path+"."+field.Name, place+"."+field.Name)...)
	}
	return leaves
}

// exact is nil for a NaN.
func exact(v table.Value) *big.Float {
	switch {
	case !v.Kind().IsFloat():
		return new(big.Float).SetInt(v.Kind().Number(v.Word()))
	case math.IsNaN(v.Float()):
		return nil
	}
	return big.NewFloat(v.Float())
}

// plainStats spells what a plain count finds for one path.
func plainStats(t *table.Table, entries iter.Seq[int], path string) string {
	var least, greatest *Extreme
	counts := map[uint64]int{}
	values := map[uint64]table.Value{}
	hasPlain := false
	for entry := range t.Entries() {
		isPlain := func(l leaf) bool { return l.path == path && !isNamed(l.Value) }
		hasPlain = hasPlain || slices.ContainsFunc(leavesOf(t.At(entry), "", ""), isPlain)
	}
	for entry := range entries {
		for _, l := range leavesOf(t.At(entry), "", "") {
			if l.path != path {
				continue
			}
			counts[l.Word()]++
			if hasPlain && isNamed(l.Value) { // a label
				continue
			}
			values[l.Word()] = l.Value
			x := exact(l.Value)
			if x != nil && (least == nil || x.Cmp(exact(least.Value)) < 0) {
				least = &Extreme{l.Value, entry}
			}
			if x != nil && (greatest == nil || x.Cmp(exact(greatest.Value)) > 0) {
				greatest = &Extreme{l.Value, entry}
			}
		}
	}
	if len(counts) > MaxCounted {
		byValue := func(a, b uint64) int { return exact(values[a]).Cmp(exact(values[b])) }
		ascending := slices.SortedFunc(maps.Keys(values), byValue)
		for _, word := range ascending[AtEachEnd : len(ascending)-AtEachEnd] {
			delete(counts, word)
		}
	}
	return spellStats(least, greatest, counts)
}

func spellStats(least, greatest *Extreme, counts map[uint64]int) string {
	if least == nil {
		return fmt.Sprint(counts)
	}
	return fmt.Sprint(least.Word(), least.Entry, greatest.Word(), greatest.Entry, counts)
}

func checkStats(t *testing.T, f Field, entries iter.Seq[int]) {
	t.Helper()
	if f.Type.Kind == table.String {
		return
	}
	s := f.Stats()
	counts := map[uint64]int{}
	for _, c := range s.Counts {
		counts[c.Word()] = c.Times
	}
	if got, want := spellStats(s.Least, s.Greatest, counts), plainStats(f.Table, entries, f.Path); got != want {
		t.Fatalf("%s of %s:\ngot  %s\nwant %s", f.Path, f.Table.Answer, got, want)
	}
}

// plainMoves lists the entry of each value that changed, by its path and how it moved.
func plainMoves(before, after *table.Table) map[string][]int {
	moves := map[string][]int{}
	for entry := range after.Entries() {
		oldEntry, ok := before.Domain.Find(after.Domain.Key(entry, nil))
		if !ok {
			continue
		}
		olds := leavesOf(before.At(oldEntry), "", "")
		for _, l := range leavesOf(after.At(entry), "", "") {
			i := slices.IndexFunc(olds, func(old leaf) bool { return old.place == l.place })
			if i < 0 || l.Equal(olds[i].Value) || l.SameLength(olds[i].Value) {
				continue
			}
			move := "other"
			if l.Kind().IsWord() && (isNamed(l.Value) || isNamed(olds[i].Value)) {
				move = "named"
			} else if l.Kind().IsWord() && exact(l.Value) != nil && exact(olds[i].Value) != nil {
				move = []string{"fell", "other", "rose"}[1+exact(l.Value).Cmp(exact(olds[i].Value))]
			}
			moves[l.path+" "+move] = append(moves[l.path+" "+move], entry)
		}
	}
	return moves
}

func TestSummariesAgainstAPlainCount(t *testing.T) {
	random := rand.New(rand.NewPCG(27, 1))
	tallies := 0
	for round := range 400 {
		answer := drawType(random, round%4)
		size := []int{2, 30, 100, 100, diff.BatchSize + 50}[random.IntN(5)]
		isVaried := random.IntN(4) == 0
		before, after := drawTable(random, answer, size, isVaried), drawTable(random, answer, size, isVaried)
		some := slices.Values([]int{0, 1, size / 2})
		for _, f := range Fields(after, some) {
			checkStats(t, f, some)
		}
		d := diff.Compare("T", before, after)
		if d.IsEmpty() {
			continue
		}
		want := plainMoves(before, after)
		for _, c := range Changes(d) {
			if !c.IsList() {
				checkStats(t, *c.Old, before.Entries())
				checkStats(t, *c.New, after.Entries())
			}
			got := map[string]int{}
			for _, k := range c.Kinds {
				move := cmp.Or(map[Class]string{Rose: "rose", Fell: "fell", Other: "other", Resized: "other"}[k.Class], "named")
				if k.Class == Other && k.New.Kind().IsInteger() { // the rarer of those with names
					move = "named"
				}
				got[move] += k.Count
				if !slices.Contains(want[c.Path+" "+move], k.Entry) {
					t.Fatalf("%s of %s: entry %d is no example of %s", c.Path, answer, k.Entry, move)
				}
			}
			for move, count := range got {
				if entries := want[c.Path+" "+move]; count != len(entries) {
					t.Fatalf("%s of %s: %d %s, want %d", c.Path, answer, count, move, len(entries))
				}
				delete(want, c.Path+" "+move)
				tallies++
			}
		}
		if len(want) > 0 {
			t.Fatalf("%s: the summary lacks %v", answer, slices.Collect(maps.Keys(want)))
		}
	}
	if tallies < 500 {
		t.Errorf("only %d tallies were compared", tallies)
	}
}

func TestRowsHaveEachVersionsOwnCount(t *testing.T) {
	statsOf := func(words ...uint64) *Stats {
		answers := table.NewBuilder(&table.Type{Kind: table.Uint8})
		for _, word := range words {
			answers.Words.Append(word)
		}
		domain := table.Box{{Kind: table.Int, Max: uint64(len(words) - 1)}}
		return Fields(&table.Table{Domain: domain, Answers: answers.Values()}, nil)[0].Stats()
	}
	var got []string
	for _, row := range Rows(statsOf(1, 1, 1, 2, 5), statsOf(1, 2, 2, 2, 2, 3)) {
		got = append(got, fmt.Sprint(row.Label, ": ", row.Old, " to ", row.New))
	}
	if want := []string{"1: 3 to 1", "2: 1 to 4", "3: 0 to 1", "5: 1 to 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// BenchmarkCounter shows what the hash table of its own gains over a map.
func BenchmarkCounter(b *testing.B) {
	words := make([]uint64, 1<<20)
	for n := range words {
		words[n] = table.Mix(0, uint64(n)) % 40
	}
	b.Run("own", func(b *testing.B) {
		for b.Loop() {
			c := counter{kind: table.Uint8}
			c.add(batch{words: words})
		}
	})
	b.Run("map", func(b *testing.B) {
		for b.Loop() {
			times := map[uint64]int{}
			for _, word := range words {
				times[word]++
			}
		}
	})
}
