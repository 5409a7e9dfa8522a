package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// A grid is a random table over three inputs, whose answers are lists of numbers with a label among them.
type grid struct {
	keys    [][3]int64
	isKeyed bool
	width   int
}

const (
	illegal = -1000
	inputs  = "abc"
)

func newGrid(random *rand.Rand) grid {
	g := grid{isKeyed: random.IntN(2) == 0, width: 1 + 3*random.IntN(2)}
	first, lengths := random.Int64N(9)-4, [3]int64{2 + random.Int64N(3), 1 + random.Int64N(30), 2 + random.Int64N(12)}
	for n := range lengths[0] * lengths[1] * lengths[2] {
		key := [3]int64{n / lengths[2] / lengths[1], first + n/lengths[2]%lengths[1], n % lengths[2]}
		if !g.isKeyed || n == 0 || random.IntN(5) > 0 {
			g.keys = append(g.keys, key)
		}
	}
	return g
}

// table leaves out the keys that lacks picks, unless it is over ranges.
func (g grid) table(answer func(at [4]int64) int64, lacks func(at [4]int64) bool) *table.Table {
	name := &table.Name{Ident: "Moves", Constants: []table.Constant{{Name: "Illegal", Word: 1<<64 + illegal}}}
	list := &table.Type{Kind: table.Array, Len: g.width, Elem: &table.Type{Kind: table.Int32, Name: name}}
	t := &table.Table{Schema: table.Schema{Name: "T", Answer: list}}
	answers := table.NewBuilder(list)
	var keys [3]table.Words
	for n, key := range g.keys {
		if g.isKeyed && n > 0 && lacks([4]int64{key[0], key[1], key[2]}) {
			continue
		}
		for i := range key {
			keys[i] = append(keys[i], uint64(key[i]))
		}
		for index := range int64(g.width) {
			answers.Elem.Words.Append(uint64(answer([4]int64{key[0], key[1], key[2], index})))
		}
	}
	var box table.Box
	var listed []*table.Values
	for i, letter := range inputs {
		t.Inputs = append(t.Inputs, table.Input{Name: string(letter), Type: &table.Type{Kind: table.Int64}})
		box = append(box, table.Extremes(keys[i], table.Int64))
		listed = append(listed, &table.Values{Type: t.Inputs[i].Type, Words: keys[i]})
	}
	t.Answers, t.Domain = answers.Values(), box
	if g.isKeyed {
		t.Domain = table.SortedKeys(listed, len(keys[0]))
	}
	return t
}

// A plainKind is what the JSON has of one.
type plainKind struct {
	count  int
	step   int64
	at     map[string]bool // the entries with that step
	values [4]map[int64]int
}

var axisNames = []string{"a", "b", "c", "index"}

func plainKinds(t *testing.T, d *diff.Comparison) map[string]*plainKind {
	t.Helper()
	type entry struct {
		Inputs   struct{ A, B, C int64 }
		Old, New []int64
	}
	var parsed struct {
		Tables []struct{ Changed, Added, Removed []entry }
	}
	text := printed(func(w *bufio.Writer) { DiffJSON(w, []*diff.Comparison{d}) })
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		t.Fatal(err)
	}
	kinds := map[string]*plainKind{}
	add := func(verb string, e entry, index int, step int64) {
		if kinds[verb] == nil {
			kinds[verb] = &plainKind{at: map[string]bool{}, values: [4]map[int64]int{{}, {}, {}, {}}}
		}
		k := kinds[verb]
		k.count++
		for axis, value := range []int64{e.Inputs.A, e.Inputs.B, e.Inputs.C, int64(index)} {
			k.values[axis][value]++
		}
		if step > k.step {
			k.step = step
			clear(k.at)
		}
		if step == k.step {
			k.at[fmt.Sprintf("T(a=%d, b=%d, c=%d)", e.Inputs.A, e.Inputs.B, e.Inputs.C)] = true
		}
	}
	for _, e := range parsed.Tables[0].Added {
		add("added", e, 0, 0)
	}
	for _, e := range parsed.Tables[0].Removed {
		add("removed", e, 0, 0)
	}
	for _, e := range parsed.Tables[0].Changed {
		for i, old := range e.Old {
			switch current := e.New[i]; {
			case old == current:
			case current == illegal:
				add("became Illegal", e, i, 0)
			case old == illegal:
				add("ceased to be Illegal", e, i, 0)
			case current > old:
				add("rose", e, i, current-old)
			default:
				add("fell", e, i, old-current)
			}
		}
	}
	return kinds
}

var (
	kindText = regexp.MustCompile(`(?m)^ +([\d,]+) (added|removed|rose|fell|became Illegal|ceased to be Illegal)` +
		`(?:, all with (.*?)|, \d+% with \S+?)?(?:, |\n +)(?:by (?:up to )?([\d,]+), at|at|first) (T\(.*\))`)
	runText = regexp.MustCompile(`(-?\d+)(?:\.\.(-?\d+))?`)
)

func numberIn(text string) int64 {
	n, _ := strconv.ParseInt(strings.ReplaceAll(text, ",", ""), 10, 64)
	return n
}

// valuesAlong returns those that a table has of an input, or of the index.
func valuesAlong(t *table.Table, axis int) map[int64]bool {
	values := map[int64]bool{}
	for entry := range t.Entries() {
		for index := range t.Answer.Len {
			values[int64(append(t.Domain.Key(entry, nil), table.Scalar{Word: uint64(index)})[axis].Word)] = true
		}
	}
	return values
}

// checkBounds compares what follows "all with" with the values that a kind has. It returns the number of the bounds.
func checkBounds(t *testing.T, text string, k *plainKind, side *table.Table, axes int) (bounds int) {
	t.Helper()
	for axis, name := range axisNames[:axes] {
		all, kept := valuesAlong(side, axis), k.values[axis]
		said := regexp.MustCompile(`(?:^|; )` + name + `(=| in )([^;]*)`).FindStringSubmatch(text)
		if said == nil {
			if k.count > 1 && 2*len(kept) <= len(all) && len(kept) <= 3 {
				t.Errorf("%q does not name %s, which keeps to %v", text, name, kept)
			}
			continue
		}
		bounds++
		if said[1] == " in " {
			if want := fmt.Sprintf("%d of its %d values", len(kept), len(all)); said[2] != want {
				t.Errorf("%q should have %s", text, want)
			}
			continue
		}
		covered := 0
		for value := range all {
			isIn := func(run []string) bool { return numberIn(run[1]) <= value && value <= numberIn(cmp.Or(run[2], run[1])) }
			if slices.ContainsFunc(runText.FindAllStringSubmatch(said[2], -1), isIn) {
				covered++
			} else if kept[value] > 0 {
				t.Errorf("%q leaves out %s=%d", text, name, value)
			}
		}
		if 2*covered > len(all) || covered > len(kept) && len(kept) <= 8 {
			t.Errorf("%q covers %d of the %d values of %s, for %v", text, covered, len(all), name, kept)
		}
	}
	return bounds
}

func TestKindsAgainstTheJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(36, 1))
	// somewhere picks some entries, often only those with a few values of an input.
	somewhere := func() func([4]int64) bool {
		axis, seed, percent := random.IntN(5), random.Uint64(), []uint64{2, 30, 100}[random.IntN(3)]
		return func(at [4]int64) bool {
			hash := table.Mix(seed, uint64(at[0]<<24+at[1]<<16+at[2]<<8+at[3])*0x9E3779B97F4A7C15)
			return hash>>40%100 < percent && (axis == 4 || table.Mix(seed, uint64(at[axis])<<40)>>40%3 == 0)
		}
	}
	bounds := 0
	for range 300 {
		g := newGrid(random)
		wasIllegal, isIllegal, rises, falls := somewhere(), somewhere(), somewhere(), somewhere()
		before := g.table(func(at [4]int64) int64 { return map[bool]int64{true: illegal}[wasIllegal(at)] }, somewhere())
		after := g.table(func(at [4]int64) int64 {
			switch {
			case isIllegal(at):
				return illegal
			case rises(at):
				return 1 + random.Int64N(5000)
			case falls(at):
				return -1 - random.Int64N(9)
			}
			return 0
		}, somewhere())
		d := diff.Compare("T", before, after)
		if d.IsEmpty() {
			continue
		}
		want := plainKinds(t, d)
		text := printed(func(w *bufio.Writer) { DiffText(w, []*diff.Comparison{d}, Detail{Limit: 50, Summary: true}) })
		for _, said := range kindText.FindAllStringSubmatch(text, -1) {
			verb, k := said[2], want[said[2]]
			if k == nil || int64(k.count) != numberIn(said[1]) || k.step != numberIn(said[4]) || !k.at[said[5]] {
				t.Fatalf("%q is wrong, for %+v", said[0], k)
			}
			side, axes := after, len(axisNames)
			if verb == "added" || verb == "removed" {
				axes = len(inputs)
			}
			if verb == "removed" {
				side = before
			}
			bounds += checkBounds(t, said[3], k, side, axes)
			delete(want, verb)
		}
		if len(want) > 0 || regexp.MustCompile(`.{121}`).MatchString(text) {
			t.Fatalf("this lacks %v, or has a long line:\n%s", slices.Collect(maps.Keys(want)), text)
		}
	}
	if bounds < 300 {
		t.Errorf("only %d bounds were compared", bounds)
	}
}
