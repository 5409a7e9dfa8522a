package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// A shape is a table that is there for some of the code that it gets.
type shape struct {
	*table.Table
	layout table.Layout
	goal   table.Optimize
	has    string // a pattern for that code, which shows that it is tested
}

func typeOf(kind table.Kind) *table.Type { return &table.Type{Kind: kind} }

func listOf(length int, elem *table.Type) *table.Type {
	if length < 0 {
		return &table.Type{Kind: table.Slice, Elem: elem}
	}
	return &table.Type{Kind: table.Array, Len: length, Elem: elem}
}

func structOf(types ...*table.Type) *table.Type {
	t := typeOf(table.Struct)
	for i, field := range types {
		t.Fields = append(t.Fields, table.Field{Name: fmt.Sprint("F", i), Type: field})
	}
	return t
}

// appendMadeUp appends a value that depends on seed alone.
func appendMadeUp(b *table.Builder, seed uint64) {
	length := b.Type.Len
	switch kind := b.Type.Kind; {
	case kind.IsFloat():
		b.Words.Append(map[table.Kind]uint64{table.Float32: 0x3FC00000, table.Float64: 0x3FF8 << 48}[kind] + seed%2<<(kind.Bits()-8))
	case kind.IsWord():
		b.Words.Append(kind.Wrap(noise(seed)))
	case kind == table.String:
		b.AppendText(fmt.Append(nil, noise(seed)%1000))
	case kind == table.Slice:
		length = int(noise(seed) % 4)
		b.AppendSlice(length, seed%8 == 0 && length == 0)
	}
	for i := range length {
		appendMadeUp(b.Elem, noise(seed)+uint64(i))
	}
	for i, field := range b.Fields {
		appendMadeUp(field, noise(seed)+uint64(i))
	}
}

// madeUp returns a table whose answers repeat after 50 entries.
func madeUp(domain table.Domain, answer *table.Type, inputs ...*table.Type) *table.Table {
	t := &table.Table{Schema: table.Schema{Answer: answer}, Domain: domain}
	for i, input := range inputs {
		t.Inputs = append(t.Inputs, table.Input{Name: fmt.Sprint("in", i), Type: input})
	}
	answers := table.NewBuilder(answer)
	for entry := range domain.Len() {
		appendMadeUp(answers, uint64(entry%50))
	}
	t.Answers = answers.Values()
	return t
}

func overRanges(answer *table.Type, ranges ...table.Range) *table.Table {
	var inputs []*table.Type
	for _, r := range ranges {
		inputs = append(inputs, typeOf(r.Kind))
	}
	return madeUp(table.Box(ranges), answer, inputs...)
}

// overKeys takes a format for the strings among count keys.
func overKeys(count int, text string, inputs ...*table.Type) *table.Table {
	var keys []*table.Values
	for _, input := range inputs {
		b := table.NewBuilder(input)
		for n := range count {
			if input.Kind == table.String {
				b.AppendText(fmt.Appendf(nil, text, n, strings.Repeat("x", n%23)))
			} else {
				appendMadeUp(b, uint64(n))
			}
		}
		keys = append(keys, b.Values())
	}
	t := madeUp(table.NewKeys(keys, count), typeOf(table.Int32), inputs...)
	t.Status = table.BoolStatus
	return t
}

func ignoringCase(t *table.Table) *table.Table {
	t.IgnoreCase = true
	return t
}

func shapes() []shape {
	const (
		rows, packed, embedded = table.Rows, table.Packed, table.Embedded
		balanced, speed, size  = table.Balanced, table.Speed, table.Smallest
		sampled, unsampled     = "%[1]dKey%[2]s", "SomeLongStart%[1]d%[2]s..............."
		short                  = "%[2]s%[1]d"
	)
	text, octet := typeOf(table.String), typeOf(table.Uint8)
	few := table.Range{Kind: table.Int, Min: 2, Max: 13}
	many := table.Range{Kind: table.Int, Max: 2999}
	minus := func(n uint64) uint64 { return -n }
	mixed := structOf(text, listOf(-1, listOf(-1, typeOf(table.Int16))), listOf(3, octet), listOf(2, typeOf(table.Bool)),
		typeOf(table.Float32), typeOf(table.Float64), typeOf(table.Uint32), typeOf(table.Int64), structOf())
	inputs := []table.Range{
		{Kind: table.Bool, Max: 1}, {Kind: table.Bool, Min: 1, Max: 1}, {Kind: table.Int8, Min: minus(2), Max: 1},
		{Kind: table.Uint16, Max: 1}, {Kind: table.Int64, Min: 1 << 40, Max: 1<<40 + 1},
	}
	limited := func(greatest uint64) func(uint64) uint64 {
		return func(n uint64) uint64 { return noise(n) % greatest }
	}
	list := []shape{
		{overRanges(text), rows, balanced, `_rows\[0\]`},
		{overRanges(octet, inputs...), rows, balanced, `_bit\(`},
		{overRanges(mixed, few), rows, balanced, `_clone`},
		{overRanges(listOf(-1, mixed), few), rows, balanced, `_clone`},
		{overRanges(mixed, few), packed, balanced, `Float32frombits`},
		{overRanges(listOf(-1, mixed), few, few), embedded, balanced, `LittleEndian`},
		{overRanges(listOf(3, text), few), packed, size, `element index`},
		{overRanges(structOf(slices.Repeat([]*table.Type{octet}, 70)...), few), packed, balanced, `_fields`},
		{overRanges(listOf(12, octet), many), packed, balanced, `block=\d+`},
		{overRanges(listOf(16, octet), few), embedded, balanced, `copy\(`},
		{sequence(table.Int8, 40, func(n uint64) uint64 { return n%3 - 100 }), packed, balanced, `width=2 base=-100`},
		{sequence(table.Uint32, 40, limited(1<<11)), packed, size, `width=11`},
		{sequence(table.Uint64, 1000, func(n uint64) uint64 { return noise(noise(n) % 5) }), packed, balanced, `block=1 `},
		{sequence(table.Uint32, 3000, func(n uint64) uint64 { return noise(n / 1000 * (n % 32)) }), packed, balanced, `\]\[n&\d+\]`},
		{sequence(table.Uint32, 3000, func(n uint64) uint64 { return n + patchy(n) }), packed, size, `minus=1.*block=`},
		{sequence(table.Uint16, 300, func(n uint64) uint64 { return noise(min(n, 40)) }), embedded, size, `keep=`},
		{overKeys(300, "%.6[2]s%[1]d%.3[2]s", text), rows, speed, `_words`},
		{overKeys(4000, short, text), rows, balanced, `\[...\]uint16`},
		{overRanges(structOf(listOf(0, text), listOf(0, octet), octet), few), packed, balanced, `_value`},
		{overRanges(listOf(0, mixed), few), packed, balanced, `count=0`},
		{overRanges(listOf(0, octet), few), embedded, balanced, `count=0`},
		{ignoringCase(overKeys(20, sampled, text)), rows, balanced, `few bytes(?s:.*)_same`},
		{ignoringCase(overKeys(100, unsampled, text)), packed, balanced, `_fold`},
	}
	for _, layout := range []table.Layout{rows, packed, embedded} {
		list = append(list,
			shape{overKeys(0, "", octet), layout, balanced, `has none`},
			shape{overKeys(20, "", typeOf(table.Int64)), layout, balanced, `perfect hash`},
			shape{overKeys(100, "", typeOf(table.Bool), typeOf(table.Int16)), layout, balanced, `_pilots`},
			shape{overKeys(20, sampled, text), layout, balanced, `few bytes`},
			shape{overKeys(300, short, text), layout, balanced, `_find`},
			shape{overKeys(0, "", listOf(9, octet)), layout, balanced, `has none`},
			shape{overKeys(90, "", structOf(listOf(3, typeOf(table.Int32)), typeOf(table.Bool)), octet), layout, speed, `word1`},
			shape{overKeys(50, short, octet, text, text), layout, balanced, `_find`},
		)
	}
	return list
}

// isList reports whether a table could come from a frozen list of several dimensions, which has All.
func isList(t *table.Table) bool {
	box, ok := t.Domain.(table.Box)
	return ok && len(box) > 1 && !slices.ContainsFunc(box, func(r table.Range) bool { return r.Min != 0 })
}

// TestEveryShapeOfLookup compiles one program with a table for each template, and compares
// what its accessors give with the model.
func TestEveryShapeOfLookup(t *testing.T) { checkLookups(t, shapes(), runtime.GOARCH) }

// cases is the size of a random test: under -short, usually, or with FULL=1.
func cases(short, usual, inFull int) int {
	switch {
	case testing.Short():
		return short
	case os.Getenv("FULL") != "":
		return inFull
	}
	return usual
}

// architectures lists those that programs can run as here.
func architectures() []string {
	if runtime.GOOS == "linux" && runtime.GOARCH == "amd64" && os.Getenv("FULL") != "" {
		return []string{"amd64", "386"}
	}
	return []string{runtime.GOARCH}
}

func checkLookups(t *testing.T, shapes []shape, architectures ...string) {
	t.Helper()
	checkLookupsWith(t, shapes, nil, architectures...)
}

// checkLookupsWith takes the outside of each shape, or nil for those that their statuses imply.
func checkLookupsWith(t *testing.T, shapes []shape, outsides []table.Outside, architectures ...string) {
	t.Helper()
	t.Run("compiled", func(t *testing.T) { // so that a skip does not hide what the test has checked already
		if testing.Short() {
			t.Skip("it runs the compiler")
		}
		compileAndCall(t, shapes, outsides, architectures)
	})
}

func compileAndCall(t *testing.T, shapes []shape, outsides []table.Outside, architectures []string) {
	t.Helper()
	program := fstest.MapFS{"go.mod": {Data: []byte("module m\n\ngo 1.21\n")}}
	accessors := "package main\n\nvar accessors = map[string]any{\n"
	var calls []call
	for i, s := range shapes {
		s.Name = fmt.Sprint("T", i)
		options := optionsFor(s.Table, s.layout)
		options.Package = "main"
		options.Optimize = s.goal
		if outsides != nil {
			options.API.Outside = outsides[i]
			options.Code.Ident = "solve" + s.Name
			solver := fmt.Sprintf("package main\n\nfunc solve%s%s { panic(\"solver\") }\n", s.Name, s.Signature()[len("func"):])
			program[fmt.Sprint("solver", i, ".go")] = &fstest.MapFile{Data: []byte(solver)}
		}
		if isList(s.Table) {
			options.API.Origin = table.FrozenList
		}
		options.API.Ref = s.layout == table.Rows || s.Answer.IsByteArray()
		written := roundTrip(t, s.Table, options)
		if !regexp.MustCompile(s.has).Match(written.Files[0].Content) {
			t.Errorf("%s lacks %s, so that code goes untested:\n%s", s.Name, s.has, header.Of(written.Files[0].Content))
		}
		checkLean(t, s.Name, written)
		for _, file := range written.Files {
			program[file.Name] = &fstest.MapFile{Data: file.Content}
		}
		for _, d := range options.API.Declarations() {
			if d.Role != table.ErrRole {
				accessors += fmt.Sprintf("%q: %[1]s,\n", d.Name)
			}
		}
		calls = append(calls, callsFor(s.Table, options.API)...)
	}
	program["accessors.go"] = &fstest.MapFile{Data: []byte(accessors + "}\n")}

	for _, architecture := range architectures {
		wrong := map[string]bool{}
		for i, got := range runCalls(t, program, calls, architecture) {
			if c := calls[i]; got != c.want && !wrong[c.Func] {
				wrong[c.Func] = true
				t.Errorf("on %s, %s%s = %.300s, want %.300s", architecture, c.Func, c.Args, got, c.want)
			}
		}
	}
}

// checkLean fails for a helper that nothing uses or whose comment is indented, and for a long line among rows.
func checkLean(t *testing.T, name string, written *Written) {
	t.Helper()
	if comment := regexp.MustCompile(`\t//.*\n(func|var|const) `).Find(written.Files[0].Content); comment != nil {
		t.Errorf("%s has an indented doc comment: %q", name, comment)
	}
	source := regexp.MustCompile(`//.*`).ReplaceAll(written.Files[0].Content, nil)
	mentions := map[string]int{}
	for _, helper := range regexp.MustCompile(`\b_`+name+`_\w+`).FindAll(source, -1) {
		mentions[string(helper)]++
	}
	for helper, count := range mentions {
		if count == 1 {
			t.Errorf("nothing uses %s", helper)
		}
	}
	for line := range bytes.Lines(source) {
		if written.Layout == table.Rows && len(line) > gocode.MaxLine {
			t.Errorf("%s has a line of %d bytes: %.80s", name, len(line), line)
		}
	}
}

// runCalls builds testdata/calls with some more files, and returns what it prints for each call.
func runCalls(t *testing.T, files fs.FS, calls []call, architecture string) []string {
	t.Helper()
	dir := t.TempDir()
	var input bytes.Buffer
	errs := []error{os.CopyFS(dir, files), os.CopyFS(dir, os.DirFS("testdata/calls"))}
	for _, c := range calls {
		errs = append(errs, json.NewEncoder(&input).Encode(c))
	}
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("go", "run", "-trimpath", ".")
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOARCH="+architecture)
	cmd.Stdin = &input
	output, err := cmd.CombinedOutput()
	lines := strings.Split(string(output), "\n")
	if err != nil || len(lines) != len(calls)+1 {
		t.Fatalf("%v, after %d lines:\n%.3000s", err, len(lines), output)
	}
	return lines[:len(calls)]
}
