package cache

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyAWholeFileWithTheSameKeyCounts(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	t.Setenv(DirEnv, dir)
	open := func(name, program, signature string) *Cache {
		executable := filepath.Join(dir, "driver")
		must(os.WriteFile(executable, []byte(program), 0o666))
		c, err := Open([]string{"config.toml", name}, executable, signature)
		must(err)
		return c
	}
	kept := func(c *Cache) (text string) {
		must(c.Load(func(record Record, spool *io.SectionReader) error {
			answers, err := io.ReadAll(io.NewSectionReader(spool, 0, 99))
			text = string(record.Inputs) + "/" + record.LookedUp + "/" + string(answers)
			return err
		}))
		return text
	}
	c := open("T", "code", "func()")
	must(c.Save(Record{Inputs: []byte("ranges"), LookedUp: "m.U"}, strings.NewReader("answers")))
	if got := kept(open("T", "code", "func()")); got != "ranges/m.U/answers" {
		t.Fatalf("got %q", got)
	}
	if got := kept(open("U", "code", "func()")) + kept(open("T", "edit", "func()")) + kept(open("T", "code", "func(int)")); got != "" {
		t.Errorf("another table, program or signature got %q", got)
	}

	whole, err := os.ReadFile(c.path)
	must(err)
	for i := range whole {
		flipped := append([]byte{}, whole...)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			if must(os.WriteFile(c.path, damaged, 0o666)); kept(c) != "" {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
}
