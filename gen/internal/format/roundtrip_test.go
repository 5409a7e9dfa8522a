package format

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"go/format"
	"os"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// TestMain seeds the property test; -rapid.seed explores other cases.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "2026"), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.shrinktime", "3s")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func drawType(t *rapid.T, depth int, named *int) *table.Type {
	greatest := table.Struct
	if depth == 0 {
		greatest = table.String
	}
	kinds := rapid.OneOf(rapid.IntRange(0, int(greatest)), rapid.IntRange(int(table.String), int(greatest)))
	drawn := &table.Type{Kind: table.Kind(kinds.Draw(t, "kind"))}
	if rapid.Bool().Draw(t, "named") {
		*named++
		drawn.Name = &table.Name{Ident: fmt.Sprint("T", *named)}
		if rapid.Bool().Draw(t, "imported") {
			drawn.Name.Path, drawn.Name.Qualifier = "example.com/v2", "other"
			drawn.Name.Args = []*table.Type{drawType(t, 0, named)}
		}
	}
	if drawn.Kind.IsList() {
		drawn.Elem = drawType(t, depth-1, named)
	}
	if drawn.Kind == table.Array {
		drawn.Len = rapid.IntRange(0, 3).Draw(t, "length")
	}
	if drawn.Kind == table.Struct {
		for i := range rapid.IntRange(0, 3).Draw(t, "fields") {
			field := table.Field{Name: fmt.Sprint("F", i), Type: drawType(t, depth-1, named)}
			if drawn.Name == nil {
				field.Tag = rapid.SampledFrom([]string{"", `json:"a = b"`, "`\n"}).Draw(t, "tag")
			}
			drawn.Fields = append(drawn.Fields, field)
		}
	}
	return drawn
}

// drawValue returns a function that appends one value to c, as often as it is called.
func drawValue(t *rapid.T, c *table.Builder, finite bool) func() {
	var parts []func()
	switch kind := c.Type.Kind; kind {
	case table.String:
		text := rapid.OneOf(rapid.SliceOf(rapid.Byte()), rapid.Map(rapid.String(), func(s string) []byte { return []byte(s) })).Draw(t, "text")
		parts = append(parts, func() { c.AppendText(text) })
	case table.Array, table.Slice:
		length := c.Type.Len
		if kind == table.Slice {
			length = rapid.IntRange(-1, 3).Draw(t, "length")
			parts = append(parts, func() { c.AppendSlice(max(length, 0), length < 0) })
		}
		for range length {
			parts = append(parts, drawValue(t, c.Elem, finite))
		}
	case table.Struct:
		for _, field := range c.Fields {
			parts = append(parts, drawValue(t, field, finite))
		}
	default:
		word := kind.Wrap(uint64(rapid.Int64().Draw(t, "word")))
		if kind.IsFloat() && finite {
			word = word&^(1<<(kind.Bits()-3)) | 1 // neither an exponent of all ones, nor zero
		}
		parts = append(parts, func() { c.Words.Append(word) })
	}
	return func() {
		for _, part := range parts {
			part()
		}
	}
}

func drawTable(t *rapid.T, asked table.Layout) *table.Table {
	named := 0
	drawn := &table.Table{Schema: table.Schema{
		Name:   "Drawn",
		Answer: drawType(t, 3, &named),
		Status: rapid.SampledFrom([]table.Status{table.NoStatus, table.BoolStatus}).Draw(t, "status"),
	}}
	var ranges table.Box
	for i := range rapid.IntRange(1, 3).Draw(t, "inputs") {
		kind := table.Kind(rapid.IntRange(0, int(table.Uintptr)).Draw(t, "input"))
		least, greatest := kind.Limits()
		span := min(rapid.Uint64Range(0, 3).Draw(t, "span"), greatest)
		start := rapid.SampledFrom([]uint64{least, 0, greatest - span}).Draw(t, "start")
		drawn.Inputs = append(drawn.Inputs, table.Input{Name: fmt.Sprint("n", i), Type: &table.Type{Kind: kind}})
		ranges = append(ranges, table.Range{Kind: kind, Min: start, Max: start + span})
	}
	if asked != table.Rows && rapid.IntRange(0, 3).Draw(t, "long") == 0 { // enough to share blocks
		drawn.Inputs, ranges = []table.Input{{Name: "n", Type: &table.Type{Kind: table.Int}}}, table.Box{{Kind: table.Int, Max: 9000}}
	}
	drawn.Domain = ranges
	answers := table.NewBuilder(drawn.Answer)
	var values []func()
	for entry := range drawn.Domain.Len() {
		if entry < 16 {
			values = append(values, drawValue(t, answers, asked == table.Rows))
		}
		values[entry%16]()
	}
	drawn.Answers = answers.Values()
	return drawn
}

// dump spells a table exactly, and whatever its layout.
func dump(t *table.Table) []byte {
	var appendValue func(out []byte, v table.Value) []byte
	appendValue = func(out []byte, v table.Value) []byte {
		switch kind := v.Kind(); {
		case kind.IsWord():
			return fmt.Appendf(out, "%x ", v.Word())
		case kind == table.String:
			return fmt.Appendf(out, "%q ", v.Text())
		case kind.IsList():
			out = fmt.Appendf(out, "%t/%d ", v.IsNil(), v.Len())
			for i := range v.Len() {
				out = appendValue(out, v.Elem(i))
			}
		}
		for i := range v.Type().Fields {
			out = appendValue(out, v.Field(i))
		}
		return out
	}
	out := fmt.Appendln(nil, t.Name, t.Signature())
	for _, named := range t.NamedTypes() {
		out = fmt.Appendln(out, named.Name.Path)
	}
	for entry := range t.Domain.Len() {
		out = append(appendValue(fmt.Appendf(out, "%#v %#v", t.Domain.Key(entry, nil), t.LastKey(entry)), t.At(entry)), '\n')
	}
	return out
}

func optionsFor(t *table.Table, asked table.Layout) Options {
	outside := table.OutsidePanic
	if t.Status == table.BoolStatus {
		outside = table.OutsideOK
	}
	origin := table.Ranges
	if t.Domain.Listed() != nil {
		origin = table.ListedKeys
	}
	if t.Spans() != nil {
		origin = table.FrozenSpans
	}
	return Options{API: table.API{Schema: t.Schema, Origin: origin, Outside: outside}, Layout: asked, Optimize: table.Balanced, Code: table.Name{Ident: "f"}, Language: "go1.21", Package: "p", Config: "c.toml"}
}

// numbers makes a table of one input, from 0.
func numbers(kind table.Kind, words ...uint64) *table.Table {
	t := &table.Table{Schema: table.Schema{Name: "T", Answer: &table.Type{Kind: kind}}, Domain: table.Box{{Kind: table.Int, Max: uint64(len(words) - 1)}}}
	t.Inputs = []table.Input{{Name: "n", Type: &table.Type{Kind: table.Int}}}
	answers := table.NewBuilder(t.Answer)
	for _, word := range words {
		answers.Words.Append(word)
	}
	t.Answers = answers.Values()
	return t
}

var goals = []table.Optimize{table.Balanced, table.Speed, table.Smallest}

var stringLiteral = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// drawKeys may give a table the same number of listed keys in place of its ranges.
func drawKeys(t *rapid.T, drawn *table.Table) {
	if !rapid.Bool().Draw(t, "listed") {
		return
	}
	drawn.Inputs = []table.Input{{Name: "s", Type: &table.Type{Kind: table.String}}, {Name: "n", Type: &table.Type{Kind: table.Int64}}}
	texts, words, count := table.NewBuilder(drawn.Inputs[0].Type), table.NewBuilder(drawn.Inputs[1].Type), drawn.Domain.Len()
	prefix, step := rapid.SliceOf(rapid.Byte()).Draw(t, "prefix"), rapid.Int64Range(1, 1<<40).Draw(t, "step")
	for entry := range count {
		texts.AppendText(fmt.Append(slices.Clip(prefix), entry/2))
		words.Words.Append(uint64(int64(entry-3) * step))
	}
	first := rapid.IntRange(0, 1).Draw(t, "first input")
	drawn.Inputs = drawn.Inputs[first:]
	drawn.Domain = table.NewKeys([]*table.Values{texts.Values(), words.Values()}[first:], count)
}

// A fatalist is a *testing.T or a *rapid.T.
type fatalist interface{ Fatalf(string, ...any) }

// roundTrip checks that a table's files are gofmt-clean and read back as the table.
func roundTrip(t fatalist, original *table.Table, options Options) *Written {
	want := dump(original)
	written, err := Write(original, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if !bytes.Equal(dump(original), want) {
		t.Fatalf("writing changed the table")
	}
	out, files := written.Files[0].Content, fstest.MapFS{}
	if formatted, err := format.Source(out); err != nil || !bytes.Equal(formatted, out) {
		t.Fatalf("not gofmt-clean (%v):\n%.6000s\nwant\n%.6000s", err, out, formatted)
	}
	for line := range bytes.Lines(out) {
		longest := 0
		for _, literal := range stringLiteral.FindAll(line, -1) {
			longest = max(longest, len(literal))
		}
		if len(line)-1-longest > gocode.MaxLine {
			t.Fatalf("a line has %d bytes: %.600s", len(line), line)
		}
	}
	for _, file := range written.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Content}
	}
	for _, file := range written.Files {
		decoded, err := Read(files, file.Name)
		if err != nil {
			t.Fatalf("%s: %v:\n%.3000s", file.Name, err, out)
		}
		if got := dump(decoded); !bytes.Equal(got, want) {
			t.Fatalf("%s: got\n%.2000s\nwant\n%.2000s", file.Name, got, want)
		}
	}
	return written
}

func TestReadInvertsWrite(t *testing.T) {
	for _, asked := range []table.Layout{table.Rows, table.Packed, table.Embedded} {
		t.Run(string(asked), rapid.MakeCheck(func(t *rapid.T) {
			drawn := drawTable(t, asked)
			drawKeys(t, drawn)
			options := optionsFor(drawn, asked)
			options.Optimize = rapid.SampledFrom(goals).Draw(t, "goal")
			options.API.Ref = (asked == table.Rows || drawn.Answer.IsByteArray()) && rapid.Bool().Draw(t, "ref")
			if written := roundTrip(t, drawn, options); written.Layout != asked {
				t.Fatalf("got the layout %s", written.Layout)
			}
		}))
	}
}
