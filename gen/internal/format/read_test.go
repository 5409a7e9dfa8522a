package format

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/table"
)

var samples = []string{"rows", "packed", "floats", "blocks"}

func frozen(tb testing.TB, name string) string {
	tb.Helper()
	content, err := os.ReadFile("testdata/format1/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

func TestFrozenFormat1(t *testing.T) {
	for _, name := range samples {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			decoded, err := Decode([]byte(strings.ReplaceAll(frozen(t, name+"_gen.go"), "\n", lineEnd)), nil)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			var got bytes.Buffer
			w := bufio.NewWriter(&got)
			report.ShowJSON(w, decoded, decoded.Entries())
			if err := w.Flush(); err != nil || got.String() != frozen(t, name+".json") {
				t.Errorf("%s reads as\n%s", name, &got)
			}
		}
	}
	cfg, err := config.Load("testdata/format1/answertable.toml")
	if err != nil || len(cfg.Problems) > 0 || len(cfg.Tables) != len(samples) {
		t.Errorf("the frozen config reads as %+v, %v", cfg, err)
	}
}

func frozenFiles(tb testing.TB) []string {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/format*/*_gen.*")
	if len(paths) < 26 {
		tb.Fatalf("the frozen samples are only %v", paths)
	}
	return paths
}

func TestFrozenLaterFormats(t *testing.T) {
	for _, path := range frozenFiles(t)[len(samples):] {
		dir, name := filepath.Split(path)
		decoded, err := Read(os.DirFS(dir), name)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var got bytes.Buffer
		w := bufio.NewWriter(&got)
		entries := decoded.Entries()
		if decoded.Domain.Len() > table.MaxEntries {
			entries = trueEntries(decoded)
		}
		report.ShowText(w, decoded, entries)
		stem, _, _ := strings.Cut(path, "_gen.")
		if want, _ := os.ReadFile(stem + ".txt"); w.Flush() != nil || !bytes.Equal(got.Bytes(), want) {
			t.Errorf("%s reads as\n%.2000s", name, &got)
		}
	}
	for dir, tables := range map[string]int{"format2": 10, "format3": 9, "format4": 4, "format5": 9, "format6": 7} {
		cfg, err := config.Load("testdata/" + dir + "/answertable.toml")
		if err != nil || len(cfg.Problems) > 0 || len(cfg.Tables) != tables {
			t.Errorf("the frozen config of %s reads as %+v, %v", dir, cfg, err)
		}
	}
}

func trueEntries(t *table.Table) iter.Seq[int] {
	var entries []int
	for entry := range t.Entries() {
		if t.At(entry).Word() != 0 {
			entries = append(entries, entry)
		}
	}
	return slices.Values(entries)
}

func unzip(t *testing.T, path string) []byte {
	t.Helper()
	zipped, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestAFileWithRecordsOpens(t *testing.T) {
	decoded, err := Decode(unzip(t, "testdata/format3/records/records_gen.go.gz"), nil)
	if err != nil || decoded.Domain.Len() != 4100 {
		t.Fatalf("it does not read as 4,100 entries: %v", err)
	}
	for n := range decoded.Entries() {
		want := fmt.Sprintf(`records(key="start.%05d.end")`, n)
		if decoded.Call(n) != want || decoded.At(n).Word() != uint64(n%256) {
			t.Fatalf("entry %d is %s = %d", n, decoded.Call(n), decoded.At(n).Word())
		}
	}
}

// These tables are within the limits, and would not be if their spare slots counted.
func TestSpareSlotsDoNotCount(t *testing.T) {
	for name, entries := range map[string]int{"long_text": 5000, "large_arrays": 1000} {
		content := unzip(t, "testdata/format2/spare/"+name+"_gen.bin.gz")
		if decoded, err := Decode(content, nil); err != nil || decoded.Domain.Len() != entries {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRowLabelsAreIgnored(t *testing.T) {
	source := frozen(t, "rows_gen.go")
	want, _ := Decode([]byte(source), nil)
	got, err := Decode([]byte(strings.ReplaceAll(source, "/* n=", "/* wrong=9")), nil)
	if err != nil || !bytes.Equal(dump(got), dump(want)) {
		t.Errorf("labels changed the table: %v", err)
	}
}

func TestARepeatedKeyMustHaveOneAnswer(t *testing.T) {
	out, err := os.ReadFile("testdata/format2/key_packed_gen.go")
	if err != nil {
		t.Fatal(err)
	}
	// The first two slots hold the same key.
	answers := []byte(`"\xff\xff\xe5\xeb"`)
	_, err = Decode(bytes.Replace(out, answers, []byte(`"\xff\xfe\xe5\xeb"`), 1), nil)
	if err == nil || !strings.Contains(err.Error(), "one key twice") {
		t.Errorf("with two answers: got %v", err)
	}
	same, err := Decode(bytes.Replace(out, answers, []byte(`"\xfe\xfe\xe5\xeb"`), 1), nil)
	if err != nil || same.Domain.Len() != 3 || same.At(0).FormatWord() != "-2" {
		t.Errorf("with one answer: got %v", err)
	}
}

func TestTruncatedFilesAreErrors(t *testing.T) {
	for _, name := range samples {
		source := frozen(t, name+"_gen.go")
		for length := range len(source) - 1 {
			if _, err := Decode([]byte(source[:length]), nil); err == nil {
				t.Fatalf("%s decodes when cut to %d of %d bytes", name, length, len(source))
			}
		}
	}
}

func TestDamageIsAClearErrorAndCostsLittle(t *testing.T) {
	doubling := "// type: T0 = struct{A int; B int}\n"
	for i := range 60 {
		inner := "T" + strings.Repeat("0", i+1)
		doubling += "// type: " + inner + "0 = struct{A " + inner + "; B " + inner + "}\n"
	}
	for _, c := range []struct{ sample, old, new, want string }{
		{"rows", "format: 1", "format: 7", "upgrade answertable"},
		{"rows", "format: 1", "format: one", "format line"},
		{"rows", "-1..2", "-1..3", "found 8 values where the header calls for 10"},
		{"rows", "-1..2", "0..9223372036854775807", "over the limit"},
		{"rows", "-1..2", "2..-1", "input line"},
		{"rows", "[2]lib", "[2000000000]lib", "impossible table"},
		{"rows", "answer: lib.Answer", "answer: lib.Other", "does not define the type lib.Other"},
		{"rows", "answer: lib.Answer", "answer: []*int", "cannot hold"},
		{"rows", "lib.Level = int8", "lib.Level = []lib.Level", "does not define"},
		{"rows", "// input: n", doubling + "// input: n", "over 16,384 fields"},
		{"rows", "Level: -101", "Level: -129", "does not fit int8"},
		{"rows", "Level: -101", "Level: f()", "expected a literal"},
		{"rows", "Level: -101", "Other: -101", "expected the field Level"},
		{"rows", `Text: ""`, "Text: 1", "expected a string"},
		{"rows", "package sample", "<<<<<<< HEAD\npackage sample", "conflict"},
		{"packed", "-1..2", "0..1000000", "the inputs and lengths call for"},
		{"packed", "Level count=8", "Level count=999999999", "the inputs and lengths call for"},
		{"packed", "Level count=8 width=2", "Level count=8 width=4", "the header calls for"},
		{"packed", "Level count=8 width=2", "Level count=8 width=3", "must end in a zero byte"},
		{"packed", "Level count=8 width=2", "Level count=8 width=9", "width of 9 bits"},
		{"packed", "Text/len count=8 width=2", "Text/len count=8 width=2 base=4000000000", "runs past the end"},
		{"packed", "Lists/len count=8 width=2", "Lists/len count=8 width=2 base=4000000000", "does not agree"},
		{"packed", "// column: answer.Big", "// columns: answer.Big", "column answer.Big line"},
		{"blocks", "0..599", "0..16777215", "call for 16777216"},
		{"blocks", "block=", "block=1", "whole blocks"},
	} {
		source := frozen(t, c.sample+"_gen.go")
		if !strings.Contains(source, c.old) {
			t.Fatalf("%s lacks %q", c.sample, c.old)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode([]byte(strings.Replace(source, c.old, c.new, 1)), nil)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40s: got %v, want %q", c.new, err, c.want)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 8<<20 {
			t.Errorf("%.40s: allocated %d bytes", c.new, allocated)
		}
	}
}

// FuzzFile checks that whatever decodes is a table like any other: it can be
// written again, and then reads back the same.
func FuzzFile(f *testing.F) {
	for _, path := range frozenFiles(f) {
		content, _ := os.ReadFile(path)
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, out []byte) {
		decoded, err := Decode(out, nil)
		if err != nil || decoded.Answers.Size(decoded.Domain.Len()).Bytes > 1<<20 {
			return
		}
		decoded.ByPointer = false // which needs rows
		written, err := Write(decoded, optionsFor(decoded, table.Packed))
		if err != nil {
			t.Fatal(err)
		}
		again, err := Decode(written.Files[0].Content, nil)
		if err != nil || !bytes.Equal(dump(again), dump(decoded)) {
			t.Errorf("written again, it reads differently: %v", err)
		}
	})
}

func TestDamagedRowsAndArraysAreErrors(t *testing.T) {
	for _, c := range []struct{ sample, old, new, want string }{
		{"flags", "lib.Read | lib.Write}", "lib.Read | lib.Other}", "expected a literal"},
		{"flags", "flags: lib.Access", "flags: lib.Other", "flags line"},
		{"blocks", "0x00000000, ", "", "found 15 values"},
		{"blocks", "[16]uint32", "[16]string", "array of integers"},
		{"blocks", "0x00000000", "0x100000000", "does not fit"},
		{"array", "[...]int16", "[...]int32", "the header calls for"},
		{"dictionary", "[...]uint8{\n\t0,", "[...]uint8{\n\t9,", "names block 9 of 5"},
	} {
		out, err := os.ReadFile("testdata/format3/" + c.sample + "_gen.go")
		if err != nil || !bytes.Contains(out, []byte(c.old)) {
			t.Fatalf("%s lacks %q: %v", c.sample, c.old, err)
		}
		_, err = Decode(bytes.Replace(out, []byte(c.old), []byte(c.new), 1), nil)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.new, err, c.want)
		}
	}
}

func TestAStampedFileOpens(t *testing.T) {
	const dir = "testdata/format5/stamped"
	content, err := os.ReadFile(dir + "/stamped_gen.go")
	if err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`mirror: 1,0 (?s:.*)stamp: .*\n// seal: `).Match(content) {
		t.Error("the sample lacks what it is there for")
	}
	decoded, err := Decode(content, os.DirFS(dir))
	if err != nil {
		t.Fatal(err)
	}
	var got bytes.Buffer
	w := bufio.NewWriter(&got)
	report.ShowText(w, decoded, decoded.Entries())
	if w.Flush() != nil || !bytes.Equal(got.Bytes(), unzip(t, dir+"/stamped.txt.gz")) {
		t.Errorf("it reads as\n%.2000s", &got)
	}
}
