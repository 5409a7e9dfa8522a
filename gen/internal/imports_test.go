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
	"table":    {},
	"scratch":  {},
	"git":      {},
	"parallel": {},
	"config":   {"table"},

	"solve":  {"table", "config", "scratch", "parallel"},
	"format": {"table", "parallel"},
	"review": {"table", "config", "format", "outdir", "git", "parallel"},

	"outdir":   {"table", "config", "format", "scratch"},
	"generate": {"table", "config", "solve", "format", "review", "outdir", "git"},
	"cli":      {"table", "config", "solve", "format", "review", "outdir", "generate", "scratch"},
}

// layers lists packages in the order in which they build on each other. None may import
// one that is later in its list.
var layers = [][]string{
	{
		"format/gocode", "format/phf", "format/header", "format/blob", "format/encoding", "format/lookup",
		"format/order", "format/symmetry", "format/array", "format/diagram", "format/keyed", "format",
	},
	{
		"solve/gotool", "solve/builds", "solve/usercode", "solve/reach", "solve/varying", "solve/unfilled",
		"solve/stamp", "solve/signature", "solve",
	},
}

func importsOf(dir string) []string {
	p, _ := build.ImportDir(dir, 0) // a folder may hold only packages
	return p.Imports
}

const module = "example.com/answertable/"

func TestPackagesBuildOnEachOtherInOrder(t *testing.T) {
	for _, order := range layers {
		for i, dir := range order {
			for _, later := range order[i+1:] {
				if slices.Contains(importsOf(dir), module+"gen/internal/"+later) {
					t.Errorf("%s imports %s", dir, later)
				}
			}
		}
	}
}

func TestGenerateNeedsOnlyDiffOfReview(t *testing.T) {
	for _, path := range importsOf("generate") {
		if strings.Contains(path, "/review/") && !strings.HasSuffix(path, "/review/diff") {
			t.Errorf("generate imports %s", path)
		}
	}
}

func TestImportRules(t *testing.T) {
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
		for _, path := range importsOf(dir) {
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
