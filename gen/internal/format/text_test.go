package format

import (
	"bytes"
	"go/format"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/table"
)

func TestAnyDocStaysAComment(t *testing.T) {
	pieces := []string{
		"\n", "\n", "\n\n", "\r", " ", "\t", "word", "- ", "1. ", "# ", "*/", "/*", "//", "+build x", "go:build x", "//go:build x",
		"line a.go:1", "[x]: https://example.com", "``", "\x00", "\uFEFF", "\xff", "}", "{", ":", "\u00a0",
	}
	code := func(doc string) (lines []string) {
		flag := numbers(table.Bool, 1)
		options := optionsFor(flag, table.Rows)
		options.Doc = doc
		written, err := Write(flag, options)
		if err != nil {
			t.Fatalf("doc %q: %v", doc, err)
		}
		out := written.Files[0].Content
		if formatted, _ := format.Source(out); !bytes.Equal(formatted, out) {
			t.Fatalf("doc %q is not gofmt-clean:\n%s", doc, out)
		}
		for line := range strings.Lines(string(out)) {
			if line != "//\n" && !strings.HasPrefix(line, "// ") && !strings.HasPrefix(line, "//\t") {
				lines = append(lines, line)
			}
		}
		return lines
	}
	want := strings.Join(code("Plain."), "")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		doc := ""
		for range 1 + random.IntN(12) {
			doc += pieces[random.IntN(len(pieces))]
		}
		doc = strings.TrimSpace(doc) // as the config does
		if got := strings.Join(code(doc), ""); got != want {
			t.Fatalf("doc %q changed the code to:\n%s", doc, got)
		}
	}
}
