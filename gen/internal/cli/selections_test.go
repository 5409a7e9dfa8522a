package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/table"
)

// command runs answertable in this process.
func command(args ...string) (stdout, stderr string) {
	var out, errs strings.Builder
	Main(args, &out, &errs)
	return out.String(), errs.String()
}

func enum(name string, isFlags bool, constants ...string) *table.Type {
	t := &table.Type{Kind: table.Uint8, Name: &table.Name{Ident: name, IsFlags: isFlags}}
	for i, constant := range constants {
		word := uint64(i)
		if isFlags {
			word = 1 << i
		}
		t.Name.Constants = append(t.Name.Constants, table.Constant{Name: constant, Word: word, Guarded: true})
	}
	return t
}

func array(length int, elem *table.Type) *table.Type {
	return &table.Type{Kind: table.Array, Len: length, Elem: elem}
}

// kindsOfKey has the inputs of a table for each kind. With renumbered, two constants trade numbers.
func kindsOfKey(renumbered bool) [][]*table.Type {
	cell := enum("Cell", false, "Empty", "X", "O")
	if renumbered {
		cell = enum("Cell", false, "Empty", "O", "X")
	}
	colour := enum("Colour", false, "NonEmpty", "Red", "Rose", "None")
	octet, flag, text := table.Predeclared("uint8"), table.Predeclared("bool"), table.Predeclared("string")
	position := &table.Type{Kind: table.Struct, Fields: []table.Field{
		{Name: "Cells", Type: array(9, cell)}, {Name: "Turn", Type: cell}, {Name: "Last", Type: array(2, table.Predeclared("rune"))},
	}}
	return [][]*table.Type{
		{table.Predeclared("int64"), flag},
		{table.Predeclared("rune"), table.Predeclared("uint16")},
		{enum("Access", true, "Read", "Write", "Run"), cell},
		{text},
		{text, octet, text},
		{array(9, cell)},
		{array(2, array(3, colour)), flag},
		{array(6, flag)},
		{array(4, octet), octet},
		{position},
	}
}

var awkwardTexts = []string{
	"", "*", "a b", "a, in1=2", `"`, "x=y", "answer=7", "1..2", "./...", "-v", "or", "\xff\n", "é…", strings.Repeat("long", 99),
}

// appendRandom adds a value that is often zero, so that boards have empty rows.
func appendRandom(random *rand.Rand, b *table.Builder) {
	switch kind := b.Type.Kind; {
	case kind == table.String:
		b.AppendText([]byte(awkwardTexts[random.IntN(len(awkwardTexts))]))
	case b.Type.IsWhole():
		for range b.Type.Len {
			appendRandom(random, b.Elem)
		}
		for _, field := range b.Fields {
			appendRandom(random, field)
		}
	case b.Type.Constants() != nil || kind == table.Uint8:
		b.Words.Append(uint64(random.IntN(2) * random.IntN(4)))
	default:
		b.Words.Append(kind.Wrap([]uint64{0, 1, ',', 0xE9, 1<<64 - 5, 1 << 63}[random.IntN(6)]))
	}
}

// writeVersion writes a table of random keys, and returns its directory. Each has an answer of its own, which
// is larger where isRaised holds for the last value in the key.
func writeVersion(t *testing.T, inputs []*table.Type, seed uint64, isRaised func(last uint64) bool) string {
	t.Helper()
	const keys = 20
	random := rand.New(rand.NewPCG(seed, 39))
	written := &table.Table{Schema: table.Schema{Name: "T", Answer: table.Predeclared("int32"), Hex: seed%2 == 1}}
	var values []*table.Values
	for i, input := range inputs {
		written.Inputs = append(written.Inputs, table.Input{Name: fmt.Sprint("in", i), Type: input})
		b := table.NewBuilder(input)
		for range keys {
			appendRandom(random, b)
		}
		values = append(values, b.Values())
	}
	written.Domain = table.NewKeys(values, keys)
	answers := table.NewBuilder(written.Answer)
	for entry := range written.Entries() {
		answer := uint64(entry)
		if isRaised(lastLeaf(written, entry)) {
			answer += 1000
		}
		answers.Words.Append(answer)
	}
	written.Answers = answers.Values()

	api := table.API{Schema: written.Schema, Origin: table.FrozenMap, Outside: table.OutsideZero}
	files, err := format.Write(written, format.Options{
		API: api, Layout: table.Rows, Code: table.Name{Ident: "f"}, Language: "go1.21", Package: "p", Config: "c.toml",
	})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "t_gen.go"), files.Files[0].Content, 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

func lastLeaf(t *table.Table, entry int) uint64 {
	last := t.Domain.Listed()[len(t.Inputs)-1].At(entry)
	if last.Kind() == table.String {
		return uint64(last.Len())
	}
	leaves := last.AppendLeaves(nil)
	return leaves[len(leaves)-1]
}

func never(uint64) bool  { return false }
func always(uint64) bool { return true }

var (
	shownEntry  = regexp.MustCompile(`(?m)^T\((.*)\) = \d+$`)
	changedLine = regexp.MustCompile(`(?m)^  T\((.*?)\)?: (\d+ -> \d+|added \d+|removed \d+)$`)
	summedUp    = regexp.MustCompile(`(?m)^  (\d+) (rose|added|removed), all with (.*?)(, (by|first) .*)?$`)
)

// typings has the inputs in one argument, and as a shell splits them if it can.
func typings(inputs string) [][]string {
	if strings.ContainsAny(inputs, `"([{`) {
		return [][]string{{inputs}}
	}
	return [][]string{{inputs}, strings.Fields(inputs)}
}

func TestPrintedInputsSelectTheirEntry(t *testing.T) {
	for kind, inputs := range kindsOfKey(false) {
		for seed := range uint64(3) {
			old := writeVersion(t, inputs, seed, never)
			current := writeVersion(t, kindsOfKey(seed == 2)[kind], max(seed, 1), always) // the first has other keys
			file := filepath.Join(old, "t_gen.go")

			shown, _ := command("show", file)
			for _, line := range mustMatch(t, shownEntry, shown) {
				for _, args := range typings(line[1]) {
					if got, problem := command(append([]string{"show", file}, args...)...); got != line[0]+"\n" {
						t.Errorf("show %q gives %q%s, want %q", args, got, problem, line[0])
					}
				}
			}

			for _, limit := range []string{"--limit=0", "--limit=99"} {
				report, _ := command("diff", old, current, limit)
				for _, line := range mustMatch(t, changedLine, report) {
					for _, args := range typings(line[1]) {
						got, problem := command(append([]string{"diff", old, current, limit, "T"}, args...)...)
						selected := changedLine.FindAllString(got, -1)
						isCut := strings.HasSuffix(line[1], "…")
						if !slices.Contains(selected, line[0]) || len(selected) > 1 && !isCut {
							t.Errorf("diff %q gives %q%s, want %q", args, got, problem, line[0])
						}
					}
				}
			}
		}
	}
}

func TestPrintedBoundsSelectTheirKind(t *testing.T) {
	bounds := 0
	for _, inputs := range kindsOfKey(false) {
		for seed := range uint64(4) {
			old := writeVersion(t, inputs, seed, never)
			current := writeVersion(t, inputs, seed, func(last uint64) bool { return last == seed%2 })
			bounds += checkBounds(t, old, current)
		}
	}
	if bounds < 20 {
		t.Errorf("only %d summaries said where a change lies", bounds)
	}
}

// checkBounds types back where a summary says that each kind of change lies, which must select all of that kind.
func checkBounds(t *testing.T, old, current string) (count int) {
	t.Helper()
	summary, _ := command("diff", old, current, "--summary")
	for _, line := range summedUp.FindAllStringSubmatch(summary, -1) {
		count++
		for _, args := range typings(line[3]) {
			got, problem := command(append([]string{"diff", old, current, "--summary", "T"}, args...)...)
			if !strings.Contains(got, "\n  "+line[1]+" "+line[2]) {
				t.Errorf("diff %q gives %q%s, want all of %q", args, got, problem, line[0])
			}
		}
	}
	return count
}

// mustMatch returns the first and the last of a report's lines, or in full all of them.
func mustMatch(t *testing.T, pattern *regexp.Regexp, report string) [][]string {
	t.Helper()
	lines := pattern.FindAllStringSubmatch(report, -1)
	if len(lines) < 5 {
		t.Fatalf("the report has too few entries:\n%s", report)
	}
	if os.Getenv("FULL") == "" {
		return append(lines[:2], lines[len(lines)-2:]...)
	}
	return lines
}
