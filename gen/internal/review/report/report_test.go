package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// tabulate makes a table of words over a box, whose inputs are a, b and c.
func tabulate(box table.Box, kind table.Kind, word func(key table.Key) uint64) *table.Table {
	t := &table.Table{Schema: table.Schema{Name: "T", Answer: &table.Type{Kind: kind}}, Domain: box}
	for i, r := range box {
		t.Inputs = append(t.Inputs, table.Input{Name: "abc"[i : i+1], Type: &table.Type{Kind: r.Kind}})
	}
	answers := table.NewBuilder(t.Answer)
	var key table.Key
	for entry := range t.Entries() {
		key = box.Key(entry, key)
		answers.Words.Append(word(key))
	}
	t.Answers = answers.Values()
	return t
}

func printed(report func(w *bufio.Writer)) string {
	var text strings.Builder
	w := bufio.NewWriter(&text)
	report(w)
	_ = w.Flush() // a builder cannot fail
	return text.String()
}

func differences(before, after *table.Table) []*diff.Comparison {
	return slices.DeleteFunc([]*diff.Comparison{diff.Compare("T", before, after)}, (*diff.Comparison).IsEmpty)
}

func TestAnIntervalAndARuneAreTwoLines(t *testing.T) {
	width := func(edited bool) *table.Table {
		width := tabulate(table.Box{{Kind: table.Int32, Max: 0x10FFFF}, {Kind: table.Bool, Max: 1}}, table.Uint8, func(key table.Key) uint64 {
			if r := key[0].Word; edited && (0x323B0 <= r && r <= 0x3FFFD || r == 0xE0001 && key[1].Word == 1) {
				return 1
			}
			return 2
		})
		width.Inputs[0].Type = table.Predeclared("rune")
		return width
	}
	want := "T: 112,797 changed, 0 added, 0 removed\n  T(a=U+323B0..U+3FFFD, b=*): 2 -> 1\n  T(a=U+E0001, b=true): 2 -> 1\n"
	if got := printed(func(w *bufio.Writer) {
		DiffText(w, differences(width(false), width(true)), Detail{Limit: DefaultLimit})
	}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestMergedLinesExpandToTheEntries(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 1))
	linePattern := regexp.MustCompile(`(?m)^  T\((.*)\): (.*)$`)
	merged := 0
	for range 300 {
		arity := 1 + random.IntN(3)
		version := func() *table.Table {
			box, odds := make(table.Box, arity), 2+random.IntN(20)
			for i := range box {
				box[i] = table.Range{Kind: table.Int, Min: uint64(random.IntN(2) - 1), Max: uint64(2 + random.IntN(3))}
			}
			usual := random.Uint64N(3)
			return tabulate(box, table.Int, func(table.Key) uint64 { return usual + uint64(1/(1+random.IntN(odds))) })
		}
		before, after := version(), version()
		diffs := differences(before, after)
		var report struct {
			Tables []struct {
				Changed, Added, Removed []struct {
					Inputs   map[string]int
					Old, New *int
				}
			}
		}
		if err := json.Unmarshal([]byte(printed(func(w *bufio.Writer) { DiffJSON(w, diffs) })), &report); err != nil {
			t.Fatal(err)
		}
		want, got := map[string]string{}, map[string]string{}
		for _, d := range report.Tables {
			for _, e := range d.Changed {
				want[fmt.Sprint(e.Inputs)] = fmt.Sprint(*e.Old, " -> ", *e.New)
			}
			for _, e := range d.Added {
				want[fmt.Sprint(e.Inputs)] = fmt.Sprint("added ", *e.New)
			}
			for _, e := range d.Removed {
				want[fmt.Sprint(e.Inputs)] = fmt.Sprint("removed ", *e.Old)
			}
		}
		lines := linePattern.FindAllStringSubmatch(printed(func(w *bufio.Writer) { DiffText(w, diffs, Detail{}) }), -1)
		for _, line := range lines {
			domain := after.Domain
			if strings.HasPrefix(line[2], "removed") {
				domain = before.Domain
			}
			for _, inputs := range expand(strings.Split(line[1], ", "), domain) {
				got[fmt.Sprint(inputs)] += line[2]
			}
		}
		if merged += len(want) - len(lines); !maps.Equal(got, want) {
			t.Fatalf("the lines %v expand to\n%v, want\n%v", lines, got, want)
		}
	}
	if merged < 1000 {
		t.Errorf("only %d entries were merged", merged)
	}
}

func expand(inputs []string, domain table.Domain) (all []map[string]int) {
	if len(inputs) == 0 {
		return []map[string]int{{}}
	}
	last := len(inputs) - 1
	name, span, _ := strings.Cut(inputs[last], "=")
	if r := domain.Range(last); span == "*" {
		span = r.String()
	}
	ends := strings.Split(span, "..")
	from, _ := strconv.Atoi(ends[0])
	to, _ := strconv.Atoi(ends[len(ends)-1])
	for value := from; value <= to; value++ {
		for _, key := range expand(inputs[:last], domain) {
			key[name], all = value, append(all, key)
		}
	}
	return all
}

// texts makes a table of strings.
func texts(name string, answers ...string) *table.Table {
	t := tabulate(table.Box{{Kind: table.Int, Max: uint64(len(answers) - 1)}}, table.Bool, func(table.Key) uint64 { return 0 })
	t.Name, t.Answer = name, &table.Type{Kind: table.String}
	column := table.NewBuilder(t.Answer)
	for _, answer := range answers {
		column.AppendText([]byte(answer))
	}
	t.Answers = column.Values()
	return t
}

func TestMarkdownFitsAComment(t *testing.T) {
	for tables, wantEnd := range map[int]string{1: "more entries\n", 40: "more entries\n", 900: "more tables\n"} {
		var long []string
		for i := range 60 {
			long = append(long, fmt.Sprint(i, strings.Repeat("|", 2000)))
		}
		after := map[string]*table.Table{}
		for i := range tables {
			after[fmt.Sprint("T", i)] = texts("T", long...)
		}
		if got := printed(func(w *bufio.Writer) { DiffMarkdown(w, diff.Sets(nil, after), Detail{Limit: DefaultLimit}) }); len(got) >= 60_000 || !strings.HasSuffix(got, wantEnd) {
			t.Errorf("%d tables take %d bytes, and end in %q", tables, len(got), got[len(got)-40:])
		}
	}
}

func TestLongAnswersShowWhereTheyDiffer(t *testing.T) {
	long := strings.Repeat("é", 5000)
	got := printed(func(w *bufio.Writer) {
		DiffText(w, differences(texts("T", long+"old"+long), texts("T", long+"new"+long)), Detail{Limit: 1})
	})
	if !regexp.MustCompile(`: …é+oldé+… -> …é+newé+…\n$`).MatchString(got) || len(got) > 1200 {
		t.Errorf("got %s", got)
	}
}

func TestMarkupStaysTextInHTML(t *testing.T) {
	const markup = `</pre><script>alert("x")</script>`
	numbers := func(word uint64) *table.Table {
		t := tabulate(table.Box{{Kind: table.Int, Max: 3}}, table.Int, func(table.Key) uint64 { return word })
		t.Inputs[0].Name = "<script>"
		t.Answer.Name = &table.Name{Ident: markup, Constants: []table.Constant{{Name: "<script>", Word: 1}}}
		return t
	}
	diffs := append(differences(texts("T", "a"), texts(markup, markup)), differences(numbers(0), numbers(1))...)
	diffs[0].Dir = markup
	page := printed(func(w *bufio.Writer) {
		DiffHTML(w, diffs, Detail{Limit: DefaultLimit})
		ShowHTML(w, diffs[0].New, diffs[0].New.Entries(), false)
		ShowHTML(w, diffs[1].New, diffs[1].New.Entries(), false)
	})
	if strings.Contains(page, "<script") || !strings.Contains(page, `>&lt;script&gt;</text>`) || strings.Contains(page, "http:") {
		t.Errorf("got %s", page)
	}
}

func TestOddNumbersAreDrawn(t *testing.T) {
	for _, values := range [][]float64{{math.NaN(), math.Inf(1), math.Inf(-1)}, {7, 7, 7}, {-math.MaxFloat64, math.NaN(), math.MaxFloat64}} {
		for _, box := range []table.Box{{{Kind: table.Int, Max: 2}}, {{Kind: table.Int, Max: 2}, {Kind: table.Bool, Max: 1}}} {
			floats := tabulate(box, table.Float64, func(key table.Key) uint64 { return math.Float64bits(values[key[0].Word]) })
			page := printed(func(w *bufio.Writer) { ShowHTML(w, floats, floats.Entries(), false) })
			if regexp.MustCompile(`="[^"]*(NaN|Inf|\d{9})[^"]*"`).MatchString(regexp.MustCompile(`href="[^"]*"`).ReplaceAllString(page, "")) ||
				!strings.Contains(page, fmt.Sprintf(">%v</text>", values[1]/values[1]*values[0])) {
				t.Errorf("%v: got %s", values, page)
			}
		}
	}
}

func TestALargePageShowsOneChange(t *testing.T) {
	t.Parallel()
	for _, box := range []table.Box{{{Kind: table.Int, Max: 1<<24 - 1}}, {{Kind: table.Int, Max: 4095}, {Kind: table.Int, Max: 4095}}} {
		if os.Getenv("FULL") == "" {
			box[0].Max /= 64
		}
		before := tabulate(box, table.Uint8, func(key table.Key) uint64 { return (key[0].Word*31 ^ key[len(key)-1].Word*0x9E3779B9) >> 5 })
		after, words := *before, *before.Answers.Words.(*table.Ints)
		words.Data = append([]byte{}, words.Data...)
		words.Data[77_777]++
		after.Answers = &table.Values{Type: before.Answer, Words: &words}
		page := printed(func(w *bufio.Writer) { DiffHTML(w, differences(before, &after), Detail{Limit: DefaultLimit}) })
		if len(page) > 2<<20 || !strings.Contains(page, `class="mark"`) || !strings.Contains(page, before.Call(77_777)) {
			t.Errorf("the page has %d bytes:\n%.3000s", len(page), page)
		}
	}
}

func TestCSVColumnsAreDistinct(t *testing.T) {
	number := &table.Type{Kind: table.Int}
	schema := table.Schema{Inputs: []table.Input{{Name: "n", Type: number}, {Name: "answer", Type: number}}, Answer: number}
	got := fmt.Sprint(columnNames(schema))
	schema.Answer = &table.Type{Kind: table.Struct, Fields: []table.Field{{Name: "n", Type: number}, {Name: "m", Type: number}}}
	if got += fmt.Sprint(columnNames(schema)); got != "[n answer answer.value][n answer answer.n m]" {
		t.Error(got)
	}
}

// wide makes a table whose answer is a struct with a width of fields. Each has up to 60 values.
func wide(fields int, seed uint64) *table.Table {
	t := tabulate(table.Box{{Kind: table.Int, Max: 99}}, table.Bool, func(table.Key) uint64 { return 0 })
	t.Answer = &table.Type{Kind: table.Struct}
	for i := range fields {
		t.Answer.Fields = append(t.Answer.Fields, table.Field{Name: fmt.Sprint("Field", i), Type: &table.Type{Kind: table.Int}})
	}
	random := rand.New(rand.NewPCG(seed, 0))
	answers := table.NewBuilder(t.Answer)
	for _, field := range answers.Fields {
		for range t.Domain.Len() {
			field.Words.Append(random.Uint64N(60))
		}
	}
	t.Answers = answers.Values()
	return t
}

func TestASummaryIsShortWhateverTheTable(t *testing.T) {
	for tables, fields := range map[int]int{1: 3000, 30: 40} {
		diffs := slices.Repeat(differences(wide(fields, 1), wide(fields, 2)), tables)
		for _, detail := range []Detail{{Limit: DefaultLimit}, {Limit: DefaultLimit, Summary: true}} {
			markdown := printed(func(w *bufio.Writer) { DiffMarkdown(w, diffs, detail) })
			saysRest := regexp.MustCompile(`\.\.\. and [\d,]+ more (fields|lines of the summary)\n`+"```").FindAllString(markdown, -1)
			blocks := strings.Count(markdown, "```text")
			if len(markdown) >= 60_000 || len(saysRest) != blocks || blocks < tables || strings.Count(markdown, " rose, ") < tables {
				t.Errorf("%d tables of %d fields take %d bytes:\n%.3000s", tables, fields, len(markdown), markdown)
			}
		}
	}
	text := printed(func(w *bufio.Writer) { ShowSummary(w, wide(3000, 1), nil) })
	if strings.Count(text, "\n") > 200 || !strings.HasSuffix(text, "... and 2,998 more fields\n") {
		t.Errorf("got %s", text)
	}
	page := printed(func(w *bufio.Writer) { ShowHTML(w, wide(3000, 1), nil, false) })
	if !strings.Contains(page, "Not drawn, for lack of room: Field12, Field13,") || len(page) > 2<<20 {
		t.Errorf("the page has %d bytes", len(page))
	}
}

func TestMarkupStaysTextInMarkdown(t *testing.T) {
	diffs := differences(texts("T", "a", "b"), texts("T", "x|`y`", "```"))
	for want, detail := range map[string]Detail{
		"| `T(a=0)` | `\"a\"` | ``\"x\\|`y`\"`` |\n":                  {Limit: DefaultLimit},
		"```text\n2 changed, first T(a=0): \"a\" -> \"x|`y`\"\n```\n": {Limit: DefaultLimit, Summary: true},
	} {
		if got := printed(func(w *bufio.Writer) { DiffMarkdown(w, diffs, detail) }); !strings.Contains(got, want) {
			t.Errorf("got\n%s\nwant it to have\n%s", got, want)
		}
	}
	diffs = differences(texts("T", "a"), texts("T", "````"))
	if got := printed(func(w *bufio.Writer) { DiffMarkdown(w, diffs, Detail{Summary: true}) }); !strings.Contains(got, "\n`````text\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestManyCountsComeAfterTheChanges(t *testing.T) {
	text := printed(func(w *bufio.Writer) { DiffText(w, differences(wide(2, 1), wide(2, 2)), Detail{Limit: 5}) })
	kinds, changes, counts := strings.Index(text, " rose, "), strings.Index(text, "\n  T(a="), strings.Index(text, "old entries")
	if kinds < 0 || changes < kinds || counts < changes {
		t.Errorf("got %s", text)
	}
}
