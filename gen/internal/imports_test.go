package internal

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mayImport lists, for each folder, the others that its packages may import. The
// three parts meet only in table, apart from review reading files through format.
var mayImport = map[string][]string{
	"table":   {},
	"scratch": {},
	"config":  {"table"},

	"solve":  {"table", "config", "scratch"},
	"format": {"table"},
	"review": {"table", "config", "format", "outdir"},

	"outdir":   {"table", "config", "format", "scratch"},
	"generate": {"table", "config", "solve", "format", "review", "outdir"},
	"cli":      {"table", "config", "solve", "format", "review", "outdir", "generate"},
}

func TestImportRules(t *testing.T) {
	const module = "example.com/answertable/"
	folder := func(path string) string { return strings.Split(filepath.ToSlash(path), "/")[0] }
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == "." {
			return err
		}
		if entry.Name() == "testdata" {
			return fs.SkipDir
		}
		allowed, known := mayImport[folder(dir)]
		if !known {
			t.Errorf("%s is in no known folder", dir)
		}
		p, _ := build.ImportDir(dir, 0) // a folder may hold only packages
		for _, path := range p.Imports {
			imported := folder(strings.TrimPrefix(path, module+"gen/internal/"))
			if strings.HasPrefix(path, module) && imported != folder(dir) && !slices.Contains(allowed, imported) {
				t.Errorf("%s imports %s", dir, path)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
