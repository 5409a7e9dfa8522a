//go:build unix && !aix && !solaris

package scratch

import (
	"os"
	"path/filepath"
	"testing"
)

func TestSweepRemovesOnlyAbandonedDirectories(t *testing.T) {
	parent := t.TempDir()
	live, err := New(parent)
	if err != nil {
		t.Fatal(err)
	}
	defer live.Remove()
	abandoned, users := filepath.Join(parent, prefix+"123"), filepath.Join(parent, prefix+"notes")
	for _, dir := range []string{filepath.Join(abandoned, "inner"), users} {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	Sweep(parent)
	if !exists(live.Path) || !exists(users) || exists(abandoned) {
		t.Errorf("live %t, user's %t, abandoned %t", exists(live.Path), exists(users), exists(abandoned))
	}
}
