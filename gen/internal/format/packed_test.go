package format

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

func sequence(kind table.Kind, count int, word func(n uint64) uint64) *table.Table {
	words := make([]uint64, count)
	for n := range words {
		words[n] = kind.Wrap(word(uint64(n)))
	}
	return numbers(kind, words...)
}

func noise(n uint64) uint64 { return rand.New(rand.NewPCG(n, 1)).Uint64() }

// patchy has a few odd runs, and then nothing.
func patchy(n uint64) uint64 {
	if n < 30000 && noise(n/64)%8 == 0 {
		return noise(noise(n/64)%3+n%5) % 7 * 0x0101010101010101
	}
	return 0
}

func TestEachGoalPicksItsEncodings(t *testing.T) {
	few := func(n uint64) uint64 { return noise(noise(n) % 13) }
	shifted := func(n uint64) uint64 { return n + patchy(n) }
	for _, c := range []struct {
		word         func(uint64) uint64
		goal         table.Optimize
		want, format string
	}{
		{noise, table.Smallest, `width=32`, "1"},
		{func(n uint64) uint64 { return noise(n) % 30 }, table.Smallest, `width=5`, "3"},
		{few, table.Speed, `width=32`, "3"},
		{few, table.Balanced, `width=32 block=1 index=8`, "3"},
		{func(n uint64) uint64 { return min(patchy(n), 1) }, table.Balanced, `width=1 block=\d+ index=8`, "3"},
		{func(n uint64) uint64 { return n + noise(n)%4 }, table.Balanced, `minus=1 period=60000 width=2`, "2"},
		{func(n uint64) uint64 { return n + noise(n)%4 }, table.Speed, `width=16`, "3"},
		{shifted, table.Balanced, `minus=1 period=60000 width=32( block=1 index=8)? block=\d+ index=8`, "3"},
		{shifted, table.Smallest, `minus=1 period=60000 keep=\d+ width=\d+( block=\d+ index=\d+){2,4}`, "3"},
	} {
		original := sequence(table.Uint32, 60000, c.word)
		options := optionsFor(original, table.Auto)
		options.Optimize = c.goal
		header := header.Of(roundTrip(t, original, options).Files[0].Content)
		if !regexp.MustCompile(`(?s)format: ` + c.format + `\n.*count=60000 ` + c.want + "\n").Match(header) {
			t.Errorf("%s: want %s in format %s, got\n%s", c.goal, c.want, c.format, header)
		}
	}
}

func TestDifferencesWrap(t *testing.T) {
	for kind := table.Int; kind <= table.Uintptr; kind++ {
		_, greatest := kind.Limits()
		original := sequence(kind, 5000, func(n uint64) uint64 { return greatest - 100 + n + noise(n)%2 })
		options := optionsFor(original, table.Packed)
		options.Optimize = table.Smallest
		if out := roundTrip(t, original, options).Files[0].Content; !bytes.Contains(out, []byte("minus=1 period=5000 width=1")) {
			t.Errorf("%s is stored as\n%s", kind, header.Of(out))
		}
	}
}

func TestDamagedFormsAreRefused(t *testing.T) {
	original := sequence(table.Int32, 60000, func(n uint64) uint64 { return n + patchy(n) })
	write := func(layout table.Layout) []File {
		options := optionsFor(original, layout)
		options.Optimize = table.Smallest
		return roundTrip(t, original, options).Files
	}
	source := string(write(table.Packed)[0].Content)
	for _, c := range [][3]string{
		{`minus=1`, "minus=0", "difference from an input is malformed"},
		{`answer: int32`, "answer: float32", "difference from an input is malformed"},
		{`keep=\d+`, "keep=0", "keeps no values"},
		{`keep=\d+`, "keep=60000", "keeps no values"},
		{`keep=\d+`, "keep=900", "the header calls for"},
		{`block=1 `, "block=0 ", "whole blocks"},
		{`(_T_data0 = "" \+\n\t")(\\x..)+`, `$1\x00`, "its index names block"},
		{`index=\d+\n`, "index=7\n", "index: "},
		{`const _T_index0b`, "const other", "lacks its data"},
	} {
		damaged := regexp.MustCompile(c[0]).ReplaceAllString(source, c[1])
		if _, err := Decode([]byte(damaged), nil); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s for %s: got %v, want %q", c[1], c[0], err, c[2])
		}
	}

	pair := write(table.Embedded)
	data := pair[1].Content
	for want, damaged := range map[string][]byte{
		"missing":                     nil,
		"is not a data file":          []byte("version https://git-lfs"),
		"different runs":              bytes.Replace(data, []byte("sha256:"), []byte("sha256:0"), 1),
		"does not match its checksum": data[:len(data)-1],
	} {
		files := fstest.MapFS{pair[0].Name: {Data: pair[0].Content}}
		if damaged != nil {
			files[pair[1].Name] = &fstest.MapFile{Data: damaged}
		}
		if _, err := Read(files, pair[0].Name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLongLinesWrap(t *testing.T) {
	list := &table.Type{Kind: table.Array, Len: 300, Elem: &table.Type{Kind: table.Int64}}
	wide := &table.Type{Kind: table.Struct, Name: &table.Name{Ident: "Wide"}}
	for i := range 200 {
		wide.Fields = append(wide.Fields, table.Field{Name: fmt.Sprint("Field", i*i), Type: []*table.Type{list.Elem, list.Elem, list}[i%3]})
	}
	write := func(layout table.Layout, odd uint64) []string {
		original := numbers(table.Bool, 0, 0)
		answers := table.NewBuilder(wide)
		for _, field := range answers.Fields {
			for i := range 2 * max(1, field.Type.Len) {
				cmp.Or(field.Elem, field).Words.Append(noise(uint64(i)))
			}
		}
		answers.Fields[2].Elem.Words.Data[800] = byte(odd)
		original.Answer, original.Answers = wide, answers.Values()
		options := optionsFor(original, layout)
		options.Doc = strings.Repeat("A long line. ", 90)
		return strings.Split(string(roundTrip(t, original, options).Files[0].Content), "\n")
	}
	write(table.Packed, 0)
	before, after, changed := write(table.Rows, 1), write(table.Rows, 2), 0
	for i := range before {
		if before[i] != after[i] {
			changed++
		}
	}
	if changed != 1 {
		t.Errorf("one value changed %d lines", changed)
	}
}
