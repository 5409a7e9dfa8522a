package keyed_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/table"
)

// A set is a table that has a key wherever some Go loops reach a condition.
type set struct {
	inputs []*table.Builder
	count  int
	// probe looks up many keys as $, with want for whether the table has each.
	probe      string
	ignoreCase bool
}

// boards has cells that start at 0, below it and above it. A wider value would spill into the
// bits of the cell before it.
func boards() set {
	board := table.NewBuilder(&table.Type{Kind: table.Array, Len: 3, Elem: &table.Type{Kind: table.Int8}})
	count := 0
	for a := range uint64(4) {
		for b := range uint64(4) {
			board.AppendLeaves([]uint64{a - 2, b, 5 + (a+b)%2})
			count++
		}
	}
	return set{inputs: []*table.Builder{board}, count: count, probe: `
		for i := 0; i < 1<<15; i++ {
			a, b, c := int8(i&31-16), int8(i>>5&31-16), int8(i>>10-16)
			want := a >= -2 && a < 2 && b >= 0 && b < 4 && c == 5+(a+2+b)%2
			_, got := $([3]int8{a, b, c})
			compare(got, want, a, b, c)
		}`}
}

// phrases has two strings of every class of length, with an integer between them.
func phrases(ignoreCase bool) set {
	text := &table.Type{Kind: table.String}
	inputs := []*table.Builder{table.NewBuilder(text), table.NewBuilder(&table.Type{Kind: table.Int}), table.NewBuilder(text)}
	const count = 40
	for n := range count {
		inputs[0].AppendText([]byte(strings.Repeat("a", n)))
		inputs[1].Words.Append(uint64(n % 3))
		inputs[2].AppendText([]byte(strings.Repeat("b", count-1-n)))
	}
	return set{inputs: inputs, count: count, ignoreCase: ignoreCase, probe: fmt.Sprintf(`
		for i := 0; i < 42*42*3; i++ {
			n, m, k := i%%42, i/42%%42, i/42/42
			a, b := strings.Repeat("a", n), strings.Repeat("b", m)
			want := n+m == 39 && k == n%%3
			_, got := $(a, k, b)
			compare(got, want, a, k, b)
			_, got = $(strings.ToUpper(a), k, strings.ToUpper(b))
			compare(got, want && %t, a, k, b, "in capitals")
			for at := 0; want && at < n+m; at++ {
				both := []byte(a + b)
				both[at] = 'c'
				_, got = $(string(both[:n]), k, string(both[n:]))
				compare(got, false, string(both))
			}
		}`, ignoreCase)}
}

func (s set) table(name string) *table.Table {
	t := &table.Table{Schema: table.Schema{Name: name, Status: table.BoolStatus, IgnoreCase: s.ignoreCase}}
	var keys []*table.Values
	for i, b := range s.inputs {
		t.Inputs = append(t.Inputs, table.Input{Name: fmt.Sprint("in", i), Type: b.Type})
		keys = append(keys, b.Values())
	}
	t.Domain = table.NewKeys(keys, s.count)
	t.Answer = &table.Type{Kind: table.Uint8}
	answers := table.NewBuilder(t.Answer)
	for entry := range s.count {
		answers.Words.Append(uint64(entry))
	}
	t.Answers = answers.Values()
	return t
}

const probesMain = `package main

import (
	"fmt"
	"strings"
)

var found int

func compare(got, want bool, key ...any) {
	if got != want {
		fmt.Println(key, "is found:", got)
	}
	if got {
		found++
	}
}

func main() {
	%s
	fmt.Print(found)
}`

func TestOnlyItsOwnKeysAreFound(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the compiler")
	}
	program := fstest.MapFS{"go.mod": {Data: []byte("module m\n\ngo 1.21\n")}}
	var probes []string
	for _, layout := range []table.Layout{table.Rows, table.Packed} {
		for _, s := range []set{boards(), phrases(false), phrases(true)} {
			keyed := s.table(fmt.Sprint("T", len(probes)))
			api := table.API{Schema: keyed.Schema, Origin: table.FrozenMap, Outside: table.OutsideOK}
			written, err := format.Write(keyed, format.Options{API: api, Layout: layout, Package: "main", Language: "go1.21"})
			if err != nil {
				t.Fatal(err)
			}
			program[written.Files[0].Name] = &fstest.MapFile{Data: written.Files[0].Content}
			probes = append(probes, strings.ReplaceAll(s.probe, "$", keyed.Name))
		}
	}
	program["main.go"] = &fstest.MapFile{Data: fmt.Appendf(nil, probesMain, strings.Join(probes, "\n"))}
	cmd := exec.Command("go", "run", "-trimpath", ".")
	cmd.Dir = t.TempDir()
	if err := os.CopyFS(cmd.Dir, program); err != nil {
		t.Fatal(err)
	}
	output, err := cmd.CombinedOutput()
	if want := fmt.Sprint(2 * (16 + 40 + 2*40)); err != nil || string(output) != want {
		t.Errorf("%v; want %s keys found and no more said:\n%.2000s", err, want, output)
	}
}
