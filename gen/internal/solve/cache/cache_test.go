package cache

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

func TestDamagedCacheIsEmpty(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	t.Setenv(DirEnv, dir)
	schema := table.Schema{Name: "T", Inputs: table.Inputs{{Name: "n", Type: &table.Type{Kind: table.Int}, Max: 2}}}
	c, err := Open("config.toml", schema, Key{1})
	must(err)
	spoolPath := filepath.Join(dir, "spool")
	spool, err := driver.OpenSpool(spoolPath)
	must(err)
	writer := driver.NewWriter(spool)
	for entry := range 3 {
		must(writer.Add(entry, []byte{byte(entry)}))
	}
	must(writer.Flush())
	must(spool.Close())
	must(c.Save(spoolPath))
	whole, err := os.ReadFile(c.path)
	must(err)

	restored := func(content []byte) int {
		must(os.WriteFile(c.path, content, 0o666))
		count, err := c.Restore(spoolPath)
		must(err)
		return count
	}
	if count := restored(whole); count != 3 {
		t.Fatalf("the whole cache has %d answers, want 3", count)
	}
	for i := range whole {
		flipped := append([]byte{}, whole...)
		flipped[i] ^= 1
		if restored(flipped) != 0 || restored(whole[:i]) != 0 {
			t.Fatalf("damage at byte %d went unnoticed", i)
		}
	}
}
