package decode_test

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"os"
	"testing"

	"pgregory.net/rapid"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/decode"
	"example.com/answertable/gen/internal/emit"
	"example.com/answertable/gen/internal/layout"
	"example.com/answertable/gen/internal/table"
)

// TestMain seeds the property test; -rapid.seed explores other cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "2026"); err != nil {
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
func drawValue(t *rapid.T, c *table.Column, finite bool) func() {
	var parts []func()
	switch kind := c.Type.Kind; kind {
	case table.String:
		text := rapid.OneOf(rapid.SliceOf(rapid.Byte()), rapid.Map(rapid.String(), func(s string) []byte { return []byte(s) })).Draw(t, "text")
		parts = append(parts, func() { c.Len.Append(uint64(len(text))); c.Text.AppendRaw(text) })
	case table.Array, table.Slice:
		length := c.Type.Len
		if kind == table.Slice {
			length = rapid.IntRange(-1, 3).Draw(t, "length")
			parts = append(parts, func() { c.Nil.Append(uint64(-min(length, 0))); c.Len.Append(uint64(max(length, 0))) })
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
	for i := range rapid.IntRange(1, 3).Draw(t, "inputs") {
		kind := table.Kind(rapid.IntRange(0, int(table.Uintptr)).Draw(t, "input"))
		least, greatest := kind.Limits()
		span := min(rapid.Uint64Range(0, 3).Draw(t, "span"), greatest)
		start := rapid.SampledFrom([]uint64{least, 0, greatest - span}).Draw(t, "start")
		drawn.Inputs = append(drawn.Inputs, table.Input{Name: fmt.Sprint("n", i), Type: &table.Type{Kind: kind}, Min: start, Max: start + span})
	}
	if asked == table.Packed && rapid.IntRange(0, 3).Draw(t, "long") == 0 { // enough to share blocks
		drawn.Inputs = table.Inputs{{Name: "n", Type: &table.Type{Kind: table.Int}, Max: 9000}}
	}
	drawn.Answers = table.NewColumn(drawn.Answer)
	var values []func()
	for entry := range drawn.Inputs.Entries() {
		if entry < 16 {
			values = append(values, drawValue(t, drawn.Answers, asked == table.Rows))
		}
		values[entry%16]()
	}
	drawn.Answers.Seal()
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
	out := fmt.Appendln(nil, t.Name, t.Signature(), t.Inputs)
	for _, named := range t.NamedTypes() {
		out = fmt.Appendln(out, named.Name.Path)
	}
	for entry := range t.Inputs.Entries() {
		out = append(appendValue(out, t.At(entry)), '\n')
	}
	return out
}

func TestDecodeInvertsEmit(t *testing.T) {
	for _, asked := range []table.Layout{table.Rows, table.Packed} {
		t.Run(string(asked), rapid.MakeCheck(func(t *rapid.T) {
			drawn := drawTable(t, asked)
			want := dump(drawn)
			if err := layout.Apply(drawn, asked); err != nil {
				t.Fatal(err)
			}
			source, _, err := emit.File(emit.Package{Name: "p", Config: "c.toml"}, emit.Accessor{Outside: config.OutsidePanic, Solver: table.Name{Ident: "f"}}, drawn)
			if err != nil {
				t.Fatal(err)
			}
			if formatted, err := format.Source(source); err != nil || !bytes.Equal(formatted, source) {
				t.Fatalf("not gofmt-clean (%v):\n%.3000s", err, source)
			}
			decoded, err := decode.File(source)
			if err != nil {
				t.Fatalf("%v:\n%.3000s", err, source)
			}
			if got := dump(decoded); !bytes.Equal(got, want) || decoded.Layout != asked {
				t.Fatalf("got %s\n%.2000s\nwant\n%.2000s", decoded.Layout, got, want)
			}
		}))
	}
}
