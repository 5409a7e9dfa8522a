package outdir

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/table/naming"
)

func generated(body string) []byte { return []byte(naming.GeneratedLine + "\n" + body) }

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()] = string(content)
	}
	return files
}

func TestFailedWriteLosesNothing(t *testing.T) {
	d := Dir{Path: t.TempDir(), Config: "c.toml"}
	if _, err := d.Replace([]format.File{{Name: "a_gen.go", Content: generated("old")}, {Name: "b_gen.go", Content: generated("old")}}); err != nil {
		t.Fatal(err)
	}
	before := contents(t, d.Path)
	changes := []format.File{{Name: "a_gen.go", Content: generated("new")}, {Name: "b_gen.go", Content: nil}, {Name: "c_gen.go", Content: generated("new")}, {Name: "d_gen.go", Content: generated("new")}}

	defer func() { rename = os.Rename }()
	rename = func(from, to string) error {
		if strings.HasSuffix(to, "d_gen.go") {
			return errors.New("disk trouble")
		}
		return os.Rename(from, to)
	}
	if _, err := d.Replace(changes); err == nil || !strings.Contains(err.Error(), "disk trouble") {
		t.Fatalf("got %v", err)
	}
	if after := contents(t, d.Path); !maps.Equal(after, before) {
		t.Errorf("the directory went from %v to %v", before, after)
	}

	missing := Dir{Path: filepath.Join(d.Path, "new", "deep"), Config: "c.toml"}
	if _, err := missing.Replace(changes); err == nil || !maps.Equal(contents(t, d.Path), before) {
		t.Errorf("got %v, and left %v", err, contents(t, d.Path))
	}
}

func TestHandwrittenFileIsNeverReplaced(t *testing.T) {
	d := Dir{Path: t.TempDir(), Config: "c.toml"}
	mine := "package p\n\n" + naming.GeneratedLine + "\n"
	if err := os.WriteFile(filepath.Join(d.Path, "a_gen.go"), []byte(mine), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, goFile := range [][]byte{generated("new"), nil} {
		if _, err := d.Replace([]format.File{{Name: "a_gen.go", Content: goFile}}); err == nil || contents(t, d.Path)["a_gen.go"] != mine {
			t.Errorf("got %v, and left %v", err, contents(t, d.Path))
		}
	}
}
