package cache

import (
	"crypto/sha256"
	"io"
	"os"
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
	open := func(name, code string) *Cache {
		c, err := Open([]string{"config.toml", name}, sha256.Sum256([]byte(code)))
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
	c := open("T", "code")
	must(c.Save(Record{Inputs: []byte("ranges"), LookedUp: "m.U"}, strings.NewReader("answers")))
	if got := kept(open("T", "code")); got != "ranges/m.U/answers" {
		t.Fatalf("got %q", got)
	}
	if got := kept(open("U", "code")) + kept(open("T", "edit")); got != "" {
		t.Errorf("another table or other code got %q", got)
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
