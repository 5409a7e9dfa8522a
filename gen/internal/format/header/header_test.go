package header

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

func TestWhatIsWrittenReadsBack(t *testing.T) {
	cell := &table.Type{Kind: table.Uint8, Name: &table.Name{Path: "example.com/game", Qualifier: "game", Ident: "Cell"}}
	answer := &table.Type{Kind: table.Array, Len: 9, Elem: cell}
	long := strings.Repeat("many words ", 200) + "end"
	w := new(Writer)
	w.AddTypes(table.Schema{Answer: answer})
	if w.Format() != 1 {
		t.Errorf("types need format %d", w.Format())
	}
	w.Add("note", long)
	if w.Format() != 2 {
		t.Errorf("a continued line needs format %d", w.Format())
	}

	r, err := NewReader([]byte("// A licence.\r\n\r\n" + strings.Join(w.Comments(), "\r\n") + "\r\n\r\npackage p"))
	if err != nil {
		t.Fatal(err)
	}
	types, err := r.ReadTypes()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := types.Parse(answer.String()); err != nil || !reflect.DeepEqual(got, answer) {
		t.Errorf("the type reads as %v, %v", got, err)
	}
	if r.End() == nil {
		t.Error("the header ends with a line left")
	}
	if got, _ := r.Take("note"); got != long || r.End() != nil {
		t.Errorf("the note reads as %q, and then: %v", got, r.End())
	}
}

func TestALaterFormatIsRefused(t *testing.T) {
	w := new(Writer)
	w.NeedsFormat(Latest + 1)
	if _, err := NewReader([]byte(strings.Join(w.Comments(), "\n"))); !errors.Is(err, ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func TestWhoseAFileIs(t *testing.T) {
	ours := func(config string) string { return naming.GeneratedLine + "\n//\n// config: \"" + config + "\"\n" }
	for content, want := range map[string][]string{
		ours("a.toml"): {"a.toml"},
		"\uFEFF/* A\nlicence */\n" + ours("a.toml"):         {"a.toml"},
		DataMark + ours("a.toml") + "\n" + ours("data"):     {"a.toml"},
		"<<<<<<< a\n" + ours("a") + "=======\n" + ours("b"): {"a", "b"},
		"package p\n" + ours("a.toml"):                      nil,
	} {
		if IsGenerated([]byte(content)) != (want != nil) {
			t.Errorf("%q is taken for what it is not", content)
		}
		if got := Configs([]byte(content)); want != nil && !slices.Equal(got, want) {
			t.Errorf("%q names %q", content, got)
		}
	}
}
